// Binds memories to a sample of a corpus's symbols, refactors them by script, and sees where the memories end up.
import { tmpdir } from "node:os";
import { $ } from "bun";
import { scratchFolder, writeListing } from "../cache";
import { AUTHOR, workingCopy } from "../corpora";
import { type DumpedSymbol, dumpIn, executable, indexIn } from "../product";
import { chosen, report, reportShare } from "../report";
import { FORMATTERS } from "./formatters";
import { type Bound, REFACTORINGS } from "./refactorings";
import { refOf, Tree } from "./tree";

const SAMPLE_SIZE = 200;
const MIN_TOKENS = 10;

export async function run(args: string[]) {
  const seed = args.find((arg) => /^\d+$/.test(arg)) ?? "1";
  const names = args.filter((arg) => arg !== seed);
  for (const [name, format] of chosen({ rxjs: FORMATTERS.rxjs, django: FORMATTERS.django }, names)) {
    await using copy = await workingCopy(name as keyof typeof FORMATTERS);
    await measure(name, copy.path, seed, () => format(copy.path));
  }
}

async function measure(corpus: string, root: string, seed: string, format: () => Promise<void>) {
  await indexIn(root);
  const all = (await dumpIn(root)).symbols.filter(({ path }) => /\.(ts|py)$/.test(path));
  const symbols = sample(all, new Tree(root), seed);
  const isTrivial = trivialAmong(all, new Tree(root));
  for (const [at, symbol] of symbols.entries()) {
    await $`${executable} memory add --kind Risk --title ${at} --symbol ${refOf(symbol)}`.cwd(root).quiet();
  }
  await $`git add -A && git ${AUTHOR} commit -qm memories`.cwd(root);

  const misses: string[] = [];
  let [wrong, disagreements] = [0, 0];
  for (const [label, { state, target, countsTrivial, apply }] of Object.entries(REFACTORINGS)) {
    const tree = new Tree(root);
    const expected = await apply(tree, symbols, format);
    await tree.save();
    const anchors = await anchorsIn(root);
    const results = symbols.flatMap((symbol, at) => {
      if (expected[at] === undefined) return [];
      const anchor = anchors[at];
      const isInPlace = anchor.state === "gone" || anchor.target === expected[at];
      const isRight = isInPlace && anchor.state === state;
      const trivial = !countsTrivial && isTrivial(symbol);
      if (!isInPlace) wrong++;
      if (!isRight)
        misses.push(`${label}${trivial ? ", trivial" : ""}: ${refOf(symbol)} is ${anchor.state} at ${anchor.target}`);
      return { isRight, trivial };
    });
    for (const [trivial, group] of [...Map.groupBy(results, ({ trivial }) => trivial)].sort()) {
      const name = trivial ? "  trivial or duplicated bodies" : `${corpus}: ${label}`;
      reportShare(name, group.filter(({ isRight }) => isRight).length, group.length, trivial ? undefined : target);
    }
    if (state === "stale" && !countsTrivial) disagreements += await disagreementsWithClone(root, anchors);
    await $`git reset -q --hard && git clean -qfd`.cwd(root);
  }
  report(`${corpus}: on a wrong symbol`, wrong, { digits: 0, atMost: 0 });
  report(`${corpus}: judged otherwise by a fresh clone`, disagreements, { digits: 0, atMost: 0 });
  await writeListing(`anchors-${corpus}.txt`, misses);
}

/** In the order of the sample. */
async function anchorsIn(root: string): Promise<{ target: string; state: string }[]> {
  const memories = await $`${executable} memory list --json`.cwd(root).json();
  return memories.toSorted((a, b) => a.title - b.title).map(({ anchors }) => anchors[0]);
}

async function disagreementsWithClone(root: string, anchors: unknown[]) {
  await using clone = await scratchFolder(tmpdir());
  await $`git add -A && git ${AUTHOR} commit -qm refactored && git clone -q --depth 1 file://${root} ${clone.path}`.cwd(
    root,
  );
  await $`git reset -q --hard HEAD^`.cwd(root);
  return (await anchorsIn(clone.path)).filter((anchor, at) => !Bun.deepEquals(anchor, anchors[at])).length;
}

/** In a seeded order, without fields. Each is defined once and overlaps no other, so that it can be edited alone. */
function sample(all: DumpedSymbol[], tree: Tree, seed: string): Bound[] {
  const byRef = Map.groupBy(all, refOf);
  const order = (symbol: DumpedSymbol) => Bun.hash.crc32(Bun.SHA1.hash(seed + refOf(symbol)));
  const picked: Bound[] = [];
  for (const symbol of all.toSorted((a, b) => order(a) - order(b))) {
    const assignment = new RegExp(`^\\s*${RegExp.escape(symbol.name)} = `);
    const isValue = /constant|variable/.test(symbol.kind);
    if (isValue && tree.file(symbol.path).code.filter((line) => assignment.test(line)).length > 1) continue;
    const [top, ...others] = byRef.get(refOf({ ...symbol, qualified: symbol.qualified.split(".")[0] })) ?? [];
    const isSingle = top && others.length === 0 && byRef.get(refOf(symbol))?.length === 1;
    const overlaps = picked.some(
      ({ path, line, end_line }) => path === symbol.path && line <= symbol.end_line && symbol.line <= end_line,
    );
    if (symbol.kind !== "field" && isSingle && !overlaps && picked.length < SAMPLE_SIZE)
      picked.push({ ...symbol, top });
  }
  return picked;
}

/** A body is too trivial to tell apart if it has under ten tokens, or another symbol has the same but for its name. */
function trivialAmong(all: DumpedSymbol[], tree: Tree) {
  const tokensOf = (symbol: DumpedSymbol) => {
    const text = tree
      .file(symbol.path)
      .lines.slice(symbol.line - 1, symbol.end_line)
      .join("\n");
    const found = text.match(/"""[\s\S]*?"""|\/\*[\s\S]*?\*\/|(?:#|\/\/) .*|"[^"\n]*"|'[^'\n]*'|\w+|[^\s;]/g) ?? [];
    return found
      .filter((token) => !/^("""|\/[*/]|# |export$)/.test(token))
      .map((token) => (token === symbol.name ? "" : token));
  };
  const copies = Map.groupBy(all, (symbol) => tokensOf(symbol).join(" "));
  return (symbol: DumpedSymbol) =>
    tokensOf(symbol).length < MIN_TOKENS || copies.get(tokensOf(symbol).join(" "))?.length !== 1;
}
