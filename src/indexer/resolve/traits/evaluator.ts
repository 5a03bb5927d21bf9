// Evaluates terms for a language with `traits`, where every value has one static type, which may be generic.
import type { TraitRules } from "../../../languages/core/language";
import { ANY_COUNT, type Term } from "../../../languages/core/terms";
import type { Entry } from "../../../languages/facts";
import { Evaluator } from "../evaluator";
import type { Repository, Source } from "../repository";
import {
  type Context,
  contextOf,
  type Declared,
  type Found,
  isType,
  type Known,
  MISSING,
  OUTSIDE,
  oneOf,
  type Value,
  type Want,
} from "../values";
import { Builds } from "./builds";
import { isBound, isNamed, type TypeQuestions, withArguments, withoutReference } from "./inference";
import { Members, TARGET } from "./members";
import { isInNamespace, isNamespace, macroAt } from "./namespaces";

/** Inference follows one answer to the next, which a type that grows with each step would keep up for ever. */
const MAX_NESTING = 200;

export class TraitEvaluator extends Evaluator implements TypeQuestions {
  private readonly members: Members;
  private readonly builds: Builds;
  private readonly sharedValues = new Map<number, Value>();
  private readonly byCondition = new Map<string, TraitEvaluator>();
  private nesting = 0;

  constructor(
    repository: Repository,
    origin: Source,
    private readonly rules: TraitRules,
    private readonly shared: Term[],
    condition: string[] = [],
  ) {
    super(repository, origin);
    this.members = new Members(this, rules, origin);
    this.builds = new Builds(repository, rules, origin, condition);
  }

  override evaluate(term: Term, source: Source, context: Context, want: Want): Value {
    if (term === null) return undefined;
    if (typeof term === "string") return this.named(this.names.inFile(source, term, want), term, want);
    if (this.nesting > MAX_NESTING) return undefined;
    this.nesting++;
    const value = this.evaluateOperator(term, source, context, want);
    this.nesting--;
    return value;
  }

  private evaluateOperator(term: Exclude<Term, string | null>, source: Source, context: Context, want: Want): Value {
    const part = (inner: Term, innerWant: Want = "value"): Value => this.evaluate(inner, source, context, innerWant);
    const typed = (inner: unknown): Value => this.typeOf(part((inner ?? null) as Term));
    switch (term[0]) {
      case "shared": {
        if (!this.sharedValues.has(term[1])) this.sharedValues.set(term[1], part(this.shared[term[1]] ?? null));
        return this.sharedValues.get(term[1]);
      }
      case "when": {
        const [, inner, ...condition] = term;
        const create = (): TraitEvaluator =>
          new TraitEvaluator(this.repository, this.origin, this.rules, this.shared, condition);
        return this.byCondition.getOrInsertComputed(condition.join(), create).evaluate(inner, source, context, want);
      }
      case "import": {
        const located = this.repository.locate(term[1], source);
        const file = this.names.located(located, source);
        const inner = typeof located === "object" && "path" in located && located.inlineModule;
        return inner ? this.member(file, inner, "type") : file;
      }
      case "macro":
        return macroAt(this, term[1], source);
      case ".": {
        const head = term[1];
        const owner = part(head, "type");
        // `I::Item` means the item of one of the traits that bound `I`, whatever else its value implements.
        const bounds = head?.[0] === "as" || head?.[0] === "var" ? part(head[2] as Term) : undefined;
        return (
          this.inPath(owner, term[2], want, bounds) ??
          (want === "type" ? this.inPath(bounds, term[2], want) : undefined)
        );
      }
      case "as":
        return typed(term[1]);
      case "in": {
        const owner = part(term[1]);
        const found = owner ? this.onValue(owner, term[2], want) : MISSING;
        return found === MISSING ? part(term[3], want) : found;
      }
      case "()":
        return this.resultOf(part(term[1], ANY_COUNT), (place) => typed(term[place + 3]));
      case "with":
        return withTypeArguments(part(term[1], want), term.slice(2).map(typed));
      case "param": {
        // Only a variant in a pattern has a path to fall back on. It is found like a field, and not like a method.
        const isVariant = term[1]?.[0] === "in" && term[1][3] !== null;
        return this.parameterOf(part(term[1], isVariant ? "value" : ANY_COUNT), term[2]);
      }
      case "new":
        return this.applied(part(term[1], "type"), term.slice(2).map(typed));
      case "builtin":
        return this.applied(
          { is: "foreign", name: term[1], typeArguments: [], from: source },
          term.slice(2).map(typed),
        );
      case "&": {
        const value = typed(term[1]);
        return isNamed(value) ? { ...value, reference: term[2] } : value;
      }
      case "*": {
        const value = typed(term[1]);
        return isNamed(value) && value.reference
          ? withoutReference(value)
          : (this.associatedType(value, TARGET) ?? value);
      }
      case "at":
        return this.itemOf(typed(term[1]), term[2]);
      case "tuple":
        return { is: "tuple", items: term.slice(1).map(typed) };
      case "|":
        return oneOf(term.slice(1).map(typed));
      case "var":
        return context.typeArguments?.get(term[1]) ?? context.infer?.(term[1]) ?? part(term[2]);
      default:
        return super.evaluate(term, source, context, want);
    }
  }

