// Evaluates terms against the repository, on behalf of one file.
import { ANY_COUNT, fieldOf, MODULE_VALUE, type Term } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { parameterOf, resultOf, withFirstArgument } from "./callees";
import { fitsArity } from "./choose";
import { fullName } from "./entries";
import type { Evaluation } from "./evaluation";
import { foreignNamed, isDefined, isExtension } from "./foreign";
import { collectionMember, elementOf, holderMethod, itemOf } from "./holders";
import { entryKey } from "./keys";
import { Names } from "./names";
import type { Repository, Source } from "./repository";
import { Types } from "./types";
import { Unit } from "./unit";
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
} from "./values";

/** How many definitions deep one answer may reach, and how many it may pass through in all. */
const MAX_DEPTH = 40;
const MAX_STEPS = 5000;

export class Evaluator implements Evaluation {
  readonly names: Names;
  readonly types: Types;
  private readonly active: { entry: Entry; purpose: string }[] = [];
  private steps = 0;
  refusals = 0;

  constructor(
    readonly repository: Repository,
    protected readonly origin: Source,
    readonly unit = origin.language.includes && new Unit(repository, origin, origin.language.includes),
  ) {
    this.names = new Names(this, repository, origin, unit);
    this.types = new Types(this, repository, unit);
  }

  evaluate(term: Term, source: Source, context: Context, want: Want): Value {
    if (term === null) return undefined;
    if (typeof term === "string") return this.names.inFile(source, term, want);
    const part = (inner: Term, innerWant: Want = "value"): Value => this.evaluate(inner, source, context, innerWant);
    switch (term[0]) {
      case "outside":
        return OUTSIDE;
      case "builtin":
        return {
          is: "foreign",
          name: term[1],
          typeArguments: term.slice(2).map((each) => part(each as Term)),
          from: source,
        };
      case "given": {
        const [, callee, count, labels, ...given] = term;
        const values: Value[] = [];
        const argument = (place: number): Value => (values[place] ??= part(given[place] ?? null));
        return part(callee, { count, labels: labels?.split(" ").filter(Boolean), argument, from: source });
      }
      case "entry": {
        const entry = source.outline.entries[term[1]];
        if (entry) this.repository.dependencies.add(entryKey(source.path, source.outline, entry));
        if (entry && typeof want === "object" && !fitsArity(entry, want.count)) return undefined;
        return entry && this.declared({ source, place: term[1], entry }, context, want);
      }
      case "import":
        return this.names.located(this.repository.locate(term[1], source), source);
      case ".":
        return this.member(part(term[1]), term[2], want);
      case "in": {
        const owner = part(term[1]);
        const found = owner && owner.is !== "outside" ? this.findMember(owner, term[2], want) : MISSING;
        return found === MISSING ? part(term[3], want) : found;
      }
      case "()": {
        const callee = part(term[1], term[2]);
        return resultOf(this, term[3] ? withFirstArgument(callee, () => part(term[3] ?? null)) : callee);
      }
      case "new":
        return this.instance(
          part(term[1], "type"),
          term.slice(2).map((argument) => part(argument as Term)),
        );
      case "self":
        return context.receiver ?? this.instance(part(term[1], "type"), []);
      case "super": {
        const value = this.evaluate(term[1], source, {}, "value");
        return value?.is === "instance" ? { ...value, inheritedOnly: true, actual: context.receiver } : undefined;
      }
      case "class":
        return this.each(part(term[1]), (value) => this.classOf(value));
      case "[]":
        return { is: "holder", element: part(term[1]), from: source };
      case "each":
        return this.plain(part(term[1]), elementOf);
      case "at":
        return this.plain(part(term[1]), (value) => itemOf(value, term[2]));
      case "tuple":
        return { is: "tuple", items: term.slice(1).map((each) => part(each as Term)) };
      case "record":
        return { is: "record", field: (name) => part(fieldOf(term, name)) };
      case "fn":
        return {
          is: "lambda",
          returns: () => part(term[1]),
          parameter: (place) => part((term[place + 2] as Term) ?? null),
        };
      case "param":
        return parameterOf(this, part(term[1], ANY_COUNT), term[2]);
      case "var":
        return context.typeArguments?.get(term[1]) ?? part(term[2]);
      case "|":
        return oneOf(term.slice(1).map((option) => part(option as Term, want)));
      default:
        return undefined;
    }
  }

  declared(declared: Declared, context: Context, want: Want): Value {
    const { entry, source, place } = declared;
    if (entry.kind) return { is: "symbol", source, place, entry, context };
    return this.guarded(entry, "value", () => this.evaluate(entry.value ?? null, source, context, want));
  }

  guarded(entry: Entry, purpose: string, evaluate: () => Value): Value {
    if (this.active.length === 0) this.steps = 0;
    const isTooFar = this.active.length > MAX_DEPTH || this.steps++ > MAX_STEPS;
    if (isTooFar || this.active.some((each) => each.entry === entry && each.purpose === purpose)) {
      this.refusals++;
      return undefined;
    }
    this.active.push({ entry, purpose });
    const value = evaluate();
    this.active.pop();
    return value;
  }

