// The meaning of `rag-rat.toml`.
import { comparablePath, typedPath } from "./paths";
import type { Fields } from "./toml";

/** Where targets overlap, the first of these wins. */
export const ROLES = ["generated", "tests", "docs", "source"] as const;
export type Role = (typeof ROLES)[number];

export const MEMORY_SCOPES = ["shared", "private"] as const;
export type MemoryScope = (typeof MEMORY_SCOPES)[number];

export interface Target {
  language: string;
  directories: string[];
  /** Undefined leaves it to the file's path and header. */
  role: Role | undefined;
  include: string[];
  exclude: string[];
}

/** Each is on unless its key under `[hook]` says otherwise. */
export const HOOK_SWITCHES = {
  grep: "grep",
  sessionDigest: "session_digest",
  cloneCheck: "clone_check",
  fileMemories: "file_memories",
  splitPatterns: "split_patterns",
  nearestNames: "nearest_names",
  partnerFiles: "partner_files",
  lexicalHits: "lexical_hits",
  ruleFiles: "rule_files",
  affectedCallers: "affected_callers",
  syncComments: "sync_comments",
};

export interface Config {
  index: { root: string; exclude: string[] };
  /** Empty means every file that git does not ignore. */
  targets: Target[];
  watch: { enabled: boolean; debounceMs: number };
  memory: { scope: MemoryScope };
  hook: Record<keyof typeof HOOK_SWITCHES, boolean>;
}

export function readConfig(fields: Fields): Config {
  const index = fields.table("index");
  const bindings = fields.table("target_bindings");
  const watch = fields.table("watch");
  const hook = fields.table("hook");
  const switches = Object.entries(HOOK_SWITCHES).map(([name, key]) => [name, hook.flag(key) ?? true]);
  return {
    index: { root: index.text("root")?.trim().replaceAll("\\", "/") ?? ".", exclude: globs(index, "exclude") },
    targets: [
      ...Object.keys(bindings.values).map((language) => readBinding(bindings, language)),
      ...fields.tables("target").map(readTarget),
    ],
    watch: { enabled: watch.flag("enabled") ?? true, debounceMs: watch.count("debounce_ms") ?? 50 },
    memory: { scope: fields.table("memory").choice("scope", MEMORY_SCOPES) ?? "shared" },
    hook: Object.fromEntries(switches),
  };
}

function readBinding(bindings: Fields, language: string): Target {
  return { language, directories: directories(bindings, language), role: undefined, include: [], exclude: [] };
}

function readTarget(target: Fields): Target {
  // The name only labels the target for people.
  target.text("name");
  const language = target.text("language");
  if (!language) throw target.fault("language", 'is missing. Add it, like language = "python".');
  if (!target.spelling("directories")) throw target.fault("directories", 'is missing. Add directories = ["src"].');
  return {
    language,
    directories: directories(target, "directories"),
    role: target.choice("kind", ROLES) ?? "source",
    include: globs(target, "include"),
    exclude: globs(target, "exclude"),
  };
}

function directories(fields: Fields, key: string): string[] {
  return fields.list(key).map((directory) => {
    const path = typedPath(directory);
    if (path === undefined) throw fields.fault(key, `holds "${directory}", outside the root. Name folders inside it.`);
    return path;
  });
}

function globs(fields: Fields, key: string): string[] {
  return fields.list(key).map((glob) =>
    comparablePath(glob)
      .replaceAll("\\", "/")
      .replace(/^\.?\//, "")
      .replace(/\/$/, "/**"),
  );
}
