// Resolves one file's calls, uses and inheritance against the rest of the repository.
import type { References } from "../../languages/facts";
import { fitsArity } from "./choose";
import { Evaluator } from "./evaluator";
import { familyOf } from "./family";
import { reachedUnnamed } from "./implicit";
import { mayBeInside } from "./outside";
import type { DefinitionAt, Edge, Project, Relation, Resolution } from "./project";
import { Repository, type Source } from "./repository";
import { TraitEvaluator } from "./traits/evaluator";
import type { Unit } from "./unit";
import { byCondition } from "./unit-build";
import { edgesAt, possibleUses, resolveUses } from "./uses";
import { type Declared, type Instance, isType, type SymbolValue, type Value } from "./values";

export { changedKeys, withIncluders } from "./keys";

const targetOf = ({ source, place }: Declared): DefinitionAt => ({ path: source.path, definition: place });
const isSymbol = (value: Value): value is SymbolValue => value?.is === "symbol" && !value.entry.isPrototype;

export function resolveFile(project: Project, path: string, references: References): Resolution {
  const repository = new Repository(project);
  const source = repository.source(path);
  if (!source) {
    const uses = references.uses.flatMap(([name, , ...sites]) => possibleUses(project, name, sites));
    return { calls: [], uses, relations: [], implicit: [], dependencies: [] };
  }
  const { traits } = source.language;
  const evaluator = traits
    ? new TraitEvaluator(repository, source, traits, references.shared ?? [])
    : new Evaluator(repository, source);
  const { calls, uses } = evaluator.unit
    ? edgesByBuild(references, source, repository, evaluator.unit)
    : edgesOf(references, source, evaluator);
  const relations = [...relationsOf(source, evaluator), ...familyOf(source, evaluator)];
  const overriding = relations.flatMap(({ kind, definition }) => (kind === "overrides" ? definition : []));
  const implicit = [...(references.implicit ?? []), ...overriding, ...reachedUnnamed(source, evaluator, references)];
  return {
    calls: calls.sort((a, b) => a.line - b.line),
    uses,
    relations,
    implicit,
    dependencies: [...repository.dependencies],
  };
}

type CallsAndUses = Pick<Resolution, "calls" | "uses">;

function edgesByBuild(references: References, source: Source, repository: Repository, unit: Unit): CallsAndUses {
  const parts = byCondition(references).map(([condition, part]) => {
    const { namesWithRivals } = unit.assume(condition);
    // An evaluator remembers its answers, which hold for one build only.
    const edges = edgesOf(part, source, new Evaluator(repository, source, unit));
    if (namesWithRivals.size > 0)
      for (const edge of [...edges.calls, ...edges.uses]) if (namesWithRivals.has(edge.name)) edge.hasRivals = true;
    return edges;
  });
  unit.assume(undefined);
  return { calls: parts.flatMap(({ calls }) => calls), uses: parts.flatMap(({ uses }) => uses) };
}

function edgesOf(references: References, source: Source, evaluator: Evaluator): CallsAndUses {
  const { repository } = evaluator;
  const calls: Edge[] = [];
  const uses = resolveUses(evaluator, source, references);
  for (const [name, term, argumentCount, ...sites] of references.calls) {
    const value = evaluator.evaluate(term, source, {}, argumentCount);
    const callee = value?.is === "module" ? evaluator.moduleValue(value) : value;
    if (isElsewhere(callee)) {
      if (mayBeInside(callee, term, source, repository)) uses.push(...possibleUses(repository.project, name, sites));
      continue;
    }
    const resolved = isSymbol(callee) && fitsArity(callee.entry, argumentCount) ? callee : undefined;
    const target = resolved && targetOf(resolved);
    for (const edge of edgesAt(sites, resolved?.entry.name ?? name, target)) calls.push(edge);
  }
  return { calls, uses };
}

/** Whether a callee is known to be no definition of the repository. */
function isElsewhere(callee: Value): boolean {
  if (callee?.is === "either") return callee.options.every(isElsewhere);
  return callee !== undefined && callee.is !== "symbol" && callee.is !== "package" && callee.is !== "foreign";
}

function relationsOf(source: Source, evaluator: Evaluator): Relation[] {
  const relations: Relation[] = [];
  const { entries } = source.outline;
  const instanceAt = (place: number): Value => evaluator.evaluate(["new", ["entry", place]], source, {}, "value");
  entries.forEach((entry, definition) => {
    if (entry.isPrototype) return;
    if (isType(entry)) {
      const own: Instance = { is: "instance", type: { source, place: definition, entry }, typeArguments: [] };
      for (const base of evaluator.types.bases(own)) {
        if (base?.is === "instance" && !base.type.entry.isPrototype)
          relations.push({ kind: "extends", definition, target: targetOf(base.type) });
      }
    } else if (entry.kind === "method") {
      const owner = entry.attachedTo
        ? evaluator.evaluate(entry.bases?.[0] ?? ["super", ["new", entry.attachedTo.type]], source, {}, "value")
        : instanceAt(entry.owner ?? -1);
      if (owner?.is !== "instance") return;
      const above: Instance = entry.attachedTo ? owner : { ...owner, inheritedOnly: true };
      const count = entry.arity?.[0] ?? -1;
      const overriding = { source, place: definition, entry };
      if ((source.language.overloads || source.language.reaches) && entry.static) return;
      const want = source.language.overloads ? { count, argument: () => undefined, from: source, overriding } : count;
      const overridden = evaluator.member(above, entry.name, want);
      if (isSymbol(overridden)) relations.push({ kind: "overrides", definition, target: targetOf(overridden) });
    }
  });
  return relations;
}
