// Tells overloads of one arity apart, by the labels and the types of a call's arguments. What is in doubt stays open.
import type { Entry } from "../../languages/facts";
import { choose, fitsArity } from "./choose";
import type { Evaluation } from "./evaluation";
import { extensionsOf } from "./foreign";
import {
  type Context,
  contextOf,
  type Declared,
  type Found,
  type Given,
  type Instance,
  isFunction,
  isType,
  type Known,
  MISSING,
  oneOf,
  sameEntry,
  type Value,
} from "./values";

interface Overload extends Declared {
  context: Context;
  /** How far from the receiver's own body it is declared. It hides those further away that take the same. */
  distance: number;
  hasForeignBase?: boolean;
}

type Fit = "exact" | "maybe" | "no";

/** Overloads are gathered from all that a type inherits from. */
export function overloadInType(
  evaluator: Evaluation,
  owner: Instance,
  name: string,
  given: Given,
  isStatic: boolean,
): Found {
  const { inheritedOnly, ...receiver } = owner;
  const { types, foreign } = evaluator.types.lineage(receiver);
  const all = types.slice(inheritedOnly ? 1 : 0).flatMap((each, depth) =>
    evaluator.types.ownMembers(each.type, name).map((member): Overload => {
      const distance = 2 * depth + (member.entry.attachedTo ? 1 : 0);
      return { ...member, context: { ...contextOf(each), receiver }, distance, hasForeignBase: foreign.length > 0 };
    }),
  );
  for (const member of foreign.flatMap((base) => extensionsOf(evaluator, base, name)))
    all.push({ ...member, context: { receiver }, distance: Infinity });
  return pickOverload(evaluator, all, given, isStatic);
}

export function pickOverload(evaluator: Evaluation, all: Overload[], given: Given, isStatic: boolean): Found {
  if (all.length === 0) return MISSING;
  const selected = preferring(select(all, given, evaluator), ({ entry }) => !!entry.static === isStatic);
  const shape = ({ entry }: Overload): string =>
    JSON.stringify([entry.kind, entry.arity, entry.labels, entry.parameters]);
  // Only copies of one definition may be told apart by where they stand.
  const areCopies = selected.length > 1 && new Set(selected.map(shape)).size === 1;
  const chosen = areCopies ? (choose(selected, given.count, given.from) as Overload[]) : selected;
  // An alias with a signature of its own has answered for its target.
  return oneOf(chosen.map((each) => evaluator.declared(each, each.context, each.entry.arity ? "value" : given)));
}

/** The overloads that a call may mean. */
function select(all: Overload[], given: Given, evaluator: Evaluation): Overload[] {
  const matcher = new Matcher(evaluator, given);
  const { overriding, from, count } = given;
  if (overriding) return all.filter((each) => matcher.takeTheSame(each, overriding)).slice(0, 1);
  const reachable = all.filter(({ entry, source }) => entry.visibleTo !== "file" || source.path === from.path);
  const fitting = reachable.filter(({ entry }) => fitsArity(entry, count) && placesOf(entry, given));
  if (fitting.length === 1 && fitting.some((each) => each.entry.mayBePolyfill && yieldsToMembers(each))) return [];
  const callable = preferring(fitting, ({ entry }) => !entry.kind || isFunction(entry) || isType(entry));
  // A lone candidate is only checked where an overload from outside the repository may stand beside it.
  if (callable.length < 2 && !callable[0]?.entry.attachedTo && !callable[0]?.hasForeignBase) return callable;

  let possible = callable.filter((each) => !matcher.fits(each).includes("no"));
  const [extension] = possible.filter(yieldsToMembers);
  const members = possible.filter((each) => !yieldsToMembers(each) && !each.entry.static === !extension?.entry.static);
  if (extension && members.some(({ entry }) => entry.owner !== undefined && entry.kind === "method")) {
    // A member that takes the arguments at all wins, however much better an extension would suit them.
    const surelyFits = (member: Overload): boolean =>
      matcher.fits(member).every((fit) => fit === "exact") ||
      possible.every((each) => !yieldsToMembers(each) || matcher.takeTheSame(member, each));
    if (!members.some(surelyFits)) return possible;
    possible = members;
  }
  const hides = (near: Overload, far: Overload): boolean =>
    near.distance < far.distance && !near.entry.static === !far.entry.static && matcher.takeTheSame(near, far);
  const unhidden = possible.filter((far) => !possible.some((near) => hides(near, far)));
  const best = unhidden.filter((each) => unhidden.every((other) => matcher.isAsGood(each, other)));
  // Of equals, the one that needs neither defaults nor a variadic parameter is taken.
  return best.length === 0 ? unhidden : preferring(best, ({ entry }) => entry.arity?.[1] === count);
}