  /** A type from outside is known by its name, since the library describes some and the repository extends others. */
  private named(value: Value, name: string, want: Want): Value {
    const isTypeName = want === "type" && value?.is === "outside" && /^[A-Z]/.test(name);
    return isTypeName ? { is: "foreign", name, typeArguments: [], from: this.origin } : value;
  }

  private inPath(owner: Value, name: string, want: Want, bounds?: Value): Value {
    if (!owner || owner.is === "outside") return this.named(owner, name, want);
    if (owner.is === "either" && !owner.options.every(isNamed))
      return oneOf(owner.options.map((option) => this.inPath(option, name, want)));
    if (isNamespace(owner)) return this.member(owner, name, want);
    const type = this.applied(owner, []);
    if (!type) return undefined;
    // `Trait::method(value)` means the value's implementation.
    const implementer = isBound(type) && typeof want === "object" ? this.typeOf(want.argument(0)) : undefined;
    const implemented = implementer && this.members.ofType(implementer, name, want, { traits: [type] });
    if (implemented && implemented !== MISSING && this.members.declares(type, name)) return implemented;
    const found = this.members.ofType(type, name, want, { traits: this.members.implementations.boundsOf(bounds) });
    if (found !== MISSING) return found;
    // An array has the associated types of a slice.
    if (want === "type") return this.associatedType(type, name);
    return this.members.isSurelyOutside(type, name) ? OUTSIDE : undefined;
  }

  /** `value.name`, or a name that a wildcard inside a function may bring in. */
  private onValue(owner: Known, name: string, want: Want): Found {
    if (owner.is === "outside") return MISSING;
    if (isNamespace(owner) || (owner.is === "symbol" && owner.entry.kind === "enum"))
      return this.broughtBy(owner, name, want);
    if (want === "value" && owner.is === "symbol" && owner.entry.kind === "constant") {
      const ofVariant = this.names.pick(this.types.ownMembers(owner, name), want, owner.context);
      if (ofVariant !== MISSING) return ofVariant;
    }
    const type = this.typeOf(owner);
    if (!type) return MISSING;
    return (want === "value" ? this.members.field(type, name) : this.members.method(type, name, want)) ?? MISSING;
  }

  override broughtBy(target: Known, name: string, want: Want): Found {
    if (target.is !== "symbol" || target.entry.kind === "module") return this.findMember(target, name, want);
    const variants = this.types.ownMembers(target, name).filter(({ entry }) => !entry.attachedTo);
    return this.names.pick(variants, want, {});
  }

  /** Only asked of namespaces, and for what a method overrides. */
  override findMember(owner: Known, name: string, want: Want): Found {
    if (owner.is === "instance")
      return isBound(owner) && !owner.inheritedOnly ? this.members.ofType(owner, name, want) : MISSING;
    return owner.is === "foreign" ? MISSING : super.findMember(owner, name, want);
  }

  associatedType(type: Value, name: string): Value {
    const found = type && this.members.dereferencing(type, (each) => this.members.ofType(each, name, "type"));
    return found === MISSING ? undefined : found;
  }

