// What lists, maps, tuples and the like hold, and their methods as `Language.holders` describes them.
import { type Foreign, type Found, type Known, MISSING, oneOf, type Value, type Want } from "./values";

/** What iterating or unwrapping gives. A foreign map yields pairs, which are unknown. */
export function elementOf(value: Known): Value {
  if (value.is === "tuple") return oneOf(value.items);
  if (value.is === "foreign") return isList(value) ? value.typeArguments[0] : undefined;
  return value.is === "holder" ? value.element : undefined;
}

/** What indexing gives. */
export function itemOf(value: Known, place: number): Value {
  if (value.is === "tuple") return value.items[place];
  const isMap = value.is === "foreign" && !isList(value) && value.from.language.overloads?.maps.test(value.name);
  return isMap ? value.typeArguments[1] : elementOf(value);
}

function isList({ name, from }: Foreign): boolean {
  return name === "" || from.language.overloads?.lists.test(name) === true;
}

export function holderMethod(holder: Extract<Known, { is: "holder" }>, name: string): Found {
  const { element = [], same = [], visit = [] } = holder.from.language.holders ?? {};
  if (![element, same, visit].some((names) => names.includes(name))) return MISSING;
  return {
    is: "lambda",
    returns: () => (element.includes(name) ? holder.element : same.includes(name) ? holder : undefined),
    parameter: (place) => (place === 0 && visit.includes(name) ? visitorOf(holder.element) : undefined),
  };
}

/** A method or property of a foreign list or map. */
export function collectionMember(owner: Foreign, name: string, want: Want): Value {
  const { element = [], same = [], visit = [] } = owner.from.language.holders ?? {};
  const held = itemOf(owner, 0);
  if (!held) return undefined;
  // A filtered array may be a list, so the result has no name that an overload or an extension would match.
  const derived: Foreign = { ...owner, name: "", typeArguments: [held] };
  const givesSame = isList(owner) ? same.includes(name) : /^values$/i.test(name);
  const gives = element.includes(name) ? held : givesSame ? derived : undefined;
  const visits = isList(owner) && visit.includes(name);
  if (want === "value" || (!gives && !visits)) return gives;
  return { is: "lambda", returns: () => gives, parameter: (at) => (visits && at <= 0 ? visitorOf(held) : undefined) };
}

/** A lambda that is passed each element. */
function visitorOf(element: Value): Value {
  return { is: "lambda", returns: () => undefined, parameter: (place) => (place === 0 ? element : undefined) };
}
