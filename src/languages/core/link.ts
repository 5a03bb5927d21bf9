// Replaces each use of a name with what its scopes say: a local's value, a member, or a name of the file's top level.
import type { Language } from "./language";
import { type Binding, DraftEntry, type Expression, type Scope, Use } from "./scope";
import { either, fieldOf, instance, self, type Term, withoutUnknownTail } from "./terms";

/** Locals are written out at each use, so a term with more parts than this counts as unknown. */
const MAX_TERM_SIZE = 48;
/** Arguments only tell overloads apart, which is seldom worth a long term. */
const MAX_ARGUMENT_SIZE = 8;
const MAX_LOCAL_CHAIN = 24;
/** These give the same whatever they are asked for, so one evaluation serves every place that has them. */
const SHAREABLE = new Set(["()", "param", "at", "new", "builtin", "tuple", "fn", "&", "*"]);

export class Linker {
  private readonly linked = new Map<object, Term>();
  private readonly sizes = new Map<object, number>();
  private readonly active = new Set<object>();

  private readonly sharedByText = new Map<string, Term>();

  constructor(
    private readonly language: Language,
    /** Filled with the terms that `shared` terms refer to. Without it, each is written out wherever it occurs. */
    private readonly shared?: Term[],
  ) {}

  link(expression: Expression | undefined): Term {
    if (expression === undefined || expression === null || typeof expression === "string") return expression ?? null;
    if (expression instanceof DraftEntry)
      return expression.merged.place < 0 ? null : ["entry", expression.merged.place];
    if (expression instanceof Use) return this.lookUp(expression, expression.scope, false);
    let term = this.linked.get(expression);
    if (term === undefined) {
      term = this.linkParts(expression);
      this.linked.set(expression, term);
    }
    return term;
  }

  /** The overload of a linked callee that takes these arguments. */
  overload(callee: Term, { labels, values }: { labels: string | null; values: Expression[] }): Term {
    const isShort = (term: Term): boolean => !Array.isArray(term) || (this.sizes.get(term) ?? 1) <= MAX_ARGUMENT_SIZE;
    const terms = values.map((value) => this.link(value)).map((term) => (isShort(term) ? term : null));
    return ["given", callee, values.length, labels, ...withoutUnknownTail(terms)];
  }

  private linkParts(expression: Extract<Expression, readonly unknown[]>): Term {
    const [operator, subject] = expression;
    const parts = expression.map((part) => (typeof part === "object" ? this.link(part) : part));
    const first = parts[1] as Term;
    if (operator === "|") return this.bounded(either(distinct(parts.slice(1) as Term[])));
    // A type parameter already stands for a value.
    if (operator === "new" && subject instanceof Use && first?.[0] === "var") return first;
    // What the file alone settles is not worth storing.
    if (operator === "each" && first?.[0] === "[]") return first[1] as Term;
    if (operator === "." && first?.[0] === "record") return fieldOf(first as readonly Term[], expression[2]);
    if (first === null && operator !== "fn" && operator !== "tuple" && operator !== "[]") return null;
    return this.bounded(parts as unknown as Term);
  }

  private bounded(term: Term): Term {
    if (term === null || typeof term === "string") return term;
    let size = 1;
    for (const part of term) if (part !== null && typeof part === "object") size += this.sizes.get(part) ?? 1;
    const { shared } = this;
    if (shared && size > 1 && SHAREABLE.has(term[0]))
      return this.sharedByText.getOrInsertComputed(JSON.stringify(term), () => ["shared", shared.push(term) - 1]);
    this.sizes.set(term, size);
    return size > MAX_TERM_SIZE ? null : term;
  }

  private lookUp(use: Use, scope: Scope, leftFunction: boolean): Term {
    if (!scope.parent) return use.name;
    const bindings = scope.bindings?.get(use.name);
    const local = bindings && this.localValue(use, bindings, leftFunction);
    if (local !== undefined) return local;

    const next = (): Term => this.lookUp(use, scope.parent ?? scope, leftFunction || scope.kind === "function");
    if (scope.kind === "members") return this.memberValue(use, scope, leftFunction, next);
    const wildcards = scope.drafts?.get("*") ?? [];
    return wildcards.reduce((term: Term, { entry }): Term => {
      return this.guarded(entry, () => ["in", this.link(entry.value), use.name, term]) ?? term;
    }, next());
  }