export const yieldsToMembers = ({ entry, source }: Declared): boolean =>
  !!entry.attachedTo && !!source.language.overloads?.membersHideExtensions;

const isVariadic = ({ entry }: Declared): boolean => entry.arity?.[1] === -1;

function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.length > 1 && items.some(test) ? items.filter(test) : items;
}

/** The place of each argument's parameter, or undefined if the labels do not fit. */
function placesOf({ labels, kind }: Entry, given: Given): number[] | undefined {
  if (!labels || !given.labels) {
    const isUnlabelled = given.labels?.every((label) => label === "_" || label === "*") ?? true;
    const takesLabels = kind !== "field" && kind !== "variable" && kind !== "constant";
    return isUnlabelled || takesLabels ? Array.from({ length: given.count }, (_, place) => place) : undefined;
  }
  const match = ([label, ...rest]: string[], from: number): number[] | undefined => {
    for (let place = from; place < labels.length; place++) {
      const declared = labels[place] ?? "";
      const later = label === "*" || label === declared.replace("?", "") ? match(rest, place + 1) : undefined;
      if (later) return [place, ...later];
      if (!declared.endsWith("?")) return undefined;
    }
    return label === undefined ? [] : undefined;
  };
  return match(given.labels, 0);
}

class Matcher {
  private readonly known = new Map<Entry, Fit[]>();

  constructor(
    private readonly evaluator: Evaluation,
    private readonly given: Given,
  ) {}

  /** How each argument suits its parameter. */
  fits(overload: Overload): Fit[] {
    return this.known.getOrInsertComputed(overload.entry, () => {
      const { arity } = overload.entry;
      return (placesOf(overload.entry, this.given) ?? []).map((place, at): Fit => {
        if (!arity) return "maybe";
        const argument = this.evaluator.typeOf(this.given.argument(at));
        if (arity[1] >= 0 || place < arity[0]) return this.fit(argument, this.parameter(overload, place));
        if (overload.entry.parameters?.length !== arity[0] + 1) return "maybe";
        const rest = this.parameter(overload, arity[0]);
        const one = rest?.is === "foreign" ? this.fit(argument, rest.typeArguments[0]) : "maybe";
        const whole = this.given.count === arity[0] + 1 ? this.fit(argument, rest) : "no";
        return whole !== "no" || one === "no" ? whole : "maybe";
      });
    });
  }

