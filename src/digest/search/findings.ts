// What searches bring to a digest: the code that they name or land in, then matching symbols or else lexical hits.
import type { Bindings } from "../../read-model/bindings";
import type { Contact } from "../../read-model/contact";
import type { Index } from "../../read-model/index";
import { MAX_NAMES, readBranches } from "../../search/pattern";
import type { Search } from "../../search/search";
import type { SymbolRow } from "../../store/symbols";
import { oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import type { Item } from "../event";
import type { Finder, Findings } from "../findings";
import type { Group, Listed } from "../layout";
import { clonesNamed, scopeOf } from "../scope";
import { memoriesByText } from "./by-text";
import { landingsOf } from "./landing";
import { lexicalHits } from "./lexical";
import { nearestNames } from "./nearest";
import { type ScopedBranch, ScopedSearch } from "./scoped-search";
import { type SymbolLines, symbolKey, symbolLines } from "./symbol-lines";
import { type Match, matchName } from "./symbols";

const TOP_NAMESAKES = 3;
const MAX_RECALLED_NAMESAKES = 12;
const MAX_RECALLED_BRANCHES = 16;

/** Text says why there is nothing to look for. */
export function searchFinder(workspace: Workspace, searches: Search[]): Finder | string {
  const { root, config } = workspace;
  const scoped = searches.flatMap((search) => {
    const scope = scopeOf(root, search);
    return scope ? new ScopedSearch(workspace, search, scope, readBranches(search, config.hook.splitPatterns)) : [];
  });
  const kept = scoped.flatMap(({ scope }) => scope.paths).length;
  const hasLeftOut = kept < searches.reduce((sum, { paths }) => sum + (paths.length || 1), 0);
  const leftOut = [...new Set(hasLeftOut ? searches.flatMap((search) => clonesNamed(root, search)) : [])].map(
    noteOnClone,
  );
  if (scoped.length + leftOut.length === 0) return `the search lies outside ${root}`;
  const branches = scoped.flatMap((search) => search.branches.map((branch) => ({ ...branch, search })));
  return (index, bindings): Findings => {
    const matches = matchNames(index, branches);
    const some = branches.slice(0, MAX_RECALLED_BRANCHES);
    return {
      contacts: bindings ? contactsOf(index, bindings, scoped, some, matches) : [],
      byText: () => (bindings ? some.flatMap((branch) => memoriesByText(bindings, branch)) : []),
      groups: groupsOf(index, matches, scoped),
      items: [
        ...leftOut,
        ...(config.hook.nearestNames ? nearestNames(index, branches, matches) : []),
        ...(config.hook.lexicalHits && matches.length === 0 ? lexicalHits(index, scoped) : []),
      ],
      ifSilent:
        matches.length > 0
          ? "the matching code has changed since it was indexed"
          : "no memory, symbol or indexed text matches inside the searched paths",
    };
  };
}

/** Silence would read as "no memory, and no definition, in there". */
function noteOnClone(path: string): Item {
  const text = oneLine(`- ${path} is a git checkout of its own, so its symbols and calls are not indexed.`);
  return { key: `clone of ${path}`, lane: "index", text };
}

function contactsOf(
  index: Index,
  bindings: Bindings,
  searches: ScopedSearch[],
  branches: ScopedBranch[],
  matches: Match[],
): Contact[] {
  const named: Omit<Contact, "how">[] = [
    { symbols: matches.flatMap((match) => match.symbols.slice(0, MAX_RECALLED_NAMESAKES)) },
    ...branches.map(({ literals }) => ({ text: literals.join(" ") })),
    ...searches.flatMap(({ scope: { paths, files } }) =>
      paths.map((path) => ({ path, isDirectory: !files.includes(path) })),
    ),
  ];
  return [...named.map((contact): Contact => ({ ...contact, how: "named" })), ...landingsOf(index, bindings, searches)];
}

/** Names that were only part of a longer fragment come last. */
function matchNames({ code }: Index, branches: ScopedBranch[]): Match[] {
  const names = branches
    .flatMap((branch) =>
      branch.names.map((name) => ({
        name: { ...name, ignoreCase: branch.ignoreCase },
        scope: branch.search.scope,
        branch,
      })),
    )
    .sort((a, b) => Number(a.name.origin === "fragment") - Number(b.name.origin === "fragment"));
  const company = new Set(names.map(({ name }) => name.name));
  return names
    .filter(
      ({ name, scope }, at) =>
        at === names.findIndex((other) => other.scope === scope && other.name.text === name.text),
    )
    .slice(0, MAX_NAMES)
    .flatMap(({ name, scope, branch }) => {
      const match = matchName(code, name, scope, company);
      const symbols = match?.symbols.filter(
        (symbol) => symbol.name === name.name || couldMatch(branch, name.name, symbol.name),
      );
      return match && symbols?.length ? { ...match, symbols } : [];
    });
}

/** Whether a branch would still match with another name in place of the one in it: `save\(` cannot match `save!(`. */
function couldMatch({ literals, search }: ScopedBranch, name: string, other: string): boolean {
  const samples = ["", " "].map((gap) => literals.join(gap)).filter((sample) => search.matcher?.(sample));
  return samples.length === 0 || samples.some((sample) => search.matcher?.(sample.replaceAll(name, () => other)));
}

/** Each name's best definitions as they stand on disk. One that two names share is listed under the first. */
function groupsOf(index: Index, matches: Match[], searches: ScopedSearch[]): Group[] {
  const listed = new Set<number>();
  const lazily = (symbol: SymbolRow): Listed => {
    let lines: SymbolLines | undefined;
    return { key: symbolKey(symbol), describe: () => (lines ??= symbolLines(index, symbol, searches)) };
  };
  return matches.map(({ name, symbols, isCut }) => ({
    symbols: symbols
      .slice(0, TOP_NAMESAKES)
      .filter(({ id }) => !listed.has(id) && listed.add(id))
      .flatMap((symbol) => index.disk.locate(symbol) ?? [])
      .map(lazily),
    total: (shown) =>
      shown < symbols.length
        ? oneLine(`${shown} of ${symbols.length}${isCut ? "+" : ""} definitions of ${name.name}`)
        : undefined,
  }));
}
