// Which of several namesakes a use means.
import type { Entry } from "../../languages/facts";
import type { Source } from "./repository";
import { type Declared, isFunction, isType, type Want } from "./values";

export function fitsArity({ arity }: Entry, want: Want): boolean {
  return typeof want !== "number" || want < 0 || !arity || (want >= arity[0] && (arity[1] < 0 || want <= arity[1]));
}

/** A lower rank suits the use better. Aliases may stand for anything. */
function rank(entry: Entry, want: Want): number {
  if (!entry.kind) return 1;
  if (want === "type") return isType(entry) ? 0 : entry.kind === "module" ? 2 : 3;
  if (entry.kind === "interface" || entry.kind === "type" || entry.kind === "module") return 2;
  if (want === "value") return isFunction(entry) ? 0.5 : 0;
  return isFunction(entry) || isType(entry) ? 0 : 0.5;
}

/** The candidates that suit best. More than one is left when nothing tells them apart. */
export function choose(candidates: Declared[], want: Want, from: Source): Declared[] {
  if (candidates.length < 2) return candidates;
  const criteria: ((candidate: Declared) => number)[] = [
    ({ entry }) => rank(entry, want),
    ({ entry }) => Number(!fitsArity(entry, want)),
    ({ entry }) => Number(entry.declaredOnly ?? false),
    // An overload is no better for being near, nor is what a header may define anew or in its place.
    ({ source, entry }) => {
      const mayBeReplaced = source.language.includes && (entry.kind === "macro" || entry.condition);
      return Number(source.path !== from.path || !!entry.arity || !!mayBeReplaced);
    },
    ({ source }) => Number(!from.outline.dormant && source.outline.dormant === true),
  ];
  let best = candidates;
  for (const criterion of criteria) {
    const least = best.reduce((lowest, candidate) => Math.min(lowest, criterion(candidate)), Infinity);
    best = best.filter((candidate) => criterion(candidate) === least);
  }
  // The parts of one type or namespace, or a property's getter and setter.
  const [first] = best;
  const isOneThing = ({ entry, source }: Declared): boolean =>
    entry.kind === "module" ||
    (isType(entry) &&
      (source === first?.source || source.language.openNamespaces === true) &&
      (!source.language.overloads || entry.typeParameters?.length === first?.entry.typeParameters?.length)) ||
    (source === first?.source && first.entry.value !== undefined && entry.kind === "method");
  return first && best.every(isOneThing) ? [first] : best;
}
