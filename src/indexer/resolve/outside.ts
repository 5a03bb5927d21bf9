// Whether a name that resolution did not lead to a definition may mean one all the same.
import type { Term } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { entriesNamed } from "./entries";
import { topKey } from "./keys";
import type { Repository, Source } from "./repository";
import type { Value } from "./values";

/** Stands for the module at the start of a path. */
const A_MODULE = "";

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
