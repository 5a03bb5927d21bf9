// The definitions of a file that may be called without being named, so that no count of their callers is exact.
import { MODULE_VALUE, type Term } from "../../languages/core/terms";
import type { Entry, References } from "../../languages/facts";
import { entriesNamed } from "./entries";
import type { Evaluator } from "./evaluator";
import type { Source } from "./repository";
import { isType } from "./values";

/** The places of those that their owner or their module hands to code elsewhere. */
export function reachedUnnamed(source: Source, evaluator: Evaluator, { marksOverrides }: References): number[] {
  const { entries } = source.outline;
  const { declaresOverrides, findsSubclasses, hiddenNames } = source.language;
  // Whoever loads the module chooses their name, and a framework gives them none.
  const exported = ["default", MODULE_VALUE]
    .flatMap((name) => entriesNamed(source, name, () => true))
    .map(({ entry }) => (entry.kind ? entry.name : entry.value));
  const entryPoints = ["main", "Main"].flatMap((name) => entriesNamed(source, name, (entry) => !!entry.static));
  const mayHaveLibraryBase = (type: Term): boolean => {
    const instance = evaluator.evaluate(type && ["new", type], source, {}, "value");
    return instance?.is !== "instance" || evaluator.types.lineage(instance).hasUnknownBase;
  };
  const isReached = (entry: Entry, place: number): boolean => {
    if (evaluator.isOfAnotherBuild(entry)) return true;
    const owner = entries[entry.owner ?? -1];
    if (entry.kind === "class" && entryPoints.some((main) => main.entry.owner === place)) return true;
    // An exception is named wherever it is raised.
    if (entry.kind === "class" && findsSubclasses && !/(?:Error|Exception|Warning)$/.test(entry.name))
      return !!entry.bases && mayHaveLibraryBase(["entry", place]);
    if (entry.kind !== "method" && entry.kind !== "field") return !owner && exported.includes(entry.name);
    if (entry.bases || entry.visibleTo === "local") return true;
    if (!entry.attachedTo && owner && owner.kind !== "module") {
      // An object is passed on whole, and a contract is served by methods that are called by themselves.
      if (!isType(owner) || owner.kind === "interface" || owner.kind === "trait" || owner.kind === "type") return true;
    }
    if (entry.visibleTo === "file" || declaresOverrides) return false;
    if (hiddenNames?.test(entry.name)) return false;
    // The mark stands inside the type.
    if (marksOverrides && !entry.attachedTo) return false;
    // A base from a library calls the methods that it knows of.
    return mayHaveLibraryBase(entry.attachedTo?.type ?? (owner ? ["entry", entry.owner ?? -1] : null));
  };
  const mayBeCalled = ({ kind, isPrototype }: Entry): boolean => !!kind && !isPrototype;
  return entries.flatMap((entry, place) => (mayBeCalled(entry) && isReached(entry, place) ? place : []));
}