  /** Whether each argument is exactly what the first asks for, wherever the two differ. */
  isAsGood(first: Overload, second: Overload): boolean {
    if (first === second) return true;
    // A variadic parameter is the last resort.
    if (isVariadic(first) && !isVariadic(second) && first.entry.arity?.[0] === this.given.count) return false;
    const [mine = [], theirs = []] = [first, second].map(({ entry }) => placesOf(entry, this.given));
    const written = ({ entry }: Overload, place = 0): string => JSON.stringify(entry.parameters?.[place]);
    const areEqual = (at: number): boolean =>
      (first.source === second.source && written(first, mine[at]) === written(second, theirs[at])) ||
      sameType(this.parameter(first, mine[at]), this.parameter(second, theirs[at])) === true;
    const sparesVariadic = (at: number): boolean => {
      const [wanted, argument] = [this.parameter(first, mine[at]), this.evaluator.typeOf(this.given.argument(at))];
      const takesAll = wanted?.is === "foreign" && wanted.name === this.given.from.language.overloads?.top;
      // An array may be passed as the variadic parameter itself.
      return takesAll && !(argument?.is === "foreign" && argument.typeArguments.length > 0);
    };
    const onlySecondIsVariadic = isVariadic(second) && !isVariadic(first);
    const suits = (fit: Fit, at: number): boolean =>
      fit === "exact" || areEqual(at) || (onlySecondIsVariadic && sparesVariadic(at));
    return !!first.entry.arity && this.fits(first).every(suits);
  }

  /** A parameter of unknown type counts as the same, since overrides are more common than such overloads. */
  takeTheSame(first: Declared & { context?: Context }, second: Declared & { context?: Context }): boolean {
    const shape = ({ entry }: Declared): string => `${entry.arity?.[1]} ${entry.labels}`.replaceAll("?", "");
    const differ = (_: unknown, place: number): boolean =>
      sameType(this.parameter(first, place), this.parameter(second, place)) === false;
    return shape(first) === shape(second) && !first.entry.parameters?.some(differ);
  }

  private parameter({ entry, source, context = {} }: Declared & { context?: Context }, place = 0): Value {
    return this.evaluator.typeOf(this.evaluator.evaluate(entry.parameters?.[place] ?? null, source, context, "value"));
  }

  private fit(argument: Value, parameter: Value): Fit {
    if (!argument || !parameter) return "maybe";
    if (sameType(argument, parameter)) return "exact";
    if (argument.is === "instance" && parameter.is === "instance") {
      const { types, hasUnknownBase } = this.evaluator.types.lineage(argument);
      // A conformance may be declared in any file.
      const isOpen =
        hasUnknownBase || (parameter.type.entry.kind === "interface" && parameter.type.source.language.attachedMembers);
      return isOpen || types.some(({ type }) => sameEntry(type, parameter.type)) ? "maybe" : "no";
    }
    const conversions = this.given.from.language.overloads?.conversions ?? {};
    const closed = (value: Known): string | undefined =>
      value.is === "foreign" && Object.hasOwn(conversions, value.name) ? value.name : undefined;
    const [from, to] = [closed(argument), closed(parameter)];
    if (from && from === to && argument.is === "foreign" && parameter.is === "foreign") {
      const [held, wanted] = [argument.typeArguments[0], parameter.typeArguments[0]];
      return held && wanted && closed(wanted) && sameType(held, wanted) === false ? "no" : "maybe";
    }
    if (from && to) return conversions[from]?.includes(to) ? "maybe" : "no";
    if (to) return argument.is === "instance" || argument.is === "lambda" ? "no" : "maybe";
    const needsObject =
      parameter.is === "lambda" || (parameter.is === "instance" && parameter.type.entry.kind === "class");
    return from && needsObject ? "no" : "maybe";
  }
}

/** Undefined when it cannot be told. */
function sameType(a: Value, b: Value): boolean | undefined {
  if (a?.is === "instance" && b?.is === "instance") return sameEntry(a.type, b.type);
  if (a?.is === "foreign" && b?.is === "foreign") {
    if (!a.name || !b.name) return undefined;
    if (a.name !== b.name) return false;
    if (a.typeArguments.length !== b.typeArguments.length) return undefined;
    const parts = a.typeArguments.map((each, place) => sameType(each, b.typeArguments[place]));
    return parts.includes(false) ? false : parts.includes(undefined) ? undefined : true;
  }
  const isTyped = (value: Value): boolean =>
    value?.is === "instance" || value?.is === "foreign" || value?.is === "lambda";
  return isTyped(a) && isTyped(b) && a?.is !== b?.is ? false : undefined;
}
