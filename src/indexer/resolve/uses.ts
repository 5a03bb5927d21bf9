// Resolves one file's uses, and keeps by name whatever may be one.
import { ANY_COUNT, type Term, UNSPELT, WHOLE_MODULE } from "../../languages/core/terms";
import type { References } from "../../languages/facts";
import { entriesNamed, isTopLevel } from "./entries";
import type { Evaluator } from "./evaluator";
import { namesKey } from "./keys";
import { mayBeInside } from "./outside";
import type { DefinitionAt, Edge, Project } from "./project";
import type { Source } from "./repository";
import type { Value } from "./values";

/** An edge for each pair of a line and the definition around it. */
export function edgesAt(sites: number[], name: string, target: DefinitionAt | undefined): Edge[] {
  const edges: Edge[] = [];
  for (let at = 0; at < sites.length; at += 2) {
    const [line = 0, caller = -1] = [sites[at], sites[at + 1]];
    edges.push({ caller: caller < 0 ? undefined : caller, line, name, target });
  }
  return edges;
}

/** As `visit_` does, in a string to which the rest of a method's name is added. */
const startsName = (word: string): boolean => word.endsWith("_") && /^_?[a-z]\w*[a-z]_$/.test(word);

export function possibleUses(project: Project, name: string, sites: number[]): Edge[] {
  return startsName(name) || project.recordsUsesOf(name) ? edgesAt(sites, name, undefined) : [];
}

export function resolveUses(evaluator: Evaluator, source: Source, { uses, renamed = [] }: References): Edge[] {
  const { repository } = evaluator;
  const { project } = repository;
  const aliases = new Set([UNSPELT, "default", ...renamed.map(([, , , alias]) => alias)]);
  const direct = uses.flatMap(([name, term, ...sites]) => {
    if (term === null) return possibleUses(project, name, sites);
    if (name === WHOLE_MODULE)
      return namesOfModule(evaluator, source, term).flatMap((each) => edgesAt(sites, each, undefined));
    const isAlias = aliases.has(name) || isImported(source, name, term);
    if (!isAlias && !project.recordsUsesOf(name)) return [];
    const value = evaluateUse(evaluator, source, term);
    const used = value?.is === "symbol" ? value : value?.is === "instance" && term[0] === "new" ? value.type : null;
    if (!used || used.entry.isPrototype)
      return used || mayBeInside(value, term, source, repository) ? possibleUses(project, name, sites) : [];
    const target = { path: used.source.path, definition: used.place };
    return isAlias || used.entry.name === name ? edgesAt(sites, used.entry.name, target) : [];
  });
  // The other name of an import that leads nowhere would hide its calls.
  const hidden = renamed.flatMap(([name, term, line, alias]) => {
    // One of two imports of a name, as in Python's `try`, leads to no single definition either.
    const isLost =
      project.recordsUsesOf(name) &&
      (entriesNamed(source, alias, (entry) => isTopLevel(entry) && !entry.visibleTo).length > 1 ||
        mayBeInside(evaluateUse(evaluator, source, term), term, source, repository));
    return isLost ? edgesAt([line, -1], name, undefined) : [];
  });
  return [...direct, ...hidden];
}

function evaluateUse(evaluator: Evaluator, source: Source, term: Term): Value {
  if (Array.isArray(term) && term[0] === "fn") return evaluator.evaluate(term[1], source, {}, ANY_COUNT);
  const value = evaluator.evaluate(term, source, {}, "value");
  return value?.is === "module" ? (evaluator.moduleValue(value) ?? value) : value;
}

/** Those that it defines itself. What it only passes on is most often a library's whole interface. */
function namesOfModule(evaluator: Evaluator, source: Source, term: Term): string[] {
  const module = evaluator.evaluate(term, source, {}, "value");
  if (module?.is !== "module") return [];
  evaluator.repository.dependencies.add(namesKey(module.path));
  const entries = module.source?.outline.entries ?? [];
  return entries
    .filter((entry) => entry.kind && isTopLevel(entry) && entry.visibleTo !== "file")
    .map(({ name }) => name);
}

/** What an import brings in, or what an imported module has, may have another name where it is defined. */
function isImported(source: Source, name: string, term: Term): boolean {
  const isModule = (owner: Term | undefined): boolean => owner?.[0] === "import";
  if (term?.[0] === ".")
    return typeof term[1] === "string"
      ? entriesNamed(source, term[1], ({ value }) => isModule(value)).length > 0
      : isModule(term[1]);
  const isBare = term === name || (term?.[0] === "new" && term[1] === name);
  return isBare && entriesNamed(source, name, ({ kind }) => !kind).length > 0;
}
