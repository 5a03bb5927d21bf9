// Sorts the names in a file's tree: which are explained by what the rules recorded, and what the others stand for.
import type { Span } from "../facts";
import type { Parsed } from "./copy";
import type { Language } from "./language";
import { mayHaveUses } from "./names";
import type { Reader, UseSite } from "./reader";
import { DraftEntry, type Expression, type Scope, Use } from "./scope";
import type { Syntax } from "./syntax";
import { instance, outside } from "./terms";

const NAME_TYPE = /identifier|^(?:name|constant)$/;
/** A name in these fields of its parent is not looked up in the scopes around it. */
const LABEL_FIELDS = new Set<string | undefined>(["key", "label"]);

/** What is known of a type of node, in one look-up, since every node of every file asks. */
interface NodeKind {
  isName: boolean;
  isInert: ((node: Syntax) => boolean) | undefined;
}

const kindsByLanguage = new Map<Language, Map<string, NodeKind>>();

export class Occurrences {
  /** By offset: a word that starts here is a keyword, a comment, a definition, a local, a call or one of the `sites`. */
  readonly explained: Uint8Array;
  readonly sites: UseSite[];
  /** By name, the offsets after which a declaration is still to come, the nearest last. */
  private readonly undeclared = new Map<string, number[]>();
  private readonly kinds: Map<string, NodeKind>;

  constructor(
    private readonly reader: Reader,
    private readonly source: string,
    { root, comments, tokenStarts }: Parsed,
  ) {
    this.explained = new Uint8Array(source.length);
    this.sites = [...reader.uses];
    this.kinds = kindsByLanguage.getOrInsertComputed(reader.language, () => new Map());
    for (const span of comments.concat(reader.ignored)) this.explain(span);
    for (const start of tokenStarts) this.explained[start] = 1;
    for (const { syntax } of reader.drafts) if (syntax) this.explain(syntax.name);
    for (const { name } of reader.sites) this.explain(name);
    for (const { name } of reader.uses) this.explain(name);
    for (const { name, from } of reader.declared.sort((a, b) => b.from - a.from))
      this.undeclared.getOrInsertComputed(name, () => []).push(from);
    this.visit(root, false);
  }

  private explain({ start, end }: Span): void {
    // Filling is a call out of compiled code, which a short name does not repay.
    if (end - start > 40) this.explained.fill(1, start, end);
    else for (let at = start; at < end; at++) this.explained[at] = 1;
  }

  private visit(node: Syntax, isInsideInert: boolean): void {
    const { type, children, start, end } = node;
    const kind = this.kinds.get(type) ?? this.learn(type);
    const isInert = isInsideInert || !!kind.isInert?.(node);
    if (isInert && !isInsideInert) this.explain(node);
    if (children.length > 0) for (const child of children) this.visit(child, isInert);
    else if (kind.isName) {
      if (isInert || !this.explained[start]) this.readName(node, isInert);
    } else if (end - start === type.length && this.source.startsWith(type, start)) this.explain(node);
  }

  private learn(type: string): NodeKind {
    return this.kinds.getOrInsert(type, { isName: NAME_TYPE.test(type), isInert: this.reader.language.inert?.[type] });
  }

  private readName(node: Syntax, isInert: boolean): void {
    const isMember = followsReceiver(this.source, node.start);
    if (isInert && isMember) return;
    this.explain(node);
    const name = node.text;
    const waiting = isMember ? undefined : this.undeclared.get(name);
    let isDeclaration = false;
    for (; waiting?.length && (waiting.at(-1) as number) <= node.start; waiting.pop()) isDeclaration = true;
    // `{ total } = cart` declares or assigns a local, and also reads a member.
    if (isInert || (isDeclaration && !node.type.startsWith("shorthand"))) return;
    const isTaken = isDeclaration || node.type === "shorthand_property_identifier_pattern";
    if ((waiting && !isTaken && isPlainLocal(name, node.start, node.scope)) || !mayHaveUses(name)) return;
    const value = isTaken || looksCalled(this.source, node.end) ? null : this.meaningOf(node, name, isMember);
    if (value !== outside) this.sites.push({ name: node, named: name, value, user: node.scope?.owner });
  }

  /** What a name stands for, as the end of a path or alone. Unknown unless a rule has passed over it. */
  private meaningOf(node: Syntax, name: string, isMember: boolean): Expression {
    // Some grammars put a node for the dot and the name between them and the path.
    for (const whole of isMember ? [node.parent, node.parent?.parent] : LABEL_FIELDS.has(node.field) ? [] : [node]) {
      const value = whole?.end === node.end ? this.meaningAt(whole) : null;
      if (value === outside || endsIn(value, name) || this.endsInImport(value, name)) return value;
    }
    return null;
  }

  /** Some rules put what an import stands for in place of the name that it gives. */
  private endsInImport(value: Expression, name: string): boolean {
    const imported = value && this.reader.top.drafts?.get(name)?.[0]?.entry.value;
    return !!imported && Array.isArray(value) && value[0] === "new" && value[1] === imported;
  }

  private meaningAt(node: Syntax): Expression {
    const { reader } = this;
    const scope = node.scope ?? node.first?.scope;
    if (node.meaning || !scope) return node.meaning ?? null;
    return reader.within(scope, () => {
      const meaning = reader.value(node) ?? reader.type(node);
      return meaning ?? (node.type === "type_identifier" ? instance(reader.typeName(node)) : null);
    });
  }
}

/** Most names are such locals, which need no linking. One that may be an import or a nested function does. */
function isPlainLocal(name: string, offset: number, scope: Scope | undefined): boolean {
  for (let outer = scope; outer; outer = outer.parent) {
    const bindings = outer.bindings?.get(name);
    if (!bindings) continue;
    const mayBeSymbol = (value: Expression): boolean =>
      value instanceof DraftEntry ||
      (Array.isArray(value) && (value[0] === "import" || (value[0] === "." && mayBeSymbol(value[1]))));
    return (bindings[0]?.from ?? 0) <= offset && !bindings.some(({ value }) => mayBeSymbol(value));
  }
  return false;
}

/** Whether `.`, `->` or `::` stands just before an offset. Two dots make a range or a spread. */
function followsReceiver(source: string, start: number): boolean {
  const last = source[start - 1];
  const before = source[start - 2];
  return last === "." ? before !== "." : (last === ">" && before === "-") || (last === ":" && before === ":");
}

/** A call that the rules took for something else must not pass for a use. */
const looksCalled = (source: string, end: number): boolean => source[end] === "(" || source.startsWith("::<", end);

function endsIn(value: Expression, name: string): boolean {
  if (value instanceof Use) return value.name === name;
  if (!Array.isArray(value)) return value === name;
  return value[0] === "new" ? endsIn(value[1], name) : (value[0] === "." || value[0] === "in") && value[2] === name;
}
