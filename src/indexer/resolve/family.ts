// Which type each definition of a file adds to, where its place in the file does not say.
import type { Evaluator } from "./evaluator";
import type { DefinitionAt, Relation } from "./project";
import type { Source } from "./repository";
import { type Declared, isType } from "./values";

export function familyOf(source: Source, evaluator: Evaluator): Relation[] {
  const { entries } = source.outline;
  const partsOf = (type: Declared): DefinitionAt[] =>
    // A module that every file opens again is no unit that a memory could be about.
    (type.entry.kind === "module" ? [type] : evaluator.types.partsOf(type))
      .map(({ source, place }) => ({ path: source.path, definition: place }))
      .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path) || a.definition - b.definition);
  return entries.flatMap((entry, definition) => {
    if (!entry.kind || entry.isPrototype) return [];
    const to = (kind: Relation["kind"], [target]: DefinitionAt[]): Relation[] =>
      target ? [{ kind, definition, target }] : [];
    const own = isType(entry) ? partsOf({ source, place: definition, entry }) : [];
    const attached = entry.attachedTo && evaluator.evaluate(entry.attachedTo.type, source, {}, "type");
    const owner = entries[entry.owner ?? -1];
    const around = owner && !entry.attachedTo ? { source, place: entry.owner as number, entry: owner } : undefined;
    const type = attached?.is === "symbol" && !attached.entry.isPrototype ? attached : around;
    const { constructorName, constructorsBearTypeName } = source.language;
    const constructs =
      entry.kind === "method" && [constructorName, constructorsBearTypeName && type?.entry.name].includes(entry.name);
    return [
      ...(own.length > 1 ? to("partOf", own) : []),
      ...(type && entry.attachedTo ? to("memberOf", partsOf(type)) : []),
      ...(type && constructs ? to("constructs", [{ path: type.source.path, definition: type.place }]) : []),
    ];
  });
}
