// How the code of a stale memory has changed. Its file holds only a fingerprint, so the code as confirmed is looked for
// among the versions that git has.
import { dirname, join } from "node:path";
import { structuredPatch } from "diff";
import { type Fingerprint, isSameCode } from "../languages/fingerprint";
import { parseRef } from "../read-model/ref";
import { readInside } from "../workspace/boundary";
import { checkoutAround } from "../workspace/checkout";
import { statOf } from "../workspace/files";
import { askGit, type GitQuestion, gitProblem } from "../workspace/git";
import { pathInside } from "../workspace/paths";
import { clip, decodeText, oneLine, plural } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { imprintsOf } from "./imprint";
import type { Anchor, StoredMemory } from "./memory";
import { parseDefinitions } from "./parse-definitions";

/** `since` is a commit that has the code as confirmed, or `staged`. */
export type Drift = { target: string } & ({ since: string; diff: string } | { reason: string });

interface Code {
  fingerprints: Fingerprint[];
  /** Without the indentation that they share. */
  lines: { number: number; text: string }[];
}

const MAX_VERSIONS = 100;
const MAX_FILE_BYTES = 8 << 20;
const MAX_LINE_CHARS = 240;
/** For all the memories of one answer. */
const SEARCH_MS = 20_000;
const STAGED = "staged";

/** Lasts for one answer. */
export class Drifts {
  private readonly deadline = performance.now() + SEARCH_MS;

  constructor(private readonly workspace: Workspace) {}

  /** One for each of its symbols that is stale. */
  async of(memory: StoredMemory): Promise<Drift[]> {
    const drifts: Drift[] = [];
    for (const anchor of memory.anchors.filter(({ type, state }) => type === "symbol" && state === "stale")) {
      const found = await this.find(memory, anchor);
      drifts.push({ target: anchor.target, ...(typeof found === "string" ? { reason: found } : found) });
    }
    return drifts;
  }

  /** A string says why there is no diff. */
  private async find(
    memory: StoredMemory,
    { recorded, target }: Anchor,
  ): Promise<{ since: string; diff: string } | string> {
    const { root } = this.workspace;
    const imprints = imprintsOf(recorded, memory.fingerprints);
    if (imprints.length === 0) return "the memory has no fingerprint of it";
    const now = await codeOf(target, readInside(root, parseRef(target).path ?? "", MAX_FILE_BYTES)?.bytes);
    if (!now) return "it cannot be found in its file as saved";
    // The two sides of a conflict confirmed different code.
    const lost = imprints.filter((imprint) => !holds(now, imprint)).slice(0, memory.isConflicted ? 1 : undefined);
    if (lost.length === 0) return "only its layout or its comments differ";

    const file = join(root, parseRef(recorded).path ?? "");
    const checkout = checkoutAround(dirname(file));
    if (!checkout) return "this is no git repository";
    const path = pathInside(checkout.top, file) ?? "";
    const history = await this.log(checkout.top, `-${MAX_VERSIONS}`, "HEAD", "--branches", "--", path);
    for (const since of new Set([
      ...(await this.likeliest(memory, recorded, checkout.top, path)),
      ...history,
      STAGED,
    ])) {
      const bytes = await this.git(
        checkout.top,
        "cat-file",
        "blob",
        since === STAGED ? `:0:${path}` : `${since}:${path}`,
      );
      const then = await codeOf(recorded, bytes);
      if (then && lost.every((imprint) => holds(then, imprint))) return { since, diff: diffOf(then, now) };
    }
    if (this.timeLeft() <= 0) return "searching the history took too long";
    if (statOf(join(checkout.commonDirectory, "shallow"))) {
      return "this shallow clone lacks the code as confirmed. `git fetch --unshallow` may bring it";
    }
    if (history.length >= MAX_VERSIONS)
      return `none of the file's latest ${MAX_VERSIONS} versions has the code as confirmed`;
    return gitProblem(checkout)?.replace(/\.$/, "") ?? "no commit here has the code as it was confirmed";
  }

