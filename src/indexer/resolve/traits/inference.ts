// What type variables stand for, found by laying a written type over a known one.
import { fieldOf, type Term } from "../../../languages/core/terms";
import type { Evaluation } from "../evaluation";
import type { Source } from "../repository";
import { type Context, type Foreign, type Instance, sameEntry, type Value } from "../values";

export type Bindings = Map<string, Value>;

/** A type that is known by its name, as opposed to a tuple or a function. */
export const isNamed = (value: Value): value is Instance | Foreign =>
  value?.is === "instance" || value?.is === "foreign";

/** A trait as a type stands for some type that implements it. */
export const isBound = (value: Value): value is Instance =>
  value?.is === "instance" && value.type.entry.kind === "trait";

export const withoutReference = (value: Value): Value =>
  isNamed(value) && value.reference ? { ...value, reference: undefined } : value;

export interface TypeQuestions extends Evaluation {
  associatedType(type: Value, name: string): Value;
  resultOf(callee: Value): Value;
}

/** Binds the variables of a written type. False if the two are known to differ. */
export function match(types: TypeQuestions, written: Term, source: Source, value: Value, bindings: Bindings): boolean {
  if (!value || !written || typeof written === "string") return true;
  const matchAll = (terms: readonly unknown[], values: Value[]): boolean =>
    terms.every((term, place) => match(types, term as Term, source, values[place], bindings));
  switch (written[0]) {
    case "var":
      if (!bindings.get(written[1])) bindings.set(written[1], value);
      return true;
    case "&":
      return match(types, written[1], source, withoutReference(value), bindings);
    case "tuple":
      return value.is === "tuple" ? matchAll(written.slice(1), value.items) : !isNamed(value) || isBound(value);
    case "builtin":
      if (value.is === "foreign" && value.name === written[1]) return matchAll(written.slice(2), value.typeArguments);
      return !isNamed(value) || isBound(value);
    case "new": {
      const type = types.evaluate(["new", written[1]], source, {}, "value");
      if (!isNamed(type) || !isNamed(value)) return true;
      return isSameType(type, value) ? matchAll(written.slice(2), value.typeArguments) : isBound(value);
    }
    default:
      return true;
  }
}

export function isSameType(a: Value, b: Value): boolean {
  if (a?.is === "instance" && b?.is === "instance") return sameEntry(a.type, b.type);
  return a?.is === "foreign" && b?.is === "foreign" && a.name === b.name;
}

/** Also binds what only a bound mentions: the `R` of `F: Fn() -> R`, and the `T` of `I: Iterator<Item = T>`. */
function matchArgument(types: TypeQuestions, written: Term, source: Source, value: Value, bindings: Bindings): void {
  if (!value || !written || typeof written === "string") return;
  const inner = (term: unknown, part: Value): void => matchArgument(types, term as Term, source, part, bindings);
  match(types, written, source, value, bindings);
  const last = written.at(-1) as Term;
  if (written[0] === "var") inner(written[2], value);
  else if (written[0] === "&") inner(written[1], value);
  else if (written[0] === "|") for (const bound of written.slice(1)) inner(bound, value);
  else if (written[0] === "fn") inner(written[1], types.resultOf(value));
  else if (Array.isArray(last) && last[0] === "record") {
    for (let at = 1; at < last.length; at += 2) inner(fieldOf(last, last[at]), types.associatedType(value, last[at]));
  }
}

const mentions = (term: unknown, variable: string): boolean =>
  Array.isArray(term) && ((term[0] === "var" && term[1] === variable) || term.some((part) => mentions(part, variable)));

/** The context of one call. An argument is only evaluated if the result needs a variable that it may tell. */
export function withArguments(
  types: TypeQuestions,
  callee: { parameters: Term[] | undefined; source: Source; context: Context },
  argument: (place: number) => Value,
): Context {
  const { parameters, source, context } = callee;
  if (!parameters) return context;
  const bindings: Bindings = new Map();
  const infer = (variable: string): Value => {
    for (const [place, parameter] of parameters.entries()) {
      if (!bindings.get(variable) && mentions(parameter, variable))
        matchArgument(types, parameter, source, argument(place), bindings);
    }
    return bindings.get(variable);
  };
  return { typeArguments: context.typeArguments, infer };
}
