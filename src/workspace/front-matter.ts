// The front matter of agents' Markdown files. It looks like YAML, but a parser would refuse Cursor's bare globs.

/** Each key, with the raw text of its value. */
export type FrontMatter = Map<string, string>;

export function splitFrontMatter(text: string): { keys: FrontMatter; body: string } {
  const [head = "", front = ""] = /^---[ \t]*\n((?:[^\n]*\n){0,200}?)---[ \t]*(?:\n|$)/.exec(text.trimStart()) ?? [];
  const entries = front.matchAll(/^(\w[\w-]*)[ \t]*:([^\n]*(?:\n(?!\w[\w-]*[ \t]*:)[^\n]*)*)/gm);
  return {
    keys: new Map(Array.from(entries, ([, key = "", value = ""]) => [key, value.trim()])),
    body: text.trimStart().slice(head.length).trim(),
  };
}

/** A raw value as text. */
export function scalar(value = ""): string {
  const text = value.replace(/^[>|][+-]?\n/, "").trim();
  const [, , quoted] = /^(["'])(.*)\1$/s.exec(text) ?? [];
  return quoted?.replaceAll('\\"', '"').replaceAll("''", "'") ?? text.replace(/(?:^|\s)#\s.*/g, "").trim();
}
