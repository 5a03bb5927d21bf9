// Macros, types with modules, and values do not hide each other, and macros have rules of their own for being in scope.
import type { Term } from "../../../languages/core/terms";
import { entriesNamed } from "../entries";
import type { Evaluation } from "../evaluation";
import { topKey } from "../keys";
import type { Source } from "../repository";
import { type Declared, type Known, MISSING, type Value, type Want } from "../values";

export const isNamespace = (value: Known): boolean =>
  value.is === "module" || (value.is === "symbol" && value.entry.kind === "module");

/** An import of anything but a module may stand for any of the three. */
export function isInNamespace({ entry }: Declared, want: Want): boolean {
  const isModule = entry.kind === "module" || (!entry.kind && entry.value?.[0] === "import");
  if (!entry.kind && !isModule) return true;
  if (want === "macro" || entry.kind === "macro") return want === entry.kind;
  if (want === "type") return entry.kind !== "function" && entry.kind !== "method";
  return want === "value" || !isModule;
}

/** One that no import names is in scope by standing earlier in its crate, or by being exported at the crate's root. */
export function macroAt(evaluator: Evaluation, path: Term, from: Source): Value {
  const found = evaluator.evaluate(path, from, {}, "macro");
  if (found?.is === "symbol") return found.entry.kind === "macro" ? found : undefined;
  const name = typeof path === "string" ? path : path?.[0] === "." || path?.[0] === "in" ? path[2] : "";
  const isImported = path?.[0] === "." || entriesNamed(from, name, ({ kind }) => !kind).length > 0;
  if (found?.is === "outside" && isImported) return found;

  const { repository } = evaluator;
  repository.dependencies.add(topKey(from.path, name));
  const homes = repository.defining(name, from.language);
  const namesakes = homes.flatMap((home) => entriesNamed(home, name, ({ kind }) => kind === "macro"));
  if (namesakes.length === 0) return found;
  const crateOf = (source: Source): string => JSON.stringify(repository.locate("crate", source));
  const near = namesakes.filter(({ source }) => crateOf(source) === crateOf(from));
  const picked = evaluator.names.pick(near, "macro", {});
  return picked === MISSING ? undefined : picked;
}
