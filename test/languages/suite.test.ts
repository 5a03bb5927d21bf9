// What every entry of the language table must do. Its cases are in cases/<name>.ts.
import { describe, expect, test } from "bun:test";
import { languageNamed, languageOf, languages } from "../../src/languages";
import { readBranches } from "../../src/search/pattern";
import { indexedRepo } from "../support/repo";
import { casesOf, checkCalls, markedFacts, unmarked } from "./check";
import { extractAll, factsOf, resolveAll } from "./project";

describe.each(languages.map((language) => [language.name, language] as const))("%s", (name, language) => {
  const { definitions, searches, broken, calls } = casesOf(name);
  const { path, source } = definitions;

  test("is found by its names and its files", () => {
    for (const spelling of [name.toUpperCase(), ...language.aliases]) expect(languageNamed(spelling)).toBe(language);
    expect(languageOf(path)).toBe(language);
  });

  test("gives each definition its kind, qualified name and signature", async () => {
    const found = (await factsOf(path, source)).definitions;
    expect(found.map(({ kind, qualified, signature }) => `${kind} ${qualified}: ${signature}`)).toEqual(
      definitions.expected,
    );
  });

  test("places each definition at its name, also with CRLF", async () => {
    const text = source.replaceAll("\n", "\r\n");
    const lines = text.split("\n");
    const found = (await factsOf(path, text)).definitions;
    expect(found.map(({ signature }) => signature)).toEqual(
      (await factsOf(path, source)).definitions.map(({ signature }) => signature),
    );
    for (const { name, line, startLine, endLine, start, end, bodyStart = start } of found) {
      expect(lines[line - 1]).toContain(name);
      expect(text.slice(start, end)).toContain(name);
      expect([startLine <= line, line <= endLine, start <= bodyStart, bodyStart <= end]).not.toContain(false);
    }
  });

  test("has the same outline when lines move", async () => {
    expect((await factsOf(path, source.replaceAll("\n", "\n\n"))).outline).toEqual(
      (await factsOf(path, source)).outline,
    );
  });

  test.each(Object.entries(searches))("reads the search %p", (pattern, wanted) => {
    const search = {
      patterns: [pattern],
      paths: [],
      directory: "/",
      globs: [],
      dialect: "perl",
      casing: "sensitive",
    } as const;
    expect(readBranches(search, true).flatMap(({ names }) => names.map(({ text }) => text))).toContain(wanted);
  });

  test("gives what it can of broken code", async () => {
    const found = (await factsOf(broken.path, broken.source)).definitions;
    expect(found.map(({ qualified }) => qualified)).toEqual(expect.arrayContaining(broken.expected));
  });

  test("reads and resolves any piece of a file", async () => {
    for (const [path, text] of Object.values(calls).flatMap((marked) => Object.entries(unmarked(marked)))) {
      const cut = Number(Bun.hash(text) % BigInt(text.length + 1));
      for (const piece of [text.slice(0, cut), text.slice(cut), text.slice(0, cut) + text.slice(cut + 9)]) {
        const facts = await extractAll({ [path]: piece });
        const { definitions = [] } = facts.get(path) ?? {};
        const { calls = [], uses = [] } = resolveAll({ [path]: piece }, facts).get(path) ?? {};
        const lineCount = piece.split("\n").length;
        const isMisplaced = ({ line, caller, target }) =>
          line < 1 || line > lineCount || caller >= definitions.length || (target && !definitions[target.definition]);
        expect([...calls, ...uses].filter(isMisplaced)).toEqual([]);
        for (const { name } of definitions) expect(name).not.toBe("");
      }
    }
  });

  test.each(Object.entries(calls))("resolves %s", (_, marked) => checkCalls(marked));

  test("gives the same calls through the executable", async () => {
    // Each fixture needs a repository of its own, and the one with the most files has the most to link.
    const [marked] = Object.values(calls).sort((a, b) => Object.keys(b).length - Object.keys(a).length);
    await using repo = await indexedRepo(unmarked(marked));
    const dumped = (await repo.dump()).filter(({ type }) => type === "call");
    const found = dumped.map((call) => `${call.path}:${call.line} calls ${call.name} ${call.to_path}:${call.to_line}`);
    expect(new Set(found)).toEqual(new Set(markedFacts(marked).filter((fact) => fact.includes(" calls "))));
  });
});