  /** The commit that brought the fingerprint, and the file's last one before the memory was saved. */
  private async likeliest(memory: StoredMemory, recorded: string, top: string, path: string): Promise<string[]> {
    const own = memory.scope === "shared" ? pathInside(top, memory.file) : undefined;
    const hashes = memory.fingerprints
      .find((entry) => entry.startsWith(`${recorded} v1:`))
      ?.split(":")
      .at(-3);
    const bringing = own && hashes ? await this.log(top, "-1", `-S${hashes}`, "--", own) : [];
    const savedAt = statOf(memory.file)?.mtime.toISOString();
    return bringing.length > 0 || !savedAt ? bringing : await this.log(top, "-1", `--until=${savedAt}`, "--", path);
  }

  private async log(top: string, ...args: string[]): Promise<string[]> {
    const output = await this.git(top, "log", "--no-patch", "--format=%h", ...args);
    return output ? decodeText(output).split("\n").slice(0, -1) : [];
  }

  private async git(top: string, ...question: GitQuestion): Promise<Uint8Array | undefined> {
    return this.timeLeft() > 0 ? await askGit(top, question, this.timeLeft()) : undefined;
  }

  private timeLeft(): number {
    return Math.ceil(this.deadline - performance.now());
  }
}

async function codeOf(ref: string, bytes: Uint8Array | undefined): Promise<Code | undefined> {
  if (!bytes || bytes.length > MAX_FILE_BYTES) return undefined;
  const { path = "", qualified } = parseRef(ref);
  const source = decodeText(bytes);
  const definitions = (await parseDefinitions(path, source)).filter((defined) => defined.qualified === qualified);
  const all = source.split("\n");
  const lines = definitions.flatMap(({ startLine, endLine }) => {
    const indent = /^\s*/.exec(all[startLine - 1] ?? "")?.[0] ?? "";
    return all.slice(startLine - 1, endLine).map((text, at) => {
      return { number: startLine + at, text: text.startsWith(indent) ? text.slice(indent.length) : text };
    });
  });
  return definitions.length > 0 ? { fingerprints: definitions, lines } : undefined;
}

function holds({ fingerprints }: Code, imprint: Fingerprint): boolean {
  return fingerprints.some((fingerprint) => isSameCode(fingerprint, imprint));
}

/** Unified hunks, with the line numbers of the two files. */
function diffOf(then: Code, now: Code): string {
  const textOf = ({ lines }: Code): string => lines.map(({ text }) => `${text}\n`).join("");
  const patch = structuredPatch("", "", textOf(then), textOf(now), "", "", { context: 2, maxEditLength: 2000 });
  const rewritten = {
    ...{ oldStart: 1, oldLines: then.lines.length, newStart: 1, newLines: now.lines.length },
    lines: [...then.lines.map(({ text }) => `-${text}`), ...now.lines.map(({ text }) => `+${text}`)],
  };
  return (patch?.hunks ?? [rewritten])
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${then.lines[oldStart - 1]?.number},${oldLines} +${now.lines[newStart - 1]?.number},${newLines} @@`,
      ...lines,
    ])
    .join("\n");
}

export function driftHeading(drift: Drift): string {
  const about = `${drift.target} since it was confirmed`;
  return oneLine("diff" in drift ? `Diff of ${about} (${drift.since}):` : `No diff of ${about}: ${drift.reason}.`);
}

/** At most `most` lines of the diff, and one that counts the rest. */
export function driftLines(drift: Drift, most: number): string[] {
  const all = "diff" in drift ? drift.diff.split("\n") : [];
  const shown = all.slice(0, most).map((line) => clip(line, MAX_LINE_CHARS));
  return all.length > most ? [...shown, `… ${plural(all.length - most, "more line")}`] : shown;
}

export function renderDrifts(drifts: Drift[], most: number): string[] {
  return drifts.flatMap((drift) => [driftHeading(drift), ...driftLines(drift, most).map((line) => `  ${line}`)]);
}
