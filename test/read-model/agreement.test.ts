// Every route gives the same answer to "which memories apply?" and to "which symbol is meant?".
import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { languages } from "../../src/languages";
import { type Server, startServer } from "../support/mcp";
import { indexedRepo, type Repo } from "../support/repo";

/** `TYPE` has the method `METHOD`, whose body holds 41. It stands in the last file, apart from its type where that is possible. */
const LANGUAGES: Record<string, Record<string, string>> = {
  typescript: { "till.ts": "export class TYPE {\n  METHOD() {\n    return 41;\n  }\n}\n" },
  javascript: { "till.js": "export class TYPE {\n  METHOD() {\n    return 41;\n  }\n}\n" },
  python: { "till.py": "class TYPE:\n    def METHOD(self):\n        return 41\n" },
  go: {
    "till.go": "package shop\n\ntype TYPE struct{}\n",
    "drawer.go": "package shop\n\nfunc (t *TYPE) METHOD() int {\n\treturn 41\n}\n",
  },
  rust: {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": "mod drawer;\npub struct TYPE;\n",
    "src/drawer.rs": "use crate::TYPE;\nimpl TYPE {\n    pub fn METHOD(&self) -> i32 {\n        41\n    }\n}\n",
  },
  java: { "Till.java": "class TYPE {\n  TYPE() {}\n  TYPE(int n) {}\n  int METHOD() {\n    return 41;\n  }\n}\n" },
  kotlin: { "Till.kt": "class TYPE {\n  fun METHOD(): Int {\n    return 41\n  }\n}\n" },
  csharp: {
    "Till.cs": "partial class TYPE {\n  TYPE() {}\n}\n",
    "Drawer.cs": "partial class TYPE {\n  int METHOD() {\n    return 41;\n  }\n}\n",
  },
  swift: {
    "Till.swift": "struct TYPE {\n}\n",
    "Drawer.swift": "extension TYPE {\n  func METHOD() -> Int {\n    return 41\n  }\n}\n",
  },
  c: { "till.c": "struct TYPE { int cents; };\nint METHOD(void) {\n  return 41;\n}\n" },
  cpp: {
    "till.hpp": "class TYPE {\n public:\n  TYPE();\n  int METHOD();\n};\n",
    "drawer.cpp": '#include "till.hpp"\nTYPE::TYPE() {}\nint TYPE::METHOD() {\n  return 41;\n}\n',
  },
  ruby: { "till.rb": "class TYPE\nend\n", "drawer.rb": "class TYPE\n  def METHOD\n    41\n  end\nend\n" },
  php: { "till.php": "<?php\nclass TYPE {\n  function METHOD() {\n    return 41;\n  }\n}\n" },
};

const cases = Object.entries(LANGUAGES).map(([language, sources]) => {
  const [type, method] = [`Till${language}`, `open_${language}_drawer`];
  const files = Object.entries(sources).map(([name, text]) => [
    `${language}/${name}`,
    text.replaceAll("TYPE", type).replaceAll("METHOD", method),
  ]);
  const [path, text] = files.at(-1);
  const line = text.split("\n").findIndex((each) => each.includes("41")) + 1;
  const typeFile = files.find(([name]) => !name.endsWith(".toml"))[0];
  return { language, type, method, files, path, line, typeFile };
});

const SHOP = {
  "web/http/client.py":
    "def fetch_page(url):\n    return url\n\nclass Base:\n    def close_all(self):\n        return 0\n",
  "web/http/pool.py": "from .client import Base\n\nclass Pool(Base):\n    pass\n",
  "other/crawler.py": "def fetch_page(url):\n    return None\n",
};

let repo: Repo;
beforeAll(async () => {
  repo = await indexedRepo({ ...Object.fromEntries(cases.flatMap(({ files }) => files)), ...SHOP });
});
afterAll(() => repo[Symbol.asyncDispose]());