  private memberValue(use: Use, scope: Scope, leftFunction: boolean, next: () => Term): Term {
    const { bareMembers, openNamespaces } = this.language;
    const isNamespace = !scope.attachedTo && scope.owner?.entry.kind === "module";
    const isOwn = scope.drafts?.has(use.name) ?? false;
    const mayBeMember = isNamespace
      ? isOwn || openNamespaces || scope.drafts?.has("*")
      : bareMembers === "methods" || (bareMembers === "body" && !leftFunction && isDefinedBefore(use, scope));
    if (!mayBeMember) return next();
    // Only the innermost type stands for whatever a member is reached through.
    const isInnermost = use.scope.closest(({ kind }) => kind === "members") === scope;
    const receiver = isInnermost ? self(scope.container) : instance(scope.container);
    const container = this.link(isNamespace || bareMembers === "body" ? scope.container : receiver);
    return isOwn && !openNamespaces ? [".", container, use.name] : ["in", container, use.name, next()];
  }

  /** Undefined if none of the bindings applies to this use. */
  private localValue(use: Use, all: Binding[], leftFunction: boolean): Term | undefined {
    const bindings = use.isType ? all.filter(({ value }) => mayBeType(value)) : all;
    // Locals are reached by their place, which cannot choose between overloads.
    if (this.language.overloads && bindings.filter(({ value }) => value instanceof DraftEntry).length > 1) return null;
    const options: Binding[] = [];
    for (let place = bindings.length - 1; place >= 0 && options.length < 4; place--) {
      const binding = bindings[place];
      if (!binding || binding.from > use.offset || use.offset >= (binding.until ?? Infinity)) continue;
      options.push(binding);
      if (use.offset < binding.certainUntil) break;
    }
    if (options.length === 0) {
      // Functions and types are hoisted, and a closure may run after a later assignment.
      const later = bindings.find(
        ({ value, certainUntil }) => value instanceof DraftEntry || (leftFunction && certainUntil < Infinity),
      );
      if (!later) return undefined;
      options.push(later);
    }
    const values = options.map((binding) => this.guarded(binding, () => this.link(binding.value)));
    return values.length > 1 ? this.bounded(either(distinct(values))) : (values[0] ?? null);
  }

  /** A local may be defined in terms of itself, or at the end of a very long chain of others. */
  private guarded(key: object, link: () => Term): Term {
    if (this.active.has(key) || this.active.size > MAX_LOCAL_CHAIN) return null;
    this.active.add(key);
    const term = link();
    this.active.delete(key);
    return term;
  }
}

function isDefinedBefore(use: Use, scope: Scope): boolean {
  return scope.drafts?.get(use.name)?.some(({ syntax }) => (syntax?.node.end ?? 0) <= use.offset) ?? false;
}

/** Definitions, type parameters and imports may name a type; the values of variables do not. */
function mayBeType(value: Expression): boolean {
  if (!Array.isArray(value)) return value instanceof DraftEntry;
  return value[0] === "var" || value[0] === "import" || (value[0] === "." && mayBeType(value[1]));
}

function distinct(terms: Term[]): Term[] {
  return [...new Map(terms.map((term) => [JSON.stringify(term), term])).values()];
}

/** A bare name that a scope replaced with anything but a definition, an import or its namesake is a local. */
export function namesSymbol(term: Term, name: string): boolean {
  if (term === null || typeof term === "string") return term === name;
  if (term[0] === ".") return term[2] === name || isPath(term);
  return term[0] === "in" ? term[2] === name : term[0] === "entry" || term[0] === "import";
}

/** An import inside a function: a path from a module. */
const isPath = (term: Term): boolean => term?.[0] === "import" || (term?.[0] === "." && isPath(term[1] as Term));
