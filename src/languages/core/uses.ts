// Accounts for every word of a file. What is no keyword, comment, definition, local or call is a use: of whatever the
// language's meanings make of it, or else of anything by that name.
import type { Definition, References, Span } from "../facts";
import type { Parsed } from "./copy";
import { type Linker, namesSymbol } from "./link";
import { forEachWord, mayHaveUses, PossibleUses } from "./names";
import type { Reader, UseSite } from "./reader";
import { type Expression, Use } from "./scope";
import type { Syntax } from "./syntax";
import { outside, type Term } from "./terms";
import type { SourceText } from "./text";

const NAME_TYPE = /identifier|^(?:name|constant)$/;
const isNameType = new Map<string, boolean>();
/** A name in these fields of its parent is not looked up in the scopes around it. */
const LABEL_FIELDS = new Set<string | undefined>(["key", "label"]);

export function usesOf(
  reader: Reader,
  linker: Linker,
  { root, comments, tokenStarts }: Parsed,
  text: SourceText,
  definitions: Definition[],
): References["uses"] {
  const { source } = text;
  const explained = new Uint8Array(source.length);
  const explain = ({ start, end }: Span): void => {
    for (let at = start; at < end; at++) explained[at] = 1;
  };
  for (const { start, end } of [...comments, ...reader.ignored]) explained.fill(1, start, end);
  for (const start of tokenStarts) explained[start] = 1;
  for (const { syntax } of reader.drafts) if (syntax) explain(syntax.name);
  for (const { name } of [...reader.sites, ...reader.uses]) explain(name);

  const sites = [...reader.uses];
  const undeclared = Map.groupBy(reader.declared.sort(byOffset), ({ name }) => name);
  const { inert } = reader.language;
  const visit = (node: Syntax, isInert: boolean): void => {
    if (!isInert && inert?.[node.type]?.(node)) {
      explained.fill(1, node.start, node.end);
      isInert = true;
    }
    for (const child of node.children) visit(child, isInert);
    if (node.children.length > 0) return;
    if (!isNameType.getOrInsertComputed(node.type, (type) => NAME_TYPE.test(type))) {
      if (node.end - node.start === node.type.length && source.startsWith(node.type, node.start)) explain(node);
      return;
    }
    const name = node.text;
    if (explained[node.start] && !isInert) return;
    const isMember = followsReceiver(source, node.start);
    const waiting = isMember ? undefined : undeclared.get(name);
    const isDeclaration = waiting?.[0] !== undefined && waiting[0].from <= node.start;
    while (waiting?.[0] && waiting[0].from <= node.start) waiting.shift();
    explain(node);
    // `const { total } = cart` declares a local, and also reads a member.
    if (isInert || !mayHaveUses(name) || (isDeclaration && !node.type.startsWith("shorthand"))) return;
    const value = isDeclaration ? null : meaningOf(node, name, isMember, reader);
    if (value !== outside) sites.push({ name: node, named: name, value, user: node.scope?.owner });
  };
  visit(root, false);

  const holders = new Int32Array(text.lineAt(source.length) + 1).fill(-1);
  for (const [place, { startLine, endLine }] of definitions.entries()) holders.fill(place, startLine, endLine + 1);
  const possible = new PossibleUses();
  const uses = new Map<string, References["uses"][number]>();
  for (const site of sites) {
    const term = linked(site, linker);
    if (term === undefined) continue;
    const line = text.lineAt(site.name.start);
    const user = site.user?.merged.place ?? holders[line] ?? -1;
    if (term === null) possible.add(site.named, line, user);
    else {
      const key = term === site.named ? term : site.named + JSON.stringify(term);
      uses.getOrInsertComputed(key, () => [site.named, term]).push(line, user);
    }
  }
  forEachWord(source, explained, (word, line) => possible.add(word, line, holders[line] ?? -1));
  return [...uses.values(), ...possible.list()];
}

export function renamedImportsOf(reader: Reader, linker: Linker, text: SourceText): References["renamed"] {
  return reader.aliases.flatMap(({ name: alias, value, from }): NonNullable<References["renamed"]> => {
    if (!Array.isArray(value) || (value[0] !== "." && value[0] !== "in") || value[2] === alias || alias === "*")
      return [];
    // A default export is most often named after its file.
    const isDefault = value[2] === "default" && value[1]?.[0] === "import";
    const name = isDefault ? (/(\w+)(?:\.\w+)?$/.exec(value[1][1])?.[1] ?? alias) : value[2];
    return [[name, linker.link(value), text.lineAt(from), alias]];
  });
}

const byOffset = (a: { from: number }, b: { from: number }): number => a.from - b.from;

/** Whether `.`, `->` or `::` stands just before an offset. Two dots make a range or a spread. */
function followsReceiver(source: string, start: number): boolean {
  const [last, before] = [source[start - 1], source[start - 2]];
  return last === "." ? before !== "." : (last === ">" && before === "-") || (last === ":" && before === ":");
}

/** What a name stands for, as the end of a path or alone. Unknown unless a rule has passed over it. */
function meaningOf(node: Syntax, name: string, isMember: boolean, reader: Reader): Expression {
  let isPathEnd = isMember;
  for (let outer = node.parent, steps = 0; outer?.end === node.end && steps < 2; outer = outer.parent, steps++) {
    if (!isMember || outer.start === node.start) continue;
    const value = meaningAt(outer, reader);
    if (value === outside || endsIn(value, name)) return value;
    isPathEnd = true;
  }
  if (isPathEnd || LABEL_FIELDS.has(node.field)) return null;
  const value = meaningAt(node, reader);
  return value === outside || endsIn(value, name) ? value : null;
}

function meaningAt(node: Syntax, reader: Reader): Expression {
  const scope = node.scope ?? node.first?.scope;
  if (node.meaning || !scope) return node.meaning ?? null;
  return reader.within(scope, () => reader.value(node) ?? reader.type(node));
}

function endsIn(value: Expression, name: string): boolean {
  if (value instanceof Use) return value.name === name;
  if (!Array.isArray(value)) return value === name;
  return value[0] === "new" ? endsIn(value[1], name) : (value[0] === "." || value[0] === "in") && value[2] === name;
}

/** Undefined for a local, or for what lies outside the repository. */
function linked({ named, value }: UseSite, linker: Linker): Term | undefined {
  const role =
    Array.isArray(value) && (value[0] === "new" || value[0] === "fn") ? (value[0] as "new" | "fn") : undefined;
  const subject = role && Array.isArray(value) ? (value[1] as Expression) : value;
  const term = linker.link(subject);
  if (term?.[0] === "outside" || (subject instanceof Use && !namesSymbol(term, named))) return undefined;
  return role && term ? [role, term] : term;
}
