// The definitions of a file that may be called without being named, so that no count of their callers is exact.
import { MODULE_VALUE } from "../../languages/core/terms";
import type { Entry, References } from "../../languages/facts";
import { entriesNamed } from "./entries";
import type { Evaluator } from "./evaluator";
import type { Source } from "./repository";
import { isType } from "./values";

/** The places of those that their owner or their module hands to code elsewhere. */
export function reachedUnnamed(source: Source, evaluator: Evaluator, { marksOverrides }: References): number[] {
  const { entries } = source.outline;
  // Whoever loads the module chooses their name, and a framework gives them none.
  const exported = ["default", MODULE_VALUE]
    .flatMap((name) => entriesNamed(source, name, () => true))
    .map(({ entry }) => (entry.kind ? entry.name : entry.value));
  const isReached = (entry: Entry): boolean => {
    if (evaluator.isOfAnotherBuild(entry)) return true;
    const owner = entries[entry.owner ?? -1];
    if (entry.kind !== "method" && entry.kind !== "field") return !owner && exported.includes(entry.name);
    if (entry.bases || entry.visibleTo === "local") return true;
    if (!entry.attachedTo && owner && owner.kind !== "module") {
      // An object is passed on whole, and a contract is served by methods that are called by themselves.
      if (!isType(owner) || owner.kind === "interface" || owner.kind === "trait" || owner.kind === "type") return true;
    }
    if (entry.visibleTo === "file" || source.language.declaresOverrides) return false;
    // The mark stands inside the type.
    if (marksOverrides && !entry.attachedTo) return false;
    const type = entry.attachedTo?.type ?? (owner ? (["entry", entry.owner ?? -1] as const) : null);
    const instance = evaluator.evaluate(type && ["new", type], source, {}, "value");
    // A base from a library calls the methods that it knows of.
    return instance?.is !== "instance" || evaluator.types.lineage(instance).hasUnknownBase;
  };
  const mayBeCalled = ({ kind, isPrototype }: Entry): boolean => !!kind && !isPrototype;
  return entries.flatMap((entry, place) => (mayBeCalled(entry) && isReached(entry) ? place : []));
}
