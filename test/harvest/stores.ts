// Sessions as each host keeps them, reduced to the fields that matter.
import { Database } from "bun:sqlite";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const mangled = (path: string) => path.replace(/[^a-zA-Z0-9]/g, "-");

/** Text is written as it is. */
export function writeLines(path: string, records: (object | string)[]) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, records.map((each) => (typeof each === "string" ? each : JSON.stringify(each))).join("\n"));
}

let minutes = 0;
/** Later with each call. */
export const now = () => new Date(Date.UTC(2026, 0, 1, 0, minutes++)).toISOString();

export const claudeFile = (home: string, cwd: string, id = "s") =>
  join(home, ".claude/projects", mangled(cwd), `${id}.jsonl`);
export const claudeUser = (cwd: string, content: unknown, more = {}) => ({
  type: "user",
  cwd,
  timestamp: now(),
  message: { role: "user", content },
  ...more,
});

export const codexLine = (type: string, payload: object) => ({ timestamp: now(), type, payload });
export const codexItem = (type: string, text = "") =>
  codexLine("event_msg", { type: "item_completed", item: { type, content: [{ type: "text", text }] } });

/** It stays open, as under a running client, so its rows are in the log alone. */
export function opencodeDatabase(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  database.run(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT);
    CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, data TEXT);
    CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, time_created INTEGER, data TEXT);
    CREATE INDEX message_by_session ON message (session_id); CREATE INDEX part_by_message ON part (message_id)`);
  /** Each part gets a message of its own. */
  function addSession(directory: string, parts: [role: string, part: object | string][], parent: string | null = null) {
    const session = crypto.randomUUID();
    database.run("INSERT INTO session VALUES (?, ?, ?)", [session, parent, directory]);
    for (const [role, part] of parts) {
      const [id, at, data] = [
        crypto.randomUUID(),
        Date.parse(now()),
        typeof part === "string" ? part : JSON.stringify(part),
      ];
      database.run("INSERT INTO message VALUES (?, ?, ?, ?)", [id, session, at, JSON.stringify({ role })]);
      database.run("INSERT INTO part VALUES (?, ?, ?, ?, ?)", [id, id, session, at, data]);
    }
  }
  return { addSession, [Symbol.dispose]: () => database.close() };
}

/** Another process reads them: closing a database's file here would drop this one's locks on it. */
export function checksumsUnder(folder: string) {
  const list = Bun.spawnSync(["find", folder, "-type", "f", "-exec", "cksum", "{}", "+"]).stdout.toString();
  return list.split("\n").sort();
}
