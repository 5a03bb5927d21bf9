// Copies are found in every language, by the command and by the hook.
import { afterAll, expect, test } from "bun:test";
import { languages } from "../../src/languages";
import { indexedRepo } from "../support/repo";

const BODY = `total = store.load(key, 10);
    if (total > limit + 3) { log.warn("a } brace", total * 2); }
    // Isn't (balanced.
    cache[key] = total - Base.offset(limit) / 7;
    return finish(total, !cache.ready);`;
const INDENTED = `total = store.load(key, 10)
    log.warn("a } brace", total * 2 > limit + 3)
# Isn't (balanced.
    cache[key] = total - Base.offset(limit) / 7
    return finish(total, -cache.ready)`;

/** By language: the extension, and a function called NAME with as awkward a head as the language has. */
const SAMPLES = {
  typescript: [
    "ts",
    `export const NAME = async <T extends { a: 1 }>(key: T): Promise<{ b: 2 }> => <A, B>(c: A) => {\n    ${BODY}\n};`,
  ],
  javascript: ["js", `exports.NAME = function (key = () => {}) {\n    /[{'"]/.test(key);\n    ${BODY}\n};`],
  python: [
    "py",
    `@cached\nasync def NAME(\n    key,\n) -> dict[str, int]:\n    """Doc.\n"""\n    ${INDENTED}\nmore = 1`,
  ],
  go: ["go", `package a\nfunc (s *Store) NAME(key string) (map[string]interface{}, error) {\n    ${BODY}\n}`],
  rust: ["rs", `pub fn NAME<'a, T>(key: &'a T) -> Vec<T>\nwhere\n    T: Fn() -> u8,\n{\n    ${BODY}\n}`],
  java: ["java", `class A {\n  @Cached(2)\n  <T> int NAME(T key)\n      throws A, B {\n    ${BODY}\n  }\n}`],
  kotlin: ["kt", `fun <T> List<T>.NAME(key: T): Int? {\n    ${BODY}\n}`],
  csharp: ["cs", `class A\n{\n  int NAME<T>(T key) where T : new()\n  {\n    ${BODY}\n  }\n}`],
  swift: ["swift", `func NAME<T>(for key: T) async throws -> [Int] {\n    ${BODY}\n}`],
  c: ["c", `static int *\nNAME(char *key)\n{\n    char c = '{';\n    ${BODY}\n}`],
  cpp: ["cc", `int A::NAME(int key) const noexcept {\n    ${BODY.replaceAll(".", "->")}\n}`],
  php: [
    "php",
    `<?php\nfunction NAME($key): ?int {\n    ${BODY.replace(/total|key|cache|store|log/g, "$$$&").replace(/\.(?=\w)/g, "->")}\n}`,
  ],
  ruby: ["rb", `def NAME(key)\n    ${INDENTED}\nend`],
};
const sample = (language: string, name: string) => `${SAMPLES[language][1].replace("NAME", name)}\n`;

const shared = await indexedRepo(
  Object.fromEntries(languages.map(({ name }) => [`${name}/a.${SAMPLES[name][0]}`, sample(name, `in_${name}`)])),
);
afterAll(() => shared[Symbol.asyncDispose]());

test.concurrent.each(languages.map(({ name }) => name))("the hook finds a renamed copy in %s", async (language) => {
  const content = sample(language, "again").replaceAll("total", "sum");
  const digest = await shared.hook({
    tool_name: "Write",
    tool_input: { file_path: `b.${SAMPLES[language][0]}`, content },
  });
  expect(digest).toMatch(/\n- again repeats \S*in_\w+ \w+\/a\.\w+:\d+-\d+ \(the same body but for names\)$/);
});

test.concurrent("a slash after an assertion opens no regular expression", async () => {
  const named = (name: string) => `function ${name}(key) {\n    wait(key! / 2);\n    ${BODY}\n}\n`;
  await using repo = await indexedRepo({ "a.ts": named("first") });
  const digest = await repo.hook({ tool_name: "Write", tool_input: { file_path: "b.ts", content: named("second") } });
  expect(digest).toContain("second repeats first");
});

test.concurrent.each([
  ["#again", `class A {\n  #again(key) {\n    ${BODY}\n  }\n}`],
  ["#again", `class A {\n  static async *#again<T>(key: T): Stream<T> {\n    ${BODY}\n  }\n}`],
  ["#again", `class A {\n  readonly #again = (key) => {\n    ${BODY}\n  };\n}`],
  ["[Symbol.iterator]", `class A {\n  [Symbol.iterator](key) {\n    ${BODY}\n  }\n}`],
])("a copy is named as it is written: %s", async (name, content) => {
  await using repo = await indexedRepo({ "a.ts": `function first(key) {\n    ${BODY}\n}\n` });
  const digest = await repo.hook({ tool_name: "Write", tool_input: { file_path: "b.ts", content } });
  expect(digest).toEndWith(`- ${name} repeats first a.ts:1-7 (the same body)`);
});

test.concurrent("clones lists groups, without tests, and follows edits", async () => {
  await using repo = await indexedRepo({
    "a.py": sample("python", "first").replace("    return", "    audit(1)\n    return"),
    "b.py": sample("python", "second"),
    "c.py": sample("python", "third").replaceAll("total", "sum"),
    "tests/d.py": sample("python", "fourth"),
    "e.rs": `${sample("rust", "fifth")}#[cfg(test)]\nmod tests {\n${sample("rust", "sixth")}}\n`,
  });
  const groups = async (...flags: string[]) =>
    (await repo.json("clones", ...flags)).groups.items.map(({ functions }) => functions.items.map(({ ref }) => ref));
  expect(await repo.ok("clones")).toMatch(
    /- 3 functions, 20 repeated lines\n {2}first a.py:2-12\n {2}second b.py:2-11 \(9\d% alike\)/,
  );
  expect(await groups()).toEqual([["a.py::first", "b.py::second", "c.py::third"]]);
  expect(await groups("--min-similarity", "1")).toEqual([["b.py::second", "c.py::third"]]);
  expect(await groups("--min-copies", "4")).toEqual([]);
  expect(await repo.run(["clones", "--min-similarity", "80"])).toMatchObject({ exitCode: 2 });
  repo.write({ "a.py": null, "c.py": `\n${sample("python", "third")}` });
  expect(await repo.ok("clones")).toEndWith("third c.py:3-12 (the same body)\n");
});
