// Some hosts store a custom command expanded, with no mark, so what the user typed is found by the text around it.
// The templates are read as they are now: a command whose file has changed since is taken for a prompt.
import { join } from "node:path";
import { confinedPath } from "../workspace/boundary";
import { textOf } from "../workspace/files";
import { splitFrontMatter } from "../workspace/front-matter";
import type { Repository } from "./repository";
import { filesIn } from "./transcript";

/** Its literal text, with a placeholder at each odd place. Those that start with `$` stand for typed text. */
export type Template = string[];

const ARGUMENTS = /\$(?:ARGUMENTS|@|\d+)|\{\{args\}\}/g;
/** Arguments, or the output of a shell command. */
const PLACEHOLDER = /(\$ARGUMENTS|!`[^`]*`|!\{[^}]*\})/;
/** A template with less text of its own could be any prompt. */
const MIN_LITERAL_CHARS = 8;

/** The texts of the files that `filesOf` finds in the user's own folder, and in `inProject` of each worktree. */
export function settingsTexts(
  { tops }: Repository,
  own: string,
  inProject: string,
  filesOf: (folder: string) => string[],
): string[] {
  const shared = tops.flatMap((top) => filesOf(join(top, inProject)).filter((file) => confinedPath(top, file)));
  return [...filesOf(own), ...shared].flatMap((file) => textOf(file) ?? []);
}

/** Of the commands that are Markdown files in a folder called `name`, among the user's settings or the project's. */
export function markdownTemplates(repository: Repository, own: string, inProject: string, name: string): Template[] {
  const texts = settingsTexts(repository, own, inProject, (folder) => filesIn(join(folder, name), ".md", 3));
  return texts.flatMap((text) => templateOf(splitFrontMatter(text).body));
}

/** One, or none. Without a place for them, arguments are appended. */
export function templateOf(text: string): Template[] {
  const marked = text.trim().replace(ARGUMENTS, "$$ARGUMENTS");
  const template = (marked.includes("$ARGUMENTS") ? marked : `${marked}$ARGUMENTS`).split(PLACEHOLDER);
  const literal = template.filter((_, at) => at % 2 === 0).join("");
  return literal.trim().length >= MIN_LITERAL_CHARS ? [template] : [];
}

/** Undefined for text that is no command. */
export function argumentsIn(text: string, templates: Template[]): string | undefined {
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
