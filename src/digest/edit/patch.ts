// The `apply_patch` format of Codex and opencode.

export interface PatchHunk {
  /** From `@@ class Cart`: lines that come somewhere above it, in this order. */
  landmarks: string[];
  /** Each with its context. */
  oldLines: string[];
  newLines: string[];
  endsFile: boolean;
}

export interface FilePatch {
  action: "Add" | "Update" | "Delete";
  path: string;
  movedTo?: string;
  hunks: PatchHunk[];
}

/** Lines compared for one file. Only a file of endlessly repeated lines needs more. */
const MAX_STEPS = 1_000_000;

export function parsePatch(text: string): FilePatch[] {
  const files: FilePatch[] = [];
  for (const line of text.split(/\r?\n/)) {
    const [, action, path = ""] = /^\*\*\* (Add|Update|Delete) File: (.*)/.exec(line) ?? [];
    if (action) files.push({ action: action as FilePatch["action"], path: path.trim(), hunks: [] });
    const file = files.at(-1);
    if (action || !file) continue;
    if (line.startsWith("*** End Patch")) break;
    if (line.startsWith("*** Move to: ")) file.movedTo = line.slice("*** Move to: ".length).trim();
    else addLine(file.hunks, line);
  }
  return files;
}

function addLine(hunks: PatchHunk[], line: string): void {
  let hunk = hunks.at(-1);
  if (!hunk && line === "") return;
  if (!hunk || (line.startsWith("@@") && hunk.oldLines.length + hunk.newLines.length > 0)) {
    hunk = { landmarks: [], oldLines: [], newLines: [], endsFile: false };
    hunks.push(hunk);
  }
  if (line.startsWith("*** End of File")) hunk.endsFile = true;
  else if (line.startsWith("@@")) hunk.landmarks.push(line.slice(2).trim());
  else {
    if (line[0] !== "+") hunk.oldLines.push(line.slice(1));
    if (line[0] !== "-") hunk.newLines.push(line.slice(1));
  }
}

/** Undefined if a hunk does not fit, or if in undoing one there is nothing to find its place by. */
export function applyHunks(text: string, hunks: PatchHunk[], direction: "do" | "undo"): string | undefined {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  // The hosts fall back on ignoring the space around a line too.
  const trimmed = lines.map((line) => line.trim());
  let steps = 0;
  const find = (all: string[], wanted: string[], from: number): number => {
    for (let at = from; at + wanted.length <= all.length && steps < MAX_STEPS; at++) {
      if (wanted.every((line, offset) => ++steps && all[at + offset] === line)) return at;
    }
    return -1;
  };
  const seek = (wanted: string[], from: number): number => {
    const exact = find(lines, wanted, from);
    const loose = wanted.map((line) => line.trim());
    return exact >= 0 ? exact : find(trimmed, loose, from);
  };

  const parts: string[][] = [];
  const appended: string[][] = [];
  let done = 0;
  for (const { landmarks, oldLines, newLines, endsFile } of hunks) {
    let [taken, given] = direction === "do" ? [oldLines, newLines] : [newLines, oldLines];
    if (taken.length === 0) {
      if (direction === "undo" && given.length > 0) return undefined;
      appended.push(given);
      continue;
    }
    let from = done;
    for (const landmark of landmarks) if (landmark) from = Math.max(from, find(trimmed, [landmark], from));
    const isLast = endsFile || oldLines.length === 0;
    let at = isLast ? seek(taken, Math.max(from, lines.length - taken.length)) : -1;
    if (at < 0) at = seek(taken, from);
    // A blank line that ends a hunk may only set it apart from the next.
    if (at < 0 && taken.at(-1) === "" && given.at(-1) === "") {
      [taken, given] = [taken.slice(0, -1), given.slice(0, -1)];
      at = seek(taken, from);
    }
    if (at < 0) return undefined;
    parts.push(lines.slice(done, at), given);
    done = at + taken.length;
  }
  return [...parts, lines.slice(done), ...appended, [""]].flat().join("\n");
}