  member(owner: Value, name: string, want: Want): Value {
    if (!owner) return undefined;
    const found = this.findMember(owner, name, want);
    if (found !== MISSING) return found;
    if (owner.is === "package" && owner.from.language.overloads && !owner.from.language.openNamespaces)
      return foreignNamed(name, owner.from);
    if (owner.is === "package") return { ...owner, name: owner.name ? `${owner.name}.${name}` : name };
    // A namespace may have a child that no file declares inside it.
    if (owner.is === "symbol" && owner.entry.kind === "module" && owner.source.language.openNamespaces)
      return { is: "package", name: `${fullName(owner)}.${name}`, from: owner.source };
    // What a foreign type inherits is unknown, and with it which extensions apply.
    const isOutside = (value: Known): boolean =>
      value.is === "holder" ||
      (value.is === "foreign" && want !== "value" && !isExtension(this.repository, name, value.from));
    return this.plain(owner, (value) => (isOutside(value) ? OUTSIDE : undefined));
  }

  findMember(owner: Known, name: string, want: Want): Found {
    if (owner.is === "outside" || owner.is === "tuple" || owner.is === "lambda") return OUTSIDE;
    if (owner.is === "record") return owner.field(name) ?? MISSING;
    if (owner.is === "holder") return holderMethod(owner, name);
    if (owner.is === "foreign") {
      const extension = this.names.member(owner, name, want);
      return (extension === MISSING ? undefined : extension) ?? collectionMember(owner, name, want) ?? extension;
    }
    if (owner.is === "either") {
      // An option outside the repository is most often a default, such as `{}` or `""`.
      const found = owner.options
        .map((option) => this.findMember(option, name, want))
        .filter((each) => each !== MISSING);
      const inside = found.filter((each) => each?.is === "symbol");
      return found.length === 0 ? MISSING : oneOf(inside.length > 0 ? inside : found);
    }
    const own = this.names.member(owner, name, want);
    // An object that is declared with a type is called through that type.
    if (own !== MISSING && (owner.is !== "symbol" || isType(owner.entry))) return own;
    let found = own;
    this.held(owner, (value) => {
      const inner = this.findMember(value, name, want);
      if (own === MISSING || (inner !== MISSING && inner?.is === "symbol")) found = inner;
      return undefined;
    });
    return found;
  }

  broughtBy(target: Known, name: string, want: Want): Found {
    return this.findMember(target, name, want);
  }

  eligible(candidates: Declared[], _want: Want): Declared[] {
    return candidates;
  }

  /** Code that all builds share calls the default build's namesake, and in another build this one. */
  isOfAnotherBuild(entry: Entry): boolean {
    return !!this.origin.outline.dormant && this.hasNamesake(entry);
  }

  /** Whether another file defines the same name, on a type of the same name if it is a member. */
  protected hasNamesake(entry: Entry): boolean {
    const { path, outline, language } = this.origin;
    this.repository.dependencies.add(entryKey(path, outline, entry));
    const ownerName = entry.attachedTo?.name ?? outline.entries[entry.owner ?? -1]?.name;
    return this.repository.defining(entry.name, language, ownerName).some((home) => home.path !== path);
  }

  preferredFirst(wildcards: Declared[]): Declared[] {
    return wildcards;
  }

  /** Applies a function to each thing that a value may be. */
  private each(value: Value, apply: (value: Known) => Value): Value {
    return value?.is === "either" ? oneOf(value.options.map(apply)) : value && apply(value);
  }

  /** Applies a function to what a variable holds, or to what a value of an aliased type is. */
  private held(value: Known, apply: (value: Known) => Value): Value {
    const { entry, source } = value.is === "instance" ? value.type : value.is === "symbol" ? value : {};
    if (!entry?.value || !source || (value.is !== "instance" && value.is !== "symbol")) return undefined;
    const context = value.is === "instance" ? contextOf(value) : value.context;
    return this.guarded(entry, "value", () => {
      const inner = this.evaluate(entry.value ?? null, source, context, "value");
      return inner && apply(inner);
    });
  }

  plain(value: Value, apply: (value: Known) => Value): Value {
    return this.each(value, (option) => apply(option) ?? this.held(option, (inner) => this.plain(inner, apply)));
  }

  typeOf(value: Value): Value {
    if (value?.is === "symbol" || (value?.is === "instance" && value.type.entry.kind === "type"))
      return this.held(value, (inner) => this.typeOf(inner));
    return value?.is === "either" ? undefined : value;
  }

  private instance(type: Value, typeArguments: Value[]): Value {
    return this.plain(type, (value) => {
      if (value.is === "foreign") return typeArguments.length > 0 ? { ...value, typeArguments } : value;
      if (value.is === "package" && value.from.language.overloads) {
        // Project files may import a namespace too, so a name that is defined somewhere is not known to be foreign.
        if (isDefined(this.repository, value.name, value.from)) return undefined;
        return { is: "foreign", name: value.name.replace(/.*\./, ""), typeArguments, from: value.from };
      }
      if (value.is === "outside" || value.is === "package") return OUTSIDE;
      if (value.is === "module") return this.instance(this.moduleValue(value), typeArguments);
      // A function is a type too where prototypes are, and so is an object for its own methods.
      const isOwner = value.is === "symbol" && (isType(value.entry) || !value.entry.value);
      return isOwner ? { is: "instance", type: value, typeArguments } : undefined;
    });
  }

  moduleValue(module: Known): Value {
    const value = this.names.member(module, MODULE_VALUE, ANY_COUNT);
    return value === MISSING ? undefined : value;
  }

  private classOf(value: Known): Value {
    if (value.is !== "instance") return this.held(value, (inner) => this.each(inner, (each) => this.classOf(each)));
    const base = value.inheritedOnly ? this.types.bases(value)[0] : value;
    return base?.is === "instance" ? { ...base.type, is: "symbol", context: {} } : base;
  }
}
