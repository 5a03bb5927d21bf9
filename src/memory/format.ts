// The text of a memory file: TOML front matter between `+++` lines, then the body.
import { parse, stringify } from "smol-toml";
import { parseRef, refOf } from "../read-model/ref";
import { UserError } from "../workspace/errors";
import { typedPath } from "../workspace/paths";
import { unusedKeys } from "../workspace/spelling";
import { type Fields, hasConflictMarkers, matchChoice, parseToml, refuseConflictMarkers } from "../workspace/toml";
import { joinSides, sidesOf } from "./conflict";
import { CONFIDENCES, cleanList, findFault, KINDS, type Memory, SOURCES, STATUSES, trimBody } from "./memory";

const FENCE = /^[ \t]*\+\+\+[ \t]*$/;

export interface ParsedMemory {
  memory: Memory;
  warnings: string[];
  /** The text has conflict markers, but only around what `confirm` writes. The memory holds both sides. */
  isConflicted?: true;
}

/** `file` names it in messages. The id is empty if the text gives none. */
export function parseMemory(file: string, text: string): ParsedMemory {
  return (hasConflictMarkers(text) && parseConflicted(file, text)) || parseMerged(file, text);
}

function parseConflicted(file: string, text: string): ParsedMemory | undefined {
  try {
    const [ours, theirs] = sidesOf(text);
    const parsed = parseMerged(file, ours);
    const memory = joinSides(parsed.memory, parseMerged(file, theirs).memory);
    return memory && { ...parsed, memory, isConflicted: true };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function parseMerged(file: string, text: string): ParsedMemory {
  refuseConflictMarkers(file, text);
  const { lines, open, close } = findFences(file, text);
  const fields = parseToml(file, lines.slice(open + 1, close).join("\n"), open + 1);
  const kind = fields.choice("kind", KINDS);
  if (!kind) throw fields.fault("kind", `is missing. Add kind = "…" with one of: ${KINDS.join(", ")}.`);
  const list = (key: string): string[] => spellingsOf(key).flatMap((spelt) => fields.list(spelt));
  // A Markdown formatter that does not know this front matter takes `__init__` for bold text.
  const names = (key: string): string[] => list(key).map((name) => name.replace(/\*\*(\w+)\*\*/g, "__$1__"));
  const memory: Memory = {
    id: fields.text("id")?.trim() ?? "",
    kind,
    title: fields.text("title")?.trim() ?? "",
    body: [fields.text("body"), trimBody(lines.slice(close + 1).join("\n"))].filter(Boolean).join("\n\n"),
    status: fields.choice("status", STATUSES) ?? "active",
    confidence: fields.choice("confidence", CONFIDENCES),
    source: fields.choice("source", SOURCES),
    tags: cleanList(list("tags")),
    symbols: cleanList(names("symbols").map(plainSelector)),
    paths: cleanList(names("paths").map((path) => plainPath(fields, path))),
    triggers: cleanList(list("triggers")),
    fingerprints: names("fingerprints"),
  };
  const fault = findFault(memory);
  if (fault?.[0] === "body") throw new UserError(`${file}:${close + 2}: the body ${fault[1]}`);
  if (fault) throw fields.fault(...fault);
  const warnings = unusedKeys(fields).flatMap(({ key, where, suggestion }) =>
    suggestion && !fields.spelling(suggestion) ? `${where}: ${key} has no effect. Did you mean ${suggestion}?` : [],
  );
  return { memory, warnings };
}

function findFences(file: string, text: string): { lines: string[]; open: number; close: number } {
  const lines = text.split("\n");
  const open = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  const close = lines.findIndex((line, at) => at > open && FENCE.test(line));
  const fault = (problem: string): UserError => new UserError(`${file}:${open + 1}: ${problem}`);
  const first = lines[open]?.trim() ?? "";
  if (first === "---") throw fault('YAML front matter. Use TOML: +++ in place of ---, and key = "value".');
  if (first !== "+++") throw fault('no front matter. Start with +++, kind = "…", title = "…" and +++, a line each.');
  if (close < 0) throw fault("the front matter is never closed. Put +++ on a line of its own below the last key.");
  return { lines, open, close };
}

/** People write `symbol` for `symbols`, as the command line does. */
function spellingsOf(key: string): string[] {
  return /^(symbols|paths|triggers|tags)$/.test(key) ? [key, key.slice(0, -1)] : [key];
}

export function plainSelector(text: string): string {
  const { path, qualified } = parseRef(text);
  return path === undefined ? qualified : refOf({ path, qualified });
}

/** The root is `.`, and a directory keeps the slash that it was given. */
function plainPath(fields: Fields, typed: string): string {
  const text = typed.replace(/(?<=^|[\\/])\*\*?$/, "");
  const path = /^[a-z]:[\\/]/i.test(text) ? undefined : typedPath(text);
  if (path === undefined)
    throw fields.fault("paths", `holds "${text}", outside the root. Give it relative to the root.`);
  return path === "" ? "." : path + (/[\\/]$/.test(text) ? "/" : "");
}

export function printMemory({ status, ...memory }: Memory): string {
  return changeMemory("", "+++\n+++\n", { ...memory, ...(status !== "active" && { status }) });
}

/** Rewrites the given fields, and leaves all other keys, comments and text as they are. */
export function changeMemory(file: string, text: string, { body, ...changes }: Partial<Memory>): string {
  const { lines, open, close } = findFences(file, text);
  const statements = statementsOf(lines.slice(open + 1, close));
  for (const [key, value] of Object.entries(changes)) if (value !== undefined) setKey(statements, key, value);
  let below = lines.slice(close + 1).join("\n");
  if (body !== undefined) {
    // A body that reading would alter or refuse is kept as a TOML string.
    const isPlain = !body.includes("\r") && !hasConflictMarkers(body);
    setKey(statements, "body", isPlain ? "" : body);
    below = isPlain && body !== "" ? `${body}\n` : "";
  }
  return ["+++", ...statements.map((statement) => statement.text), "+++", below].join("\n");
}

interface Statement {
  text: string;
  /** Undefined for a comment or a blank line. */
  key: string | undefined;
}

/** A statement ends at the first line where it is valid TOML. All from the first table on counts as one. */
function statementsOf(lines: string[]): Statement[] {
  const statements: Statement[] = [];
  for (let start = 0, end = 1; end <= lines.length; end++) {
    if (lines[start]?.trimStart().startsWith("[")) {
      return [...statements, { text: lines.slice(start).join("\n"), key: "[" }];
    }
    const text = lines.slice(start, end).join("\n");
    try {
      statements.push({ text, key: Object.keys(parse(text))[0] });
      start = end;
    } catch {}
  }
  return statements;
}

/** An empty value removes the key. */
function setKey(statements: Statement[], key: string, value: string | string[]): void {
  const replacement = value.length === 0 ? [] : [{ key, text: `${key} = ${printValue(value)}` }];
  const isKey = (statement: Statement): boolean => matchChoice(statement.key ?? "", spellingsOf(key)) !== undefined;
  const at = statements.findIndex(isKey);
  if (at >= 0)
    statements.splice(at, Infinity, ...replacement, ...statements.slice(at).filter((other) => !isKey(other)));
  else statements.splice(statements.at(-1)?.key === "[" ? -1 : statements.length, 0, ...replacement);
}

function printValue(value: string | string[]): string {
  if (typeof value === "string") return stringify({ v: value }).slice("v = ".length).trimEnd();
  const items = value.map(printValue);
  return items.join(", ").length <= 80
    ? `[${items.join(", ")}]`
    : `[\n${items.map((item) => `  ${item},\n`).join("")}]`;
}
