// Vue, Svelte and Astro files: the parser sees their scripts where they stand, and the markup refers to their names.
import type { Reader } from "../../../core/reader";
import type { Expression } from "../../../core/scope";
import type { Syntax } from "../../../core/syntax";
import { imported, member, result } from "../../../core/terms";
import type { Span } from "../../../facts";
import { OWN_MODULE } from "../modules";
import { type Format, formatOf } from "./formats";
import { type Component, type Mention, scanComponent } from "./markup";

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** The parameters of an arrow function, and a variable. */
const DECLARED_IN_CODE = /\(([^()]{0,200})\)\s*=>|(?<![\w$])([\w$]+)\s*=>|\b(?:const|let|var)\s([^=]{1,200})=/g;

/** The ways in which a component gets members that its options do not list. */
const BORROWS_MEMBERS =
  /\b(?:mixins|extends|setup):|\b(?:setup|map(?:Actions|Getters|Mutations|State))\s?\(|<script\b[^<>]{0,200}\ssrc=/;
const SCRIPT_SETUP = /<script\b[^<>]{0,200}\ssetup\b/;

export interface ComponentFile {
  /** The `lang` attributes of its scripts. */
  langs: string[];
  /** Keeps every offset. */
  scripts: string;
  readMarkup(file: Reader, root: Syntax): void;
}

/** Undefined for any other file. */
export function componentFile(path: string, source: string): ComponentFile | undefined {
  const format = formatOf(path);
  if (!format) return undefined;
  const component = scanComponent(source, format);
  let scripts = "";
  for (const { start, end } of component.scripts) {
    // The semicolon keeps one script from continuing the last statement of another.
    const markup = source.slice(scripts.length, start).replace(/[^\n]+/g, (line) => " ".repeat(line.length));
    scripts += (scripts ? markup.replace(/ (?=\n*$)/, ";") : markup) + source.slice(start, end);
  }
  return {
    langs: component.scripts.map(({ lang }) => lang),
    scripts,
    readMarkup: (file, root) => readMarkup(component, format, file, root),
  };
}

function gapsBetween(spans: Span[], length: number): Span[] {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  return [...sorted, { start: length }].map(({ start }, at) => ({ start: sorted[at - 1]?.end ?? 0, end: start }));
}

function readMarkup({ scripts, mentions, unread }: Component, format: Format, file: Reader, root: Syntax): void {
  for (const gap of gapsBetween([...scripts, ...unread], root.end)) file.ignore(gap);
  const markup = gapsBetween(scripts, root.end).map(({ start, end }) => root.spanning(start, end).text);
  const locals = localsIn(markup.join("\n"), format);
  const words = new Set(root.text.match(NAME));
  const options = member(imported(OWN_MODULE), "default");
  const borrowsMembers = BORROWS_MEMBERS.test(root.text) && !SCRIPT_SETUP.test(root.text);
  const lookUp = (node: Syntax, name: string): Expression => {
    // Where a local ends is not known, so the script's name of the same spelling is only possibly meant.
    if (locals.has(name)) return null;
    if (!format.seesOptions) return file.name(node, name);
    // A component is only ever registered or imported.
    const isBorrowed = borrowsMembers && !/^[A-Z]/.test(name);
    return ["in", options, name, isBorrowed ? member(result(member(options, "setup")), name) : file.name(node, name)];
  };
  for (const mention of mentions) {
    const node = root.spanning(mention.start, mention.end);
    if (!mention.named) readPath(mention, node, lookUp, file);
    // An update finds the files that use a name by their words, so a respelled one must be among those.
    else if (words.has(mention.named)) file.use(node, lookUp(node, mention.named), mention.named);
  }
}

function localsIn(markup: string, { declares }: Format): Set<string> {
  const patterns = [DECLARED_IN_CODE, declares].flatMap((pattern) => (pattern ? [...markup.matchAll(pattern)] : []));
  return new Set(patterns.flatMap((groups) => groups.slice(1).join(" ").match(NAME) ?? []));
}

function readPath(
  { isCall, isMember }: Mention,
  whole: Syntax,
  lookUp: (node: Syntax, name: string) => Expression,
  file: Reader,
): void {
  let value: Expression = null;
  for (const { 0: name, index } of whole.text.matchAll(NAME)) {
    const node = whole.spanning(whole.start + index, whole.start + index + name.length);
    value = index === 0 && !isMember ? lookUp(node, name) : member(value, name);
    if (isCall && node.end === whole.end) file.call(node, value);
    else file.use(node, value);
  }
}
