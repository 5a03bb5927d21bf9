// Types from outside the repository, in languages where their names matter: overloads ask for them, and code extends them.

import { ANY_OWNER } from "../../languages/core/terms";
import { entriesNamed } from "./entries";
import type { Evaluation } from "./evaluation";
import { memberKey, topKey } from "./keys";
import type { Repository, Source } from "./repository";
import type { Declared, Foreign, Value } from "./values";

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
export function extensionsOf(evaluator: Evaluation, type: Foreign, name: string): Declared[] {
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
