// The sessions of opencode and its forks. Their database also holds credentials, so only three tables are named here.
import { constants, Database } from "bun:sqlite";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "jsonc-parser";
import { Store } from "../../store/store";
import { statOf } from "../../workspace/files";
import type { Found, Harvest } from "../harvest";
import { argumentsIn, markdownTemplates, settingsTexts, type Template, templateOf } from "../templates";

interface Part {
  type: string;
  text: string;
  prompt: string;
  synthetic?: boolean;
  tool?: string;
  state?: { error?: string; metadata?: { answers?: string[][] } };
}

const FEEDBACK = "with the following feedback: ";

/** Tool results are most of the data, and stay in SQLite. A part that is no JSON comes along, to be counted. */
const PARTS = `
  SELECT p.data, iif(m.role = 'user', m.time_created, p.time_created) AS at, m.role
  FROM (SELECT id, time_created, iif(json_valid(data), data ->> 'role', NULL) AS role FROM message WHERE session_id = ?) m
  JOIN part p ON p.message_id = m.id
  WHERE m.role IS NOT 'assistant' OR NOT json_valid(p.data) OR p.data ->> 'tool' = 'question'
    OR instr(p.data ->> '$.state.error', '${FEEDBACK}')`;

/** `/init` and `/review`, by their first words and the lines around their arguments. */
const BUILT_IN: Template[] = [
  ["Create or update `AGENTS.md` for this repository.", "…", "(honor these):", "$ARGUMENTS", "## How to", "…", ""],
  ["You are a code reviewer. Your job is", "…", "Input:", "$ARGUMENTS", "---\n\n## ", "…", ""],
];

/** The host's files are called after its `name`. `settings` is the folder of the user's own. */
export function readOpencode(harvest: Harvest, file: string, name: string, settings: string): void {
  if (!statOf(file)?.isFile()) return;
  const store = new Store(openUnchanged(file));
  try {
    const sessions = store.all<{ id: string; directory: string }>(
      "SELECT id, directory FROM session WHERE parent_id IS NULL",
    );
    const own = sessions.filter(({ directory }) => harvest.repository.holds(directory));
    const templates = templatesOf(harvest, name, settings);
    for (const { id } of own) {
      for (const { data, at, role } of store.each<{ data: string; at: number; role: string | null }>(PARTS, id)) {
        try {
          if (role === null) harvest.skipped.torn++;
          else
            for (const [kind, text] of typedIn(JSON.parse(data), templates))
              harvest.add({ kind, text, at, source: id });
        } catch (error) {
          harvest.skipped[error instanceof SyntaxError ? "torn" : "unknown"]++;
        }
      }
    }
  } finally {
    store.close();
  }
}

function typedIn(part: Part, templates: Template[]): [Found["kind"], string][] {
  if (part.type === "tool") {
    const { error = "", metadata } = part.state ?? {};
    if (error.includes(FEEDBACK)) return [["rejection", error.slice(error.indexOf(FEEDBACK) + FEEDBACK.length)]];
    return (metadata?.answers ?? []).flat().map((answer) => ["answer", answer]);
  }
  // A command that runs in a subagent.
  if (part.type === "subtask") return [["command", unquoted(commandArguments(part.prompt, templates) ?? "")]];
  if (part.type !== "text" || part.synthetic) return [];
  const typed = commandArguments(part.text, templates);
  return [[typed === undefined ? "prompt" : "command", unquoted(typed ?? part.text)]];
}

function templatesOf({ repository }: Harvest, name: string, settings: string): Template[] {
  const configsIn = (folder: string): string[] => [`${name}.json`, `${name}.jsonc`].map((file) => join(folder, file));
  const configs = ["", `.${name}`].flatMap((folder) => settingsTexts(repository, settings, folder, configsIn));
  const commands = configs.flatMap((text) => Object.values<{ template?: unknown } | null>(parse(text)?.command ?? {}));
  return [
    ...BUILT_IN,
    ...commands.flatMap((command) => templateOf(String(command?.template ?? ""))),
    ...["command", "commands"].flatMap((folder) => markdownTemplates(repository, settings, `.${name}`, folder)),
  ];
}

/** Of a skill too. Undefined for a plain prompt. */
function commandArguments(text: string, templates: Template[]): string | undefined {
  const skill = /^Base directory for this skill: .*\nRelative paths.*/m.exec(text);
  return skill ? text.slice(skill.index + skill[0].length).trim() : argumentsIn(text, templates);
}

/** `opencode run` quotes an argument that has spaces. */
function unquoted(text: string): string {
  const isQuoted = /^".*"$/s.test(text) && !/(?<!\\)"/.test(text.slice(1, -1));
  return isQuoted ? text.slice(1, -1).replaceAll('\\"', '"') : text;
}

/** Recent rows may be in the log alone. Even a read-only connection would create that, and write to its index. */
function openUnchanged(file: string): Database {
  const [hasLog, hasIndex] = [statOf(`${file}-wal`), statOf(`${file}-shm`)];
  const withoutLocks = `vfs=${process.platform === "win32" ? "win32" : "unix"}-none`;
  const options = !hasLog ? "immutable=1" : hasIndex ? "readonly_shm=1" : withoutLocks;
  const database = new Database(
    `${pathToFileURL(file)}?${options}`,
    constants.SQLITE_OPEN_READONLY | constants.SQLITE_OPEN_URI,
  );
  // In this mode the log's index is built in memory.
  database.run(options === withoutLocks ? "PRAGMA locking_mode = EXCLUSIVE" : "PRAGMA busy_timeout = 2000");
  return database;
}
