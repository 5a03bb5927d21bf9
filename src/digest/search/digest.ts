// A search's digest: memories, then matching symbols or else lexical hits.
import { type Index, readIndex } from "../../read-model/index";
import { MAX_NAMES, readBranches } from "../../search/pattern";
import type { Branch } from "../../search/search";
import type { SymbolRow } from "../../store/symbols";
import { oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { type Digest, type HasSeen, type SearchEvent, silence } from "../event";
import { withBindings } from "../memory-lines";
import { type Group, type Listed, layOut } from "./layout";
import { lexicalHits } from "./lexical";
import { searchMemories } from "./memories";
import { type Scope, scopeOf } from "./scope";
import { searchesOf } from "./searches";
import { type SymbolLines, symbolKey, symbolLines } from "./symbol-lines";
import { type Match, matchName } from "./symbols";

const TOP_NAMESAKES = 3;

type ScopedBranch = Branch & { scope: Scope };

export function searchDigest(workspace: Workspace, event: SearchEvent, hasSeen: HasSeen): Digest {
  const searches = searchesOf(event);
  if (searches.length === 0) return silence("the command searches no files");
  const scoped = searches.flatMap((search) => {
    const scope = scopeOf(workspace.root, search);
    return scope ? { search, scope } : [];
  });
  if (scoped.length === 0) return silence(`the search lies outside ${workspace.root}`);
  const branches = scoped.flatMap(({ search, scope }) =>
    readBranches(search, workspace.config.hook.splitPatterns).map((branch) => ({ ...branch, scope })),
  );

  return readIndex(workspace, (index) => {
    let isSuppressed = false;
    const noteSeen: HasSeen = (key) => {
      isSuppressed ||= hasSeen(key);
      return hasSeen(key);
    };
    const matches = matchNames(index, branches);
    const searched = { matches, branches, scopes: scoped.map(({ scope }) => scope) };
    const memories = withBindings(workspace, (bindings) => searchMemories(index, bindings, searched, noteSeen));
    const lexical = matches.length === 0 ? lexicalHits(index, branches) : [];
    const digest = layOut({ memories, groups: groupsOf(index, matches), lexical }, noteSeen).digest();
    if (digest) return digest;
    if (isSuppressed) return silence("this reader has already been shown all that matches");
    if (matches.length > 0) return silence("the matching code has changed since it was indexed");
    return silence("no memory, symbol or indexed text matches inside the searched paths");
  });
}

/** Names that were only part of a longer fragment come last. */
function matchNames({ code }: Index, branches: ScopedBranch[]): Match[] {
  const names = branches
    .flatMap(({ names, ignoreCase, scope }) => names.map((name) => ({ name: { ...name, ignoreCase }, scope })))
    .sort((a, b) => Number(a.name.origin === "fragment") - Number(b.name.origin === "fragment"));
  const company = new Set(names.map(({ name }) => name.name));
  return names
    .filter(
      ({ name, scope }, at) =>
        at === names.findIndex((other) => other.scope === scope && other.name.text === name.text),
    )
    .slice(0, MAX_NAMES)
    .flatMap(({ name, scope }) => matchName(code, name, scope, company) ?? []);
}

/** Each name's best definitions as they stand on disk. One that two names share is listed under the first. */
function groupsOf(index: Index, matches: Match[]): Group[] {
  const listed = new Set<number>();
  const lazily = (symbol: SymbolRow): Listed => {
    let lines: SymbolLines | undefined;
    return { key: symbolKey(symbol), describe: () => (lines ??= symbolLines(index, symbol)) };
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