const remember = (title: string, symbol: string) =>
  repo.json("memory", "add", "--kind", "Invariant", "--title", title, "--symbol", symbol);

test("the table has every language that has symbols of its own", () => {
  const own = languages.filter(({ name }) => !["vue", "svelte", "astro", "notebook"].includes(name));
  expect(Object.keys(LANGUAGES).sort()).toEqual(own.map(({ name }) => name).sort());
});

test.each(cases)("$language: a method brings its own memory and its type's by every route", async (each) => {
  const { language, type, method, path, line, typeFile } = each;
  const ids = [(await remember(`On ${method}`, method)).id, (await remember(`On ${type}`, `${typeFile}::${type}`)).id];
  const file_path = repo.path(path);
  const routes = {
    grep: repo.digest(`rg ${method}`),
    read: repo.hook({ tool_name: "Read", tool_input: { file_path, offset: line, limit: 1 } }),
    edit: repo.hook({ tool_name: "Edit", tool_input: { file_path, old_string: "41", new_string: "42" } }),
    impact: repo.ok("impact", method),
    search: repo.ok("memory", "search", "--symbol", method),
  };
  // A C function belongs to no struct.
  const expected = language === "c" ? ids.slice(0, 1) : ids;
  for (const [route, text] of Object.entries(routes)) {
    expect({ route, ids: (await text).match(/mem_\w+/g) }).toEqual({ route, ids: expected });
  }
  expect((await repo.ok("impact", `${typeFile}::${type}`)).includes(ids[0])).toBe(language !== "c");
});

describe("every spelling means the same symbol everywhere", () => {
  const FETCH = "web/http/client.py::fetch_page";
  const CLOSE = "web/http/client.py::Base.close_all";
  test.each([
    ["client.fetch_page", FETCH],
    ["http.client.fetch_page", FETCH],
    ["client::fetch_page", FETCH],
    ["client.py::fetch_page", FETCH],
    ["web\\http\\client.py::fetch_page()", FETCH],
    ["close_all", CLOSE],
    ["Base::close_all", CLOSE],
    ["client.Base.close_all", CLOSE],
    ["Pool.close_all", CLOSE],
    ["Tilljava", "java/Till.java::Tilljava"],
    ["Tillcpp", "cpp/till.hpp::Tillcpp"],
  ])("%s", async (spelling, ref) => {
    const { id, symbols } = await remember(`Spelt ${spelling}`, spelling);
    expect(symbols).toEqual([ref]);
    const [definitions, found, rebound, ...answers] = await Promise.all([
      repo.json("symbol", spelling),
      repo.json("memory", "search", "--symbol", spelling, "--limit", "50"),
      repo.json("memory", "rebind", id, "--symbol", spelling),
      ...["callers", "callees", "impact"].map((command) => repo.json(command, spelling)),
    ]);
    expect(definitions.definitions.items.map((each) => each.ref)).toEqual([ref]);
    expect(found.map((memory) => memory.id)).toContain(id);
    expect([...rebound.symbols, ...answers.map((answer) => answer.ref)]).toEqual([ref, ref, ref, ref]);

    const [path, qualified] = ref.split("::");
    const place = new RegExp(`${qualified} \\(\\w+\\) ${path}:`);
    if (!spelling.includes(".py"))
      expect(await repo.digest(`rg -F '${spelling}'`, { session_id: spelling })).toMatch(place);
    client ??= await startServer(repo);
    for (const tool of ["symbol_lookup", "find_callers", "trace_callees", "impact_surface"]) {
      expect(await client.ok(tool, { symbol: spelling })).toMatch(place);
    }
    expect(await client.ok("memory_search", { symbol: spelling, limit: 50 })).toContain(id);
    const created = await client.ok("memory_create", { kind: "Risk", title: spelling, bind: { symbol: spelling } });
    expect(created).toMatch(new RegExp(`${path}:\\d+ ${qualified}`));
  });
  let client: Server;
});
