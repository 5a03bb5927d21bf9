import { expect, test } from "bun:test";
import { languageNamed } from "../../src/languages";
import { extractFacts } from "../../src/languages/extract";
import { extractAll, resolveAll } from "./project";

const extract = (source: string, deadlineMs = 20_000) => extractFacts(languageNamed("ts"), "a.ts", source, deadlineMs);
const namesIn = async (source: string) => (await extract(source)).definitions.map(({ name }) => name);

test("a parse that runs out of time is reported, and the next file is read afresh", async () => {
  await expect(extract("function slow() {}\n".repeat(5000), 0)).rejects.toThrow("parsing took more than 0 ms");
  expect(await namesIn("function next() {}")).toEqual(["next"]);
});

test("deep nesting is reported, and the next file is read afresh", async () => {
  await expect(extract(`x = ${"(".repeat(20_000)}1${")".repeat(20_000)}`)).rejects.toThrow("nested more than");
  expect(await namesIn("function next() {}")).toEqual(["next"]);
});

test("a long signature is cut to one line of 160 characters", async () => {
  const [{ signature }] = (await extract(`function wide(${"😀: string,\n".repeat(99)}) {}`)).definitions;
  expect(signature).toMatch(/^wide\(.{150,154}…$/);
  expect(signature.isWellFormed()).toBe(true);
});

test("a table of registers gives no symbols for its constants, and still gives the rest", async () => {
  const namesOf = async (count: number) => {
    const constants = Array.from({ length: count }, (_, n) => `#define REG_${n} 0x${n}\n`).join("");
    const facts = await extractAll({ "regs.h": `${constants}#define FIELD(r) r\nstruct bank {};` });
    return facts.get("regs.h").definitions.map(({ name }) => name);
  };
  expect(await namesOf(5000)).toHaveLength(5002);
  expect(await namesOf(5001)).toEqual(["FIELD", "bank"]);
});

test("long chains of calls and of locals keep the stored facts small", async () => {
  const locals = Array.from({ length: 3000 }, (_, n) => `const v${n + 1} = v${n} ? v${n}.next() : v${n}.back();`);
  const source = `class A { next() { return this; } }\nfunction f(v0: A) { ${locals.join("\n")} v0${".next()".repeat(600)} }`;
  const facts = await extractAll({ "a.ts": source });
  expect(JSON.stringify(facts.get("a.ts").references).length).toBeLessThan(source.length);
  expect(resolveAll({ "a.ts": source }, facts).get("a.ts").calls[0].target).toBeDefined();
});
