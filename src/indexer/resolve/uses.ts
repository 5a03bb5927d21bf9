// Resolves one file's uses, and keeps by name whatever may be one.
import { ANY_COUNT, MODULE_VALUE, type Term } from "../../languages/core/terms";
import type { Entry, References } from "../../languages/facts";
import { entriesNamed } from "./entries";
import type { Evaluator } from "./evaluator";
import { topKey } from "./keys";
import type { Edge, Project, Target } from "./project";
import type { Repository, Source } from "./repository";
import type { Value } from "./values";

/** An edge for each pair of a line and the definition around it. */
export function edgesAt(sites: number[], name: string, target: Target | undefined): Edge[] {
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
  const aliases = new Set([MODULE_VALUE, ...renamed.map(([, , , alias]) => alias)]);
  const direct = uses.flatMap(([name, term, ...sites]) => {
    if (term === null) return possibleUses(project, name, sites);
    const isAlias = aliases.has(name) || isAliasOfModule(source, name);
    if (!isAlias && !project.recordsUsesOf(name)) return [];
    const value = evaluateUse(evaluator, source, term);
    const used = value?.is === "symbol" ? value : value?.is === "instance" && term[0] === "new" ? value.type : null;
    if (!used || used.entry.isPrototype)
      return used || mayBeInside(value, term, source, repository) ? possibleUses(project, name, sites) : [];
    const target = { path: used.source.path, definition: used.place };
    return isAlias || used.entry.name === name ? edgesAt(sites, used.entry.name, target) : [];
  });
  // The other name of an import that leads nowhere would hide its calls.
  const hidden = renamed.flatMap(([name, term, line]) => {
    const isLost =
      project.recordsUsesOf(name) && mayBeInside(evaluateUse(evaluator, source, term), term, source, repository);
    return isLost ? edgesAt([line, -1], name, undefined) : [];
  });
  return [...direct, ...hidden];
}

function evaluateUse(evaluator: Evaluator, source: Source, term: Term): Value {
  if (Array.isArray(term) && term[0] === "fn") return evaluator.evaluate(term[1], source, {}, ANY_COUNT);
  const value = evaluator.evaluate(term, source, {}, "value");
  return value?.is === "module" ? (evaluator.moduleValue(value) ?? value) : value;
}

/** A module that stands for one function has whatever name its importer gives it. */
function isAliasOfModule(source: Source, name: string): boolean {
  return entriesNamed(source, name, ({ kind, value }) => !kind && value?.[0] === "import").length > 0;
}

/** A name that seems to come from outside may come through an import alias or a global that nobody told us of. */
export function mayBeInside(value: Value, term: Term, source: Source, repository: Repository): boolean {
  if (value?.is === "either")
    return value.options.some((option) => option.is === "symbol" || mayBeInside(option, term, source, repository));
  if (value === undefined) return true;
  // Where packages are declared, no name comes by a way that we do not know.
  if (source.language.overloads || (value.is !== "outside" && value.is !== "package")) return false;
  const path = pathOf(term, source);
  if (!path) return false;
  // A module can be called anything, but `list` and `os.environ.get` are ours only if a `list` or an `environ` is.
  if (value.is === "package" || (path[0] === A_MODULE && path.length < 3)) return true;
  const owner = path.at(-2) ?? path[0] ?? "";
  const isModule = (extension: string): boolean => repository.files.named(owner + extension).length > 0;
  return isAtTopLevel(owner, repository) || (path.length > 1 && source.language.extensions.some(isModule));
}

function isAtTopLevel(name: string, repository: Repository): boolean {
  // Such a name is told apart by its file, so no key would report a change.
  if (name === "default") return true;
  repository.dependencies.add(topKey("", name));
  return repository.project.filesDefining(name).some((path) => {
    const home = repository.source(path);
    const isOutermost = ({ owner = -1, attachedTo }: Entry): boolean =>
      !attachedTo && (home?.outline.entries[owner]?.kind ?? "module") === "module";
    return (
      home && entriesNamed(home, name, (entry) => !!entry.kind && !entry.isPrototype && isOutermost(entry)).length > 0
    );
  });
}

const A_MODULE = "";

/** The names in `a.b.c`, with the first followed to its import if a `source` is given. Undefined for any other term. */
function pathOf(term: Term, source?: Source): string[] | undefined {
  if (term === null) return undefined;
  if (typeof term === "string")
    return pathOf((source && entriesNamed(source, term, ({ kind }) => !kind)[0]?.entry.value) ?? null) ?? [term];
  if (term[0] === "import") return [A_MODULE];
  if (term[0] === "in") return pathOf(term[3], source);
  if (term[0] === ".") return pathOf(term[1], source)?.concat(term[2]);
  return term[0] === "new" || term[0] === "fn" ? pathOf(term[1], source) : undefined;
}
