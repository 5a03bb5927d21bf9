// Re-resolving only the files that depend on a changed key must equal resolving everything again.
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { changedKeys, withIncluders } from "../../src/indexer/resolve";
import type { Resolution } from "../../src/indexer/resolve/project";
import { languages } from "../../src/languages";
import type { FileFacts } from "../../src/languages/facts";
import { casesOf, unmarked } from "./check";
import { extractAll, factsOf, resolveAll, type Texts } from "./project";

type Facts = Map<string, FileFacts>;

/** Targets as the index keeps them: by name, kind and occurrence, which outlast a shift of places. */
function stored({ calls, relations }: Resolution, facts: Facts): string[] {
  return [...calls, ...relations].map(({ target, ...rest }) => {
    const definitions = target ? facts.get(target.path).definitions.slice(0, target.definition + 1) : [];
    const identities = definitions.map(({ qualified, kind }) => `${qualified} ${kind}`);
    const occurrences = identities.filter((identity) => identity === identities.at(-1));
    return JSON.stringify([rest, target?.path, occurrences]);
  });
}

const pick = <T>(items: T[], choice: number): T => items[choice % items.length];

const edits: ((text: string, a: number, b: number, texts: Texts) => string | undefined)[] = [
  () => undefined,
  (text, a) => text.replace(pick(text.split("\n"), a), ""),
  (text, a, b) => text.replace(pick(text.split("\n"), a), (line) => `${pick(text.split("\n"), b)}\n${line}`),
  (text, a, b, texts) => {
    const words = (source: string) => source.match(/\w+/g) ?? ["x"];
    return text.replace(new RegExp(`\\b${pick(words(text), a)}\\b`), pick(words(Object.values(texts).join(" ")), b));
  },
  (_, a, __, texts) => pick(Object.values(texts), a),
];

async function checkChange(path: string, before: [Texts, Facts], after: [Texts, Facts]) {
  const old = [...resolveAll(...before)];
  const keys = withIncluders(changedKeys(path, before[1].get(path)?.outline, after[1].get(path)?.outline), (key) =>
    old.flatMap(([other, { dependencies }]) => (dependencies.includes(key) ? other : [])),
  );
  const fresh = resolveAll(...after);
  for (const [other, kept] of old) {
    if (other === path || kept.dependencies.some((key) => keys.has(key))) continue;
    expect(stored(kept, before[1])).toEqual(stored(fresh.get(other), after[1]));
  }
}

test.each(languages.map(({ name }) => name))("%s: what no changed key reaches stays right", async (name) => {
  const repositories = Object.values(casesOf(name).calls)
    .map(unmarked)
    .filter((texts) => Object.keys(texts).length > 1);
  const originals = await Promise.all(
    repositories.map(async (texts): Promise<[Texts, Facts]> => [texts, await extractAll(texts)]),
  );
  const property = fc.asyncProperty(
    fc.noBias(fc.array(fc.nat(), { minLength: 5, maxLength: 5 })),
    async ([repository, file, edit, a, b]) => {
      const original = pick(originals, repository);
      const path = pick(Object.keys(original[0]), file);
      const { [path]: old, ...texts } = original[0];
      const text = pick(edits, edit)(old, a, b, original[0]);
      const facts = new Map([...original[1]].filter(([other]) => other !== path));
      if (text !== undefined) texts[path] = text;
      if (text !== undefined && original[1].has(path)) facts.set(path, await factsOf(path, text));
      await checkChange(path, original, [texts, facts]);
      await checkChange(path, [texts, facts], original);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test("a new function or a changed body re-resolves no importer", async () => {
  const texts = { "lib.ts": "export function a() { return 1; }", "use.ts": "import { a } from './lib';\na();" };
  const facts = await extractAll(texts);
  const edited = await factsOf("lib.ts", "export function b() {}\n\nexport function a() { b(); return 2; }");
  const keys = changedKeys("lib.ts", facts.get("lib.ts").outline, edited.outline);
  expect(keys).toContain("b");
  expect(resolveAll(texts, facts).get("use.ts").dependencies).not.toContainAnyValues(keys);
});
