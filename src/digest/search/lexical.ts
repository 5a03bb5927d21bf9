// The lexical lane: where a search that matches no symbol lands, by enclosing symbol or heading.
import { type ChunkRow, chunksNear } from "../../query/chunks";
import type { Index } from "../../read-model/index";
import type { Branch } from "../../search/search";
import { wordsIn } from "../../store/words";
import { excerptOf, oneLine } from "../../workspace/text";
import type { Item } from "../event";
import type { ScopedBranch } from "./scoped-search";
import { isCompound, significantWords } from "./words";

const MAX_HITS = 3;
const MAX_BRANCHES = 6;
const MAX_CHUNKS = 48;
const MAX_FILES_READ = 6;
/** Of a plain word that stands in more places, any three would be arbitrary. */
const MAX_CHUNKS_OF_A_WORD = 20;

export function lexicalHits(index: Index, branches: ScopedBranch[]): Item[] {
  const all = branches.slice(0, MAX_BRANCHES).map((branch) => hitsOf(index, branch));
  const hasExact = all.some(({ exact }) => exact.length > 0);
  const found = all.map(({ exact, loose }) => distinct(hasExact ? exact : loose));
  // Each branch gets a hit before any gets its second.
  const inTurn = Array.from({ length: MAX_HITS }, (_, turn) => found.flatMap((hits) => hits[turn] ?? [])).flat();
  return distinct(inTurn).slice(0, MAX_HITS);
}

/** Grep finds the exact ones too. */
function hitsOf({ code, disk }: Index, branch: ScopedBranch): { exact: Item[]; loose: Item[] } {
  const exact: Item[] = [];
  const loose: Item[] = [];
  const words = significantWords(branch);
  if (words.length === 0) return { exact, loose };
  const { scope } = branch.search;
  const chunks = chunksNear(code, words, scope.paths, MAX_CHUNKS);
  if (words.length === 1 && !words.some(isCompound) && chunks.length > MAX_CHUNKS_OF_A_WORD) return { exact, loose };

  const isProse = branch.names.length === 0 && words.length > 1 && /^[\w\s'-]+$/.test(branch.literals.join(" "));
  const dotted = dottedNames(branch);
  const filesRead = new Set<string>();
  for (const chunk of chunks.filter(({ path }) => scope.holds(path)).sort(byRank)) {
    if (filesRead.add(chunk.path).size > MAX_FILES_READ || distinct(exact).length === MAX_HITS) break;
    if (!disk.isUnchanged(chunk)) continue;
    const lines = disk.lines(chunk.path).slice(chunk.startLine - 1, chunk.endLine);
    const matching = lines.find((line) => holdsInOrder(line, branch) && dotted.every((name) => name.test(line)));
    const near = matching ?? (isProse ? lines.find((line) => holdsMost(line, words)) : undefined);
    if (near === undefined) continue;
    (matching === undefined ? loose : exact).push(
      hit(chunk, branch.search.printed(chunk.path, near), words[0] as string),
    );
  }
  return { exact, loose };
}

/** The label is what grep does not show, so a chunk with one comes first. */
function byRank(a: ChunkRow, b: ChunkRow): number {
  const rank = ({ role, label }: ChunkRow): number => (label === null ? 2 : 0) + Number(role !== "source");
  return rank(a) - rank(b) || Number(a.path > b.path) - Number(a.path < b.path) || a.startLine - b.startLine;
}

function holdsInOrder(line: string, { literals, ignoreCase }: Branch): boolean {
  const text = ignoreCase ? line.toLowerCase() : line;
  let from = 0;
  return literals.every((literal) => {
    const at = text.indexOf(ignoreCase ? literal.toLowerCase() : literal, from);
    from = at + literal.length;
    return at >= 0;
  });
}

/** The literals do not tell that the dot of `Promise.resolve` is one character, and not any gap. */
function dottedNames({ names, ignoreCase }: Branch): RegExp[] {
  return names
    .filter(({ text, origin }) => origin !== "definition" && text.includes("."))
    .map(({ text }) => new RegExp(text.replaceAll("$", "\\$").replaceAll(".", "-?."), ignoreCase ? "i" : ""));
}

/** Prose is often remembered in another order or letter case, which grep then misses. */
function holdsMost(line: string, words: string[]): boolean {
  const held = wordsIn(line.toLowerCase());
  return words.filter((word) => held.includes(word.toLowerCase())).length > words.length / 2;
}

function hit({ path, label, labelStart, labelEnd }: ChunkRow, line: string | undefined, word: string): Item {
  const excerpt = line ? `: ${excerptOf(line, line.toLowerCase().indexOf(word.toLowerCase()))}` : "";
  return {
    key: `lexical ${path} ${label ?? labelStart}`,
    lane: "lexical",
    text: oneLine(`- ${path}:${labelStart}-${labelEnd} (${label ?? "top level"})${excerpt}`.toWellFormed()),
  };
}

function distinct(items: Item[]): Item[] {
  return items.filter((item, at) => items.findIndex(({ key }) => key === item.key) === at);
}
