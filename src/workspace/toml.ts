// TOML as people write it, with errors that name the file and the line.
import { parse, TomlError } from "smol-toml";
import { UserError } from "./errors";

export type Table = Record<string, unknown>;

interface TomlSource {
  file: string;
  text: string;
  /** How many lines of the file stand above `text`. */
  linesAbove: number;
}

export function parseToml(file: string, text: string, linesAbove = 0): Fields {
  const source = { file, text, linesAbove };
  try {
    return new Fields(parse(text), source, "");
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    refuseConflictMarkers(file, text, linesAbove);
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    const line = text.split("\n")[error.line - 1] ?? "";
    throw new UserError(`${file}:${linesAbove + error.line}: ${cause}. ${syntaxRemedy(line)}`);
  }
}

const CONFLICT = /^<{7}(?: .*)?\n[\s\S]*?^={7}$[\s\S]*?^>{7}(?: |$)/m;

export function hasConflictMarkers(text: string): boolean {
  return CONFLICT.test(text);
}

export function refuseConflictMarkers(file: string, text: string, linesAbove = 0): void {
  const at = text.search(CONFLICT);
  if (at < 0) return;
  const line = linesAbove + text.slice(0, at).split("\n").length;
  throw new UserError(`${file}:${line}: merge-conflict markers. Keep one side and delete the markers.`);
}

function syntaxRemedy(line: string): string {
  if (/^\s*```/.test(line)) return "Delete the ``` lines that were pasted with it.";
  if (/[“”‘’]/.test(line)) return 'Use straight quotes (").';
  if (/[\u00a0\u200b]/.test(line)) return "Replace the non-breaking or invisible space with an ordinary one.";
  if (line.includes("\\")) return "Write paths with / in place of \\, or put the value in 'single quotes'.";
  return 'Write it as TOML: key = "text", key = true or key = ["a", "b"], each key once.';
}

/** The choice that `text` spells, whatever its letter case, spaces, hyphens or underscores. */
export function matchChoice<Choice extends string>(text: string, choices: readonly Choice[]): Choice | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");
  return choices.find((choice) => plain(choice) === plain(text));
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Typed access to one table. It remembers what was asked for, so that the other keys can be reported. */
export class Fields {
  readonly asked = new Set<string>();
  readonly children: Fields[] = [];

  constructor(
    readonly values: Table,
    private readonly source: TomlSource,
    /** The dotted name of this table, ending in a dot unless it is the document. */
    readonly prefix: string,
  ) {}

  /** The key as the file spells it. */
  spelling(key: string): string | undefined {
    return Object.hasOwn(this.values, key) ? key : matchChoice(key, Object.keys(this.values));
  }

  private value(key: string): unknown {
    this.asked.add(key);
    const spelt = this.spelling(key);
    return spelt === undefined ? undefined : this.values[spelt];
  }

  /** `file:line` of a key, or of its table when the key is absent. */
  where(key: string): string {
    const lines = this.source.text.split("\n");
    const header = lines.findIndex((line) => line.replace(/[[\]\s]/g, "") === this.prefix.slice(0, -1));
    const first = this.prefix === "" ? 0 : Math.max(0, header);
    const spelt = this.spelling(key) ?? key;
    const found = lines.findIndex(
      (line, at) =>
        at >= first &&
        line
          .split("=")[0]
          ?.split(/[\s.[\]"']/)
          .includes(spelt),
    );
    return `${this.source.file}:${this.source.linesAbove + Math.max(first, found) + 1}`;
  }

  fault(key: string, problem: string): UserError {
    return new UserError(`${this.where(key)}: ${this.prefix}${key} ${problem}`);
  }

  text(key: string): string | undefined {
    const value = this.value(key);
    if (value === undefined || typeof value === "string") return value;
    throw this.fault(key, `must be text. Put it in quotes: ${key} = "…".`);
  }

  /** A lone string is a list of one. */
  list(key: string): string[] {
    const items = [this.value(key) ?? []].flat();
    if (items.every((item) => typeof item === "string")) return items.map((item) => item.trim()).filter(Boolean);
    throw this.fault(key, `must be a list of text. Write ${key} = ["a", "b"].`);
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(key);
    const choice = text === undefined ? undefined : matchChoice(text, choices);
    if (text === undefined || choice) return choice;
    throw this.fault(key, `cannot be "${text}". Use one of: ${choices.join(", ")}.`);
  }

  flag(key: string): boolean | undefined {
    const value = this.value(key);
    if (value === undefined || typeof value === "boolean") return value;
    const spelt = typeof value === "string" ? matchChoice(value, ["true", "false"]) : undefined;
    if (spelt) return spelt === "true";
    throw this.fault(key, `must be true or false. Write ${key} = false to turn it off.`);
  }

  count(key: string): number | undefined {
    const value = this.value(key);
    if (value === undefined) return undefined;
    if (typeof value !== "object" && /^\d+$/.test(String(value).trim())) return Number(value);
    throw this.fault(key, `must be a whole number, 0 or more. Write it like ${key} = 50.`);
  }

  table(key: string): Fields {
    const value = this.value(key) ?? {};
    if (!isTable(value)) throw this.fault(key, `must be a table. Write [${key}] on a line of its own, above its keys.`);
    return this.child(key, value);
  }

  /** A lone `[table]` is a list of one. */
  tables(key: string): Fields[] {
    const items = [this.value(key) ?? []].flat();
    if (items.every(isTable)) return items.map((item) => this.child(key, item));
    throw this.fault(key, `must be tables. Write [[${key}]] above each one's keys.`);
  }

  private child(key: string, values: Table): Fields {
    const child = new Fields(values, this.source, `${this.prefix}${key}.`);
    this.children.push(child);
    return child;
  }
}
