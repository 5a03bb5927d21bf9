// opencode stores a command or skill expanded, with no mark, so what the user typed is found by the text around it.
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { confinedPath } from "../../workspace/boundary";
import { textOf } from "../../workspace/files";
import { splitFrontMatter } from "../../workspace/front-matter";
import type { Repository } from "../repository";
import { filesIn } from "../transcript";

export interface CommandPlaces {
  /** The host's, which its config files and its folder in a project are named after. */
  name: string;
  /** Of the user's own settings. */
  folder: string;
}

/** Its literal text, with the placeholders at the odd places. */
export type Template = string[];

const PLACEHOLDER = /(\$ARGUMENTS|\$\d+|!`[^`]*`)/;
/** A template with less text of its own could be any prompt. */
const MIN_LITERAL_CHARS = 8;

/** `/init` and `/review`, by their first words and the lines around their arguments. */
const BUILT_IN: Template[] = [
  ["Create or update `AGENTS.md` for this repository.", "…", "(honor these):\n", "$ARGUMENTS", "\n\n## How", "…", ""],
  ["You are a code reviewer. Your job is", "…", "\nInput: ", "$ARGUMENTS", "\n\n---\n", "…", ""],
];

/** As they are now: a command whose file has changed since is taken for a prompt. */
export function templatesIn({ name, folder }: CommandPlaces, { tops }: Repository, directories: string[]): Template[] {
  const inProject = [...new Set([...tops, ...directories])].flatMap((directory) => [
    ...configsIn(directory, name),
    ...definitionsIn(join(directory, `.${name}`), name),
  ]);
  const files = [
    ...definitionsIn(folder, name),
    ...inProject.filter((file) => tops.some((top) => confinedPath(top, file))),
  ];
  const texts = files.flatMap((file): unknown[] => {
    const text = textOf(file) ?? "";
    if (file.endsWith(".md")) return [splitFrontMatter(text).body];
    return Object.values<{ template?: unknown } | null>(parse(text)?.command ?? {}).map((command) => command?.template);
  });
  const own = texts.filter((text) => typeof text === "string").map(templateOf);
  const literalChars = (template: Template): number =>
    template
      .filter((_, at) => at % 2 === 0)
      .join("")
      .trim().length;
  return [...BUILT_IN, ...own.filter((template) => literalChars(template) >= MIN_LITERAL_CHARS)];
}

function configsIn(folder: string, name: string): string[] {
  return [join(folder, `${name}.json`), join(folder, `${name}.jsonc`)];
}

function definitionsIn(folder: string, name: string): string[] {
  return [
    ...configsIn(folder, name),
    ...["command", "commands"].flatMap((each) => filesIn(join(folder, each), ".md", 3)),
  ];
}

/** Without a place for them, arguments are appended. */
function templateOf(text: string): Template {
  return (/\$(?:ARGUMENTS|\d)/.test(text) ? text.trim() : `${text.trim()}$ARGUMENTS`).split(PLACEHOLDER);
}

/** Undefined for text that is no command. */
export function argumentsIn(text: string, templates: Template[]): string | undefined {
  const skill = /^Base directory for this skill: .*\nRelative paths.*/m.exec(text);
  if (skill) return text.slice(skill.index + skill[0].length).trim();
  return templates.map((template) => filledIn(template, text)).find((typed) => typed !== undefined);
}

function filledIn(template: Template, text: string): string | undefined {
  const opening = template[0]?.trimEnd() ?? "";
  if (!text.startsWith(opening)) return undefined;
  const typed = new Set<string>();
  for (let at = 1, from = opening.length; at < template.length; at += 2) {
    const literal = template[at + 1]?.trim() ?? "";
    const isLast = at + 2 === template.length;
    const end = isLast ? text.lastIndexOf(literal) : text.indexOf(literal, from);
    if (end < from || (isLast && !text.trimEnd().endsWith(literal))) return undefined;
    if (template[at]?.startsWith("$")) typed.add(text.slice(from, end).trim());
    from = end + literal.length;
  }
  return [...typed].join(" ").trim();
}
