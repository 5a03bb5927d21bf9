// The one object that a language's rules talk to while they walk a file.
import type { Outline, Span, SymbolKind } from "../facts";
import type { Language } from "./language";
import { type Details, DraftEntry, type Expression, Scope, Use } from "./scope";
import type { Syntax } from "./syntax";
import { ADDED_BASES, ANY_COUNT, either, parameter, typeVariable } from "./terms";

export interface CallSite {
  name: Syntax;
  /** The called name, if that is not the text of its node. */
  named?: string;
  callee: Expression;
  argumentCount: number;
  caller: DraftEntry | undefined;
  condition?: string[] | undefined;
  given?: { labels: string | null; values: Expression[] };
}

export interface UseSite {
  name: Span;
  named: string;
  value: Expression;
  user: DraftEntry | undefined;
}

/** Parses a text that stands for the source from an offset on, such as a macro's arguments. Undefined if it has errors. */
export type ParsePiece = (text: string, offset: number) => Syntax | undefined;

export class Reader {
  readonly top = new Scope("file", undefined, undefined);
  scope = this.top;
  readonly drafts: DraftEntry[] = [];
  readonly sites: CallSite[] = [];
  readonly uses: UseSite[] = [];
  readonly ignored: Span[] = [];
  /** Locals and prototypes. Each is declared by the first occurrence of its name from an offset on. */
  readonly declared: { name: string; from: number }[] = [];
  readonly aliases: { name: string; value: Expression; from: number }[] = [];
  /** Where the node starts that is being read. */
  private offset = 0;
  /** What a build must meet to have the code that is being read. Its definitions and calls keep that. */
  condition: string[] | undefined;
  /** These three become the outline's. */
  package: string | undefined;
  dormant = false;
  readonly includes: NonNullable<Outline["includes"]> = [];

  constructor(
    readonly language: Language,
    readonly path: string,
    readonly parsePiece: ParsePiece,
  ) {}

  walk(node: Syntax | undefined): void {
    if (!node) return;
    const rule = this.language.rules[node.type];
    node.scope ??= this.scope;
    if (rule) {
      const outer = this.offset;
      this.offset = node.start;
      rule(node, this);
      this.offset = outer;
    } else for (const child of node.children) this.walk(child);
  }

  walkChildren(node: Syntax | undefined): void {
    if (node) for (const child of node.children) this.walk(child);
  }

  /** What an expression stands for. Its names belong to the scope in which this is first asked. */
  value(node: Syntax | undefined): Expression {
    if (!node) return null;
    if (node.meaning === undefined) node.meaning = this.language.values[node.type]?.(node, this) ?? null;
    return node.meaning;
  }

  /** A value of the type that a node names. */
  type(node: Syntax | undefined): Expression {
    return node ? (this.language.types[node.type]?.(node, this) ?? null) : null;
  }

  /** Whatever a name refers to here. */
  name(node: Syntax, name = node.text): Expression {
    node.scope ??= this.scope;
    return new Use(name, node.start, this.scope, false);
  }

  /** A value of the type, or type parameter, of this name. */
  typeName(node: Syntax, name = node.text): Use {
    node.scope ??= this.scope;
    return new Use(name, node.start, this.scope, true);
  }

  /** The innermost type whose members are being read. */
  get enclosingType(): Expression {
    return this.typeScope?.container ?? null;
  }

  get typeScope(): Scope | undefined {
    return this.scope.closest(({ kind, owner, attachedTo }) => {
      return kind === "members" && (attachedTo !== undefined || owner?.entry.kind !== "module");
    });
  }

  /** Whether a function defined here is a method. */
  get inType(): boolean {
    return this.scope === this.typeScope;
  }

  /** Adds a symbol. `node` is all of it; its signature runs from `name` to `body`. More can be set on `entry` later. */
  define(node: Syntax, name: Syntax, kind: SymbolKind, details: Details & Placement = {}): DraftEntry {
    const { body, scope = this.scope, named = name.text, ...rest } = details;
    const draft = new DraftEntry({ name: named, kind, ...rest }, scope, { node, name, body });
    this.offset = node.start;
    if (scope.isLocal) {
      draft.entry.visibleTo = "local";
      this.bind(named, draft, { from: node.start, scope });
    }
    // What error recovery makes up has no text.
    return named ? this.add(draft) : draft;
  }

  /** Defines a variable or field by assigning to it: the first assignment is the symbol, and all give its value. */
  assign(node: Syntax, name: Syntax, kind: SymbolKind, details: Details & Placement): DraftEntry {
    const draft = this.define(node, name, kind, details);
    draft.assigned = true;
    return draft;
  }

  /** Announces a definition that stands elsewhere. This is no symbol. */
  declare(name: string, kind: SymbolKind, details: Details = {}): DraftEntry {
    this.declared.push({ name, from: this.offset });
    return this.add(new DraftEntry({ name, kind, ...details, isPrototype: true }, this.scope));
  }

  /** Makes a name stand for something else without being a symbol: an import or export. `*` brings in every name. */
  alias(name: string, value: Expression, visibleTo?: "file" | "importers", details?: Details): void {
    this.aliases.push({ name, value, from: this.offset });
    if (visibleTo === "file" && !this.scope.isLocal) this.declared.push({ name, from: this.offset });
    // To export a name is not to use it.
    if (visibleTo === "importers" && value instanceof Use)
      this.ignore({ start: value.offset, end: value.offset + value.name.length });
    if (this.scope.isLocal && name !== "*") this.bind(name, value);
    else this.add(new DraftEntry({ ...details, name, value, visibleTo }, this.scope));
  }

