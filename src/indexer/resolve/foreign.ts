// Types from outside the repository, in languages where their names matter: overloads ask for them, and code extends them.
import type { Evaluator } from "./evaluator";
import { ANY_OWNER, memberKey, topKey } from "./keys";
import { entriesNamed } from "./names";
import type { Repository, Source } from "./repository";
import type { Declared, Foreign, Value, Want } from "./values";

/** What a name stands for that the repository does not define. Only types are written with a capital. */
export function foreignNamed(name: string, from: Source): Value {
  return /^[A-Z]/.test(name) ? { is: "foreign", name, typeArguments: [], from } : undefined;
}

/** Whether any package has this name. */
export function isDefined(repository: Repository, name: string, from: Source): boolean {
  repository.dependencies.add(topKey(from.path, name));
  return repository.defining(name, from.language).length > 0;
}

/** Whether the repository adds a function of this name to any type. */
export function isExtension(repository: Repository, name: string, from: Source): boolean {
  repository.dependencies.add(memberKey(ANY_OWNER, name));
  return repository.defining(name, from.language, ANY_OWNER).length > 0;
}

/** The members of this name that the repository adds to the type. */
export function extensionsOf(evaluator: Evaluator, type: Foreign, name: string): Declared[] {
  const { repository } = evaluator;
  if (!type.name) return [];
  repository.dependencies.add(memberKey(type.name, name));
  return repository.defining(name, type.from.language, type.name).flatMap((home) =>
    entriesNamed(home, name, ({ attachedTo, mayBePolyfill }) => {
      if (mayBePolyfill || attachedTo?.name !== type.name) return false;
      return evaluator.evaluate(attachedTo.type, home, {}, "type")?.is !== "symbol";
    }),
  );
}

/** What indexing gives. Iterating gives the same, except that a map yields pairs. */
export function elementOf({ name, typeArguments, from }: Foreign, isIndexed: boolean): Value {
  const { lists, maps } = from.language.overloads ?? {};
  return name === "" || lists?.test(name)
    ? typeArguments[0]
    : isIndexed && maps?.test(name)
      ? typeArguments[1]
      : undefined;
}

/** A method or property of a list or a map, as `Language.holders` describes it. */
export function collectionMember(owner: Foreign, name: string, want: Want): Value {
  const { element = [], same = [], visit = [] } = owner.from.language.holders ?? {};
  const held = elementOf(owner, true);
  if (!held) return undefined;
  const isList = elementOf(owner, false) !== undefined;
  // A filtered array may be a list, so the result has no name that an overload or an extension would match.
  const derived: Foreign = { ...owner, name: "", typeArguments: [held] };
  const givesSame = isList ? same.includes(name) : /^values$/i.test(name);
  const gives = element.includes(name) ? held : givesSame ? derived : undefined;
  const visits = isList && visit.includes(name);
  if (want === "value" || (!gives && !visits)) return gives;
  const visitor: Value = { is: "lambda", returns: () => undefined, parameter: (at) => (at === 0 ? held : undefined) };
  return { is: "lambda", returns: () => gives, parameter: (at) => (visits && at <= 0 ? visitor : undefined) };
}
