// The socket's wire format: one JSON line each way.
import type { Stats } from "node:fs";
import type { Edit, HookEvent, LoadedRules } from "../digest/event";
import { CASINGS, DIALECTS, type FileRead, type Search } from "../search/search";
import { asMessage, contextIn, editIn, type Message, textIn } from "./message";

export const PROTOCOL_VERSION = 1;
/** From connecting to the reply. */
export const REPLY_BUDGET_MS = 250;
export const MAX_REQUEST_BYTES = 4 << 20;

export function requestFor(event: HookEvent): Message {
  const common = {
    v: PROTOCOL_VERSION,
    session_id: event.session,
    agent_id: event.agent,
    cwd: event.cwd,
    host: event.host,
    loaded_rules: event.loadedRules,
  };
  if (event.kind === "session") return { ...common, kind: "session_start", source: event.source };
  if (event.kind === "read") {
    return { ...common, kind: "file_read", path: event.read.path, lines: event.read.lines?.[0]?.ranges[0] };
  }
  if (event.kind === "edit") return { ...common, kind: "file_edit", ...fieldsOf(event.edit), applied: event.isApplied };
  if (event.kind === "shell") {
    return { ...common, kind: "grep_augment", command: event.command, shell: event.shell, applied: event.isApplied };
  }
  const { patterns, paths, globs, dialect, casing, prints, context, readsHidden, hasUnknownFilter } = event.search;
  const output = { prints, ...context, hidden: readsHidden, unknown_filter: hasUnknownFilter };
  const scope = paths.length > 1 ? paths : paths[0];
  return {
    ...common,
    kind: "grep_augment",
    pattern: patterns[0],
    search_path: scope,
    globs,
    dialect,
    casing,
    ...output,
  };
}

function fieldsOf(edit: Edit): Message {
  if (!("replacements" in edit)) return edit;
  const edits = edit.replacements.map((each) => ({
    old_string: each.oldText,
    new_string: each.newText,
    replace_all: each.everywhere,
  }));
  return { path: edit.path, edits };
}

/** Undefined for a request that is not understood. `root` stands in for a missing `cwd`. */
export function eventIn(request: Message, root: string): HookEvent | undefined {
  const cwd = textIn(request.cwd) ?? root;
  const common = {
    cwd,
    session: textIn(request.session_id),
    agent: textIn(request.agent_id),
    host: textIn(request.host),
    loadedRules: loadedRulesIn(request.loaded_rules),
  };
  const { command, path, lines, pattern } = request;
  if (typeof command === "string" && (request.kind === "grep_augment" || request.kind === "file_read")) {
    const shell = request.shell === "powershell" ? "powershell" : "bash";
    return { ...common, kind: "shell", command, shell, isApplied: request.applied === true };
  }
  switch (request.kind) {
    case "session_start":
      return { ...common, kind: "session", source: textIn(request.source) ?? "startup" };
    case "file_read": {
      const range: FileRead["lines"] = Array.isArray(lines)
        ? [{ ranges: [[Number(lines[0]), Number(lines[1])]] }]
        : undefined;
      return typeof path === "string"
        ? { ...common, kind: "read", read: { path, directory: cwd, lines: range } }
        : undefined;
    }
    case "file_edit": {
      const edit = editIn(request);
      return edit && { ...common, kind: "edit", edit, isApplied: request.applied === true };
    }
    case "grep_augment":
      return typeof pattern === "string"
        ? { ...common, kind: "search", search: searchIn(request, pattern, cwd) }
        : undefined;
    default:
      return undefined;
  }
}

function loadedRulesIn(list: unknown): LoadedRules[] {
  return [list ?? []]
    .flat()
    .slice(0, 32)
    .map((each) => {
      const { kind, when, unless } = asMessage(each) ?? {};
      const rivals = [unless]
        .flat()
        .slice(0, 4)
        .flatMap((name) => textIn(name) ?? []);
      return { kind: String(kind) as LoadedRules["kind"], when: when === "now" ? when : "start", unless: rivals };
    });
}

function searchIn(request: Message, pattern: string, directory: string): Search {
  return {
    patterns: [pattern],
    paths: [request.search_path].flat().flatMap((path) => textIn(path) ?? []),
    directory,
    globs: [request.globs].flat().flatMap((glob) => textIn(glob) ?? []),
    dialect: DIALECTS.find((dialect) => dialect === request.dialect) ?? "perl",
    casing: CASINGS.find((casing) => casing === request.casing) ?? "sensitive",
    prints: request.prints === "nothing" || request.prints === "matches" ? request.prints : undefined,
    context: contextIn(request.before, request.after),
    readsHidden: request.hidden === true,
    hasUnknownFilter: request.unknown_filter === true,
  };
}

export const SOCKET_NAME = "listener.sock";

/** Whether only this user can have put a socket in a directory. Anyone can create the one under `/tmp` first. */
export function isPrivate(directory: Stats | undefined): boolean {
  return directory?.isDirectory() === true && directory.uid === process.getuid?.() && (directory.mode & 0o077) === 0;
}