  /** Says, outside a type, that it inherits from these. */
  addBases(attachedTo: { name: string; type: Expression }, bases: Expression[]): void {
    this.add(new DraftEntry({ name: ADDED_BASES, attachedTo, bases }, this.scope));
  }

  /** Declares a local or parameter, which hides outer names. By default it holds for the whole scope. */
  bind(name: string, value: Expression, extent: { from?: number; certainUntil?: number; scope?: Scope } = {}): void {
    const { from = 0, certainUntil = Infinity, scope = this.scope } = extent;
    if (!(value instanceof DraftEntry)) this.declared.push({ name, from: this.offset });
    scope.bindings ??= new Map();
    scope.bindings.getOrInsertComputed(name, () => []).push({ value, from, certainUntil });
  }

  /** Says that a test has established a local's type, from one offset to another. */
  narrow(name: string, value: Expression, from: number, until: number): void {
    const home = this.scope.closest((scope) => scope.bindings?.has(name) ?? false);
    home?.bindings?.get(name)?.push({ value, from, until, certainUntil: Infinity });
  }

  /** Declares a type parameter of the definition whose scope this is. */
  bindTypeParameter(name: string, bound: Expression = null): void {
    this.bind(name, typeVariable(name, bound));
    const entry = this.scope.kind === "members" && !this.scope.attachedTo ? this.scope.owner?.entry : undefined;
    if (entry) entry.typeParameters = [...(entry.typeParameters ?? []), name];
  }

  /** Records a call at the node of the called name. Without `args`, it fits any overload. */
  call(name: Syntax | undefined, callee: Expression, args?: readonly Syntax[], named?: string): void {
    args?.forEach((argument, place) => {
      if (argument.children.length > 0) argument.expected = parameter(callee, place);
    });
    if (!name || name.start === name.end) return;
    const argumentCount = args?.length ?? ANY_COUNT;
    this.sites.push({ name, named, callee, argumentCount, caller: this.scope.owner, condition: this.condition });
  }

  /** Records a call in a language with `overloads`. */
  callOverload(name: Syntax, callee: Expression, values: Expression[], labels: string | null = null): void {
    if (name.start === name.end) return;
    this.sites.push({ name, callee, argumentCount: ANY_COUNT, caller: this.scope.owner, given: { labels, values } });
  }

  /**
   * Records a reference that is no call; a null value may be anything of that name. A name in a node that is walked
   * needs no such record, since `values` and `types` say what it stands for. Where a field or a type may share the
   * name, `lambda(value)` asks for the function and `instance(value)` for the type.
   */
  use(name: Syntax | undefined, value: Expression, named = name?.text): void {
    if (name && named) this.uses.push({ name, named, value, user: this.scope.owner });
  }

  /** Says that no word in a span refers to anything, where it has no node for `Language.inert` to name. */
  ignore(span: Span): void {
    this.ignored.push(span);
  }

  /** Records what the enclosing function returns. Call it before walking the node. */
  returns(node: Syntax | undefined): void {
    const scope = this.scope.closest(({ kind }) => kind === "function");
    if (!scope || !node) return;
    node.expected = scope.declaredResult;
    scope.returned?.push(this.value(node));
  }

  /** Declares the result of the enclosing function, which is otherwise taken from what it returns. */
  declareResult(value: Expression): void {
    this.scope.declaredResult = value;
    if (value !== null) this.scope.returned = undefined;
  }

  inBlock<T>(read: () => T, owner = this.scope.owner): T {
    return this.within(new Scope("block", this.scope, owner), read);
  }

  /** Reads the parameters and body of a function, or without a draft those of a lambda. */
  inFunction(draft: DraftEntry | undefined, read: () => void): void {
    const scope = new Scope("function", this.scope, draft ?? this.scope.owner);
    if (draft) scope.returned = [];
    this.within(scope, read);
    if (draft) draft.entry.returns = scope.returned ? either(scope.returned) : scope.declaredResult;
  }

  /** Reads the body of a type or namespace. */
  inMembers<T>(draft: DraftEntry, read: () => T): T {
    return this.within(new Scope("members", this.scope, draft), read);
  }

  /** Reads members of a type that is declared elsewhere. They are qualified by `name`, which may hold dots. */
  inAttached(name: string, type: Expression, read: () => void): void {
    this.within(new Scope("members", this.scope, this.scope.owner, { name, type }), read);
  }

  within<T>(scope: Scope, read: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const outcome = read();
    this.scope = outer;
    return outcome;
  }

  private add(draft: DraftEntry): DraftEntry {
    if (this.condition) draft.entry.condition = this.condition;
    draft.scope.drafts ??= new Map();
    draft.scope.drafts.getOrInsertComputed(draft.entry.name, () => []).push(draft);
    draft.offset = this.offset;
    this.drafts.push(draft);
    return draft;
  }
}

interface Placement {
  body?: Syntax | undefined;
  /** Where it belongs, if not in the current scope. */
  scope?: Scope | undefined;
  /** Its name, if that is not the text of its name node. */
  named?: string;
}
