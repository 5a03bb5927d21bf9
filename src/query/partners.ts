// The files that usually change with a file: its test, and up to two others.
import type { Index } from "../read-model/index";
import { readSnapshot } from "../store/read";
import { HISTORY } from "../store/schema";
import { partsOf, wordsIn } from "../store/words";
import { statInside } from "../workspace/boundary";
import { isDamagedDatabase } from "../workspace/errors";
import { baseNameOf, parentOf } from "../workspace/paths";
import { oneLine, plural } from "../workspace/text";

/** Spelt as in JSON answers. */
export interface Partner {
  path: string;
  is_test: boolean;
  /** In how many of the file's latest `commits` it changed too. */
  together: number;
  commits: number;
  /** For a test that changed in under half of all: `commits` are only those that changed some test. */
  among_tested: boolean;
}

/**
 * A file is named when it changed in this share of the latest commits. Each rule counts some further commits without it,
 * so that a short history has to be all the clearer.
 */
const OTHERS = { latest: 20, unseen: 2, share: 0.65, most: 2 };
const TEST = { latest: 60, unseen: 3, untested: 0.15, share: 0.34, perLaterCommit: 0.98 };
/** What speaks for a test besides its history, in commits. */
const BONUS = { sameName: 1.5, partOfName: 0.25, calls: 1 };

/** Narrower than the indexer's role of that name, which takes in fixtures and mocks. */
const TEST_PATH =
  /(?:^|\/)(?:[Tt]ests?|__tests__|specs?)\/|(?:^|\/)(?:test_[^/]*|tests\.py)$|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$/;
const NEVER_NAMED =
  /(?:^|\/)(?:change(?:log|s)|news|history|release[-_]?notes)(?:\.(?:md|rst|txt))?$|[.-]lock(?:\.json|\.yaml|b)?$|(?:^|\/)go\.sum$|(?:^|\/)\.changeset\//i;

export function partnersOf(index: Index, path: string): Partner[] {
  const commits = latestCommits(index, path);
  const exists = (other: string): boolean => statInside(index.workspace.root, other)?.isFile() === true;
  const partner = (other: string, among: string[][], among_tested = false): Partner => {
    const together = among.filter((paths) => paths.includes(other)).length;
    return { path: other, is_test: isTest(other), together, commits: among.length, among_tested };
  };

  const latest = commits.slice(0, OTHERS.latest);
  const others = [...new Set(latest.flat())]
    .filter((other) => !isTest(other) && !NEVER_NAMED.test(other))
    .map((other) => partner(other, latest))
    .filter(({ path, together }) => together / (latest.length + OTHERS.unseen) >= OTHERS.share && exists(path))
    .sort((a, b) => b.together - a.together)
    .slice(0, OTHERS.most);

  const changedTests = commits.map((paths) => paths.filter(isTest));
  const test = isTest(path) ? undefined : likelyTests(index, path, changedTests).find(exists);
  if (test === undefined) return others;
  const tested = changedTests.filter(({ length }) => length > 0);
  const ofAll = partner(test, commits);
  return [ofAll.together * 2 >= ofAll.commits ? ofAll : partner(test, tested, true), ...others];
}

/** `edited` is named where several files are in question. */
export function describePartner({ path, together, commits, among_tested }: Partner, edited?: string): string {
  return oneLine(
    `${path} (${together} of ${plural(commits, "commit")}${edited ? ` of ${edited}` : ""}${among_tested ? " that changed a test" : ""})`,
  );
}

/** For each, the other files that it changed. */
function latestCommits({ workspace }: Index, path: string): string[][] {
  const sql = `SELECT (SELECT json_group_array(path) FROM touches WHERE commit_id = t.commit_id AND path != ?1)
    FROM touches t WHERE path = ?1 ORDER BY commit_id DESC LIMIT ${TEST.latest}`;
  try {
    return readSnapshot(workspace, HISTORY, (store) => store?.column<string>(sql, path) ?? []).map((paths) =>
      JSON.parse(paths),
    );
  } catch (error) {
    // The memories must still arrive. The indexer builds it anew.
    if (isDamagedDatabase(error)) return [];
    throw error;
  }
}

/** The likeliest first. A commit says less about each test if it changes many or is old, and little if it changes none. */
function likelyTests({ code }: Index, path: string, changedTests: string[][]): string[] {
  const weights = new Map<string, number>();
  let all = TEST.unseen;
  for (const [later, tests] of changedTests.entries()) {
    const weight = TEST.perLaterCommit ** later * (tests.length > 0 ? 1 / Math.sqrt(tests.length) : TEST.untested);
    all += weight;
    for (const test of tests) weights.set(test, (weights.get(test) ?? 0) + weight);
  }
  const sql = `SELECT DISTINCT f.path FROM (SELECT c.file_id FROM symbols s CROSS JOIN calls c ON c.target_id = s.id
    WHERE s.file_id = (SELECT id FROM files WHERE path = ?) LIMIT 1000) CROSS JOIN files f ON f.id = file_id WHERE f.role = 'tests'`;
  let callers: string[] | undefined;
  return [...weights]
    .map(([test, weight]) => ({ test, score: weight + bonusForName(path, test) }))
    .filter(({ score }) => (score + BONUS.calls) / all >= TEST.share)
    .map(({ test, score }) => {
      callers ??= code.column<string>(sql, path);
      return { test, score: score + (callers.includes(test) ? BONUS.calls / Math.sqrt(callers.length) : 0) };
    })
    .filter(({ score }) => score / all >= TEST.share)
    .sort((a, b) => b.score - a.score)
    .map(({ test }) => test);
}

function bonusForName(path: string, test: string): number {
  const [own, its] = [subjectOf(path), subjectOf(test)];
  if (its.size === 0 || own.size === 0) return 0;
  if (own.symmetricDifference(its).size === 0) return BONUS.sameName;
  const isPart = its.isSubsetOf(own) || own.isSubsetOf(its) || its.isSubsetOf(wordsOf(baseNameOf(parentOf(path))));
  return isPart ? BONUS.partOfName : 0;
}

/** What a file is about, by its name: `cart` for `cart.ts`, `cart/index.ts`, `test_cart.py` and `CartTest.java`. */
function subjectOf(path: string): Set<string> {
  const words = wordsOf(baseNameOf(path).replace(/\.\w+$/, "")).difference(new Set(["test", "tests", "spec"]));
  const standsForFolder = words.isSubsetOf(new Set(["index", "mod", "lib", "main", "init"]));
  return standsForFolder ? wordsOf(baseNameOf(parentOf(path))) : words;
}

function wordsOf(name: string): Set<string> {
  return new Set(
    wordsIn(name)
      .flatMap(partsOf)
      .map((word) => word.toLowerCase()),
  );
}

function isTest(path: string): boolean {
  return TEST_PATH.test(path);
}