  override typeOf(value: Value): Value {
    if (value?.is === "either") return oneOf(value.options.map((option) => this.typeOf(option)));
    if (value?.is === "library") return value.entry.parameters ? value : this.resultOf(value);
    if (value?.is !== "symbol") return value?.is === "outside" || value?.is === "module" ? undefined : value;
    const { entry, source, context } = value;
    if (isType(entry)) return entry.parameters ? value : this.applied(value, []);
    return entry.returns || entry.kind === "function" || entry.kind === "method"
      ? value
      : this.evaluate(entry.value ?? null, source, context, "value");
  }

  /** A value of a type, which is given these type arguments. */
  private applied(type: Value, given: Value[]): Value {
    const last = given.at(-1);
    const associated = last?.is === "record" ? last.field : undefined;
    const typeArguments = associated ? given.slice(0, -1) : given;
    if (type?.is === "either") return oneOf(type.options.map((option) => this.applied(option, given)));
    if (type?.is === "foreign" && given.length > 0) return { ...type, typeArguments, associated };
    if (type?.is !== "symbol") return type?.is === "outside" || type?.is === "module" ? undefined : type;
    const { entry, source, context } = type;
    if (!isType(entry))
      return entry.kind === "constant"
        ? this.evaluate(entry.returns ?? entry.value ?? null, source, {}, "value")
        : undefined;
    const instance = { is: "instance", type, typeArguments, associated } as const;
    if (entry.kind !== "type") return instance;
    const inner = given.length > 0 ? contextOf(instance) : context;
    return this.guarded(entry, "value", () => this.evaluate(entry.value ?? null, source, inner, "value"));
  }

  resultOf(callee: Value, argument: (place: number) => Value = () => undefined): Value {
    return this.asFunction(callee, (value) => {
      if (value.is === "lambda") return this.typeOf(value.returns());
      const { entry, source, context } = value;
      const inCall = withArguments(this, { parameters: entry.parameters, source, context }, argument);
      return this.evaluate(entry.returns ?? null, source, inCall, "value");
    });
  }

  private parameterOf(callee: Value, place: number): Value {
    return this.asFunction(callee, (value) => {
      if (value.is === "lambda") return this.typeOf(value.parameter(place));
      return this.evaluate(value.entry.parameters?.[place] ?? null, value.source, value.context, "value");
    });
  }

  /** Applies a function to what is run when a value is called. */
  private asFunction(
    callee: Value,
    apply: (value: Extract<Known, { is: "lambda" | "library" | "symbol" }>) => Value,
  ): Value {
    if (callee?.is === "library") return apply(callee);
    const type = this.typeOf(callee);
    const ask = (each: Known): Found => {
      if (each.is === "either") return oneOf(each.options.map((option) => this.asFunction(option, apply)));
      return each.is === "lambda" || each.is === "symbol" ? apply(each) : MISSING;
    };
    const found = type && this.members.dereferencing(type, ask);
    return found === MISSING ? undefined : found;
  }

  /** `value.0` */
  private itemOf(value: Value, place: number): Value {
    const ask = (type: Known): Found => {
      if (type.is !== "instance") return type.is === "tuple" ? type.items[place] : MISSING;
      const { entry, source } = type.type;
      return entry.parameters
        ? this.evaluate(entry.parameters[place] ?? null, source, contextOf(type), "value")
        : MISSING;
    };
    const found = value && this.members.dereferencing(value, ask);
    return found === MISSING ? undefined : found;
  }

  override eligible(candidates: Declared[], want: Want): Declared[] {
    return this.builds.likeliest(candidates.filter((candidate) => isInNamespace(candidate, want)));
  }

  override isOfAnotherBuild(entry: Entry): boolean {
    return this.builds.isLeftOut(entry) || (this.builds.isUndeclared() && this.hasNamesake(entry));
  }

  override preferredFirst(wildcards: Declared[]): Declared[] {
    return this.builds.likeliestFirst(wildcards);
  }
}

function withTypeArguments(callee: Value, given: Value[]): Value {
  if (callee?.is !== "symbol" && callee?.is !== "library") return callee;
  const typeArguments = new Map(callee.context.typeArguments);
  for (const [place, name] of callee.entry.typeParameters?.entries() ?? []) typeArguments.set(name, given[place]);
  return { ...callee, context: { typeArguments } };
}
