// The callers that an edit affects, in the digest and in a review.
import { afterAll, describe, expect, test } from "bun:test";
import { edit, lane, opencode, patch, write } from "../support/edits";
import { ask, startListener } from "../support/listener";
import { indexedRepo } from "../support/repo";
import { SUM_PRICES } from "../support/shop";
import { SIGNATURES } from "./signatures-by-language";

const affected = async (digest: Promise<string>) => lane(await digest, "Callers that this change affects:");

describe.concurrent("in every language", async () => {
  const repo = await indexedRepo(Object.assign({}, ...Object.values(SIGNATURES).map(({ files }) => files)));
  afterAll(() => repo[Symbol.asyncDispose]());

  test.each(Object.entries(SIGNATURES))("%s", async (_, { files, edits }) => {
    const [[path, source], [callerPath, caller]] = Object.entries(files);
    const place = `${callerPath}:${caller.split("HERE")[0].split("\n").length}`;
    const all = [
      ...edits,
      [/fee(?=\(| =)/.exec(source)[0], "levy", "is renamed to levy"],
      ["* 2", "* 3"],
      [source, "", "is removed"],
    ];
    const changed = (from: string, to: string) => source.replace(from === "fee" ? /fee(?=\(| =)/ : from, () => to);
    const lines = await Promise.all(all.map(([from, to]) => affected(write(repo, path, changed(from, to)))));
    const said = lines.map((line) => (line.includes(place) ? /fee (.*?): /.exec(line)?.[1] : line));
    expect(said).toEqual(all.map(([, , reason = ""]) => reason));
  });

  test("a prototype stands for its definition", async () => {
    expect(await affected(edit(repo, "c/fee.h", "*name", "*name, int rate"))).toContain("parameter: bill c/bill.c:4");
  });
});

const ROUND = "export function roundHalfEven(cents: number): number {\n  return Math.round(cents);\n}\n";
const SHOP = {
  "round.ts": `${ROUND}\nexport const whole = () => roundHalfEven(1);\n`,
  "ledger.ts":
    'import { roundHalfEven } from "./round";\nexport class Ledger {\n  settle() {\n    return roundHalfEven(\n      2,\n    );\n  }\n}\n',
  "test/round.test.ts": 'import { roundHalfEven } from "../round";\nroundHalfEven(3);\n[4].map(roundHalfEven);\n',
};
const PLACES = "Ledger.settle ledger.ts:4, whole round.ts:5, test/round.test.ts:2; used by test/round.test.ts:3";

describe.concurrent("callers at an edit", () => {
  test("are all named, but for those that the same edit changes or that are no longer on disk", async () => {
    await using repo = await indexedRepo(SHOP);
    const gains = () => affected(edit(repo, "round.ts", "cents: number", "cents: number, digits: number"));
    expect(await gains()).toBe(`- roundHalfEven gains a required parameter: ${PLACES}`);
    const head = ROUND.split("\n")[0];
    const round = ["*** Update File: round.ts", `-${head}`, `+${head.replace("(", "(digits: number, ")}`];
    const both = patch(repo, ...round, "*** Update File: ledger.ts", "       2,", "+      0,");
    expect(await affected(both)).toMatch(/parameter: whole round.ts:5, test/);
    expect(await affected(edit(repo, "round.ts", "roundHalfEven", "round", true))).toMatch(
      /to round: Ledger\S+ \S+, test/,
    );

    repo.write({ "ledger.ts": `\n\n${SHOP["ledger.ts"]}`, "test/round.test.ts": "" });
    expect(await gains()).toEndWith("parameter: Ledger.settle ledger.ts:6, whole round.ts:5 (2+ callers)");
  });

  test("are not for a function that moves within its file, or that leaves its name behind", async () => {
    await using repo = await indexedRepo(SHOP);
    const [before, after] = SHOP["round.ts"].split("\n\n");
    const deleted = ["*** Update File: round.ts", ...before.split("\n").map((line) => `-${line}`)];
    const added = ["*** Add File: math.ts", ...before.split("\n").map((line) => `+${line}`)];
    const digests = [
      write(repo, "round.ts", `${after}\n\n\n${ROUND}`),
      write(
        repo,
        "round.ts",
        `${ROUND.replace("roundHalfEven", "round")}export const roundHalfEven = round;\n${after}`,
      ),
      patch(repo, ...deleted, '+export { roundHalfEven } from "./math";', ...added),
      patch(repo, ...deleted, '+export * from "./math";', ...added),
      patch(repo, ...deleted, ...added),
    ];
    expect(await Promise.all(digests.map(affected))).toEqual([
      ...["", "", "", ""],
      expect.stringContaining("roundHalfEven moves to math.ts: Ledger.settle ledger.ts:4"),
    ]);
  });

  test("are found after the edit too, whether or not the index has caught up", async () => {
    await using repo = await indexedRepo(SHOP);
    for (const [oldString, newString, reason] of [
      ["(cents: number)", "(\n  cents: number,\n  digits: number,\n)", "gains a required parameter"],
      ["function roundHalfEven", "function round", "is renamed to round"],
      [ROUND, "", "is removed"],
    ]) {
      const content = SHOP["round.ts"].replace(oldString, newString);
      const own = `whole round.ts:${content.split("\n").length - 1}`;
      const told = () => affected(opencode(repo, "edit", { filePath: "round.ts", oldString, newString }));
      repo.write({ "round.ts": content });
      const digests = [await told(), await affected(opencode(repo, "write", { filePath: "round.ts", content }))];
      await repo.ok("index");
      for (const digest of [...digests, await told()]) {
        expect(digest).toMatch(new RegExp(`^- roundHalfEven ${reason}: .*ledger.ts:4.*test/round.test.ts:(1,)?2`));
      }
      expect(digests[0]).toContain(reason === "is removed" ? "" : own);
      repo.write(SHOP);
      await repo.ok("index");
    }
  });

  test("are counted where they do not fit, once for a reader, and not at all when switched off", async () => {
    const callers = Array.from({ length: 70 }, (_, n) => `def caller_${n}():\n    send_mail(${n})\n`).join("");
    await using repo = await indexedRepo({ "mail.py": `def send_mail(to):\n    pass\n${callers}` });
    const { socket } = await startListener(repo);
    const content = repo.read("mail.py").replace("(to)", "(to, body)");
    const request = { kind: "file_edit", path: "mail.py", content, sent_at: Date.now() + 60_000 };
    const digest = async (session_id: string) => (await ask(socket, { ...request, session_id })).context;
    expect(await digest("s")).toMatch(/parameter: caller_0 mail.py:4, .*, … \(70 callers\)$/);
    expect(await digest("s")).toBeNull();
    repo.write({ "jobs.yaml": "task: send_mail\n" });
    await repo.ok("index");
    expect(await digest("t")).toEndWith("(70+ callers)");
    repo.write({ "rag-rat.toml": "[hook]\naffected_callers = false\n" });
    expect(await digest("u")).toBeNull();
  });

  test("are the same in a long file, of which only a part is read", async () => {
    const methods = (from: number) =>
      Array.from(
        { length: 60 },
        (_, n) => `    def step_${from + n}(self):\n        """Unlike\n\ndef run(self):\n"""\n`,
      ).join("");
    const source = `class Job:\n${methods(0)}    def run(self):\n        return 1\n${methods(60)}\nJob().run()\n`;
    await using repo = await indexedRepo({ "job.py": source });
    const [oldString, newString] = ["run(self):\n        return", "run(self, at):\n        return"];
    const expected = "- Job.run gains a required parameter: job.py:605";
    expect(await affected(edit(repo, "job.py", oldString, newString))).toStartWith(expected);
    expect(await affected(edit(repo, "job.py", "return 1", "return 2"))).toBe("");
    repo.write({ "job.py": source.replace(oldString, newString) });
    expect(await affected(opencode(repo, "edit", { filePath: "job.py", oldString, newString }))).toStartWith(expected);
    await repo.ok("index");
    expect(await affected(opencode(repo, "edit", { filePath: "job.py", oldString, newString }))).toStartWith(expected);
  });

  test("include overrides and implementations, and the callers of constructors", async () => {
    await using repo = await indexedRepo({
      "shape.ts":
        "export interface Shape {\n  area(): number;\n}\nexport const sum = (shape: Shape) => shape.area();\n",
      "disc.ts":
        'import type { Shape } from "./shape";\nclass Disc implements Shape {\n  area() {\n    return 3;\n  }\n}\n',
      "job.py":
        "class Job:\n    def __init__(self):\n        pass\n    def run(self):\n        pass\n\nclass Mail(Job):\n    def run(self):\n        return 1\n\ndef work():\n    Job().run()\n",
      "store.go":
        'package p\ntype Store interface {\n\tLoad(key string) error\n\tDrop()\n}\nfunc use(s Store) { s.Load("") }\n',
      "disk.go":
        "package p\ntype Disk struct{}\ntype Gun struct{}\nfunc (d *Disk) Load(key string) error { return nil }\nfunc (d *Disk) Drop() {}\nfunc (g Gun) Load(key string) error { return nil }\n",
    });
    const digests = [
      edit(repo, "shape.ts", "area():", "area(unit: string):"),
      edit(repo, "job.py", "run(self):\n        pass", "start(self):\n        pass"),
      edit(repo, "job.py", "run(self):\n        return", "run(self, at):\n        return"),
      edit(repo, "job.py", "    def run(self):\n        return 1", "    size = 1"),
      edit(repo, "job.py", "__init__(self", "__init__(self, name"),
      edit(repo, "store.go", "Load(key string)", "Load()"),
      edit(repo, "disk.go", "Disk) Load(key string)", "Disk) Load()"),
    ];
    expect((await Promise.all(digests.map(affected))).map((line) => line.replace(/ \(1\+ callers.*/, ""))).toEqual([
      "- Shape.area gains a required parameter: sum shape.ts:4; overridden by Disc.area disc.ts:3",
      "- Job.run is renamed to start: work job.py:12; overridden by Mail.run job.py:8",
      "- Mail.run gains a required parameter: work job.py:12; overrides Job.run job.py:4",
      "",
      "- Job.__init__ gains a required parameter: work job.py:12",
      "- Store.Load loses a parameter: use store.go:6; overridden by Disk.Load disk.go:4",
      "- Disk.Load loses a parameter: use store.go:6; overrides Store.Load store.go:3",
    ]);
  });
});

describe.concurrent("a type", async () => {
  const BOX = "export class Box {\n  size = 1;\n}\n";
  const repo = await indexedRepo({
    "box.ts": `${BOX}export interface Lid { on: true }\nexport default class Page {}\n`,
    "pack.ts":
      'import Page, {\n  Box,\n  type Lid\n} from "./box";\nnew Box();\nclass Crate extends Box {}\nexport const shut = (lid: Lid) => new Page();\n',
    "cart.py": "class Cart:\n    size = 1\n\ndef fill():\n    return Cart()\n",
    "pool.go": "package p\ntype Pool struct {\n\tn int\n}\nfunc drain(p *Pool) {}\n",
    "Tank.java": "class Tank {\n  Tank() {\n    fill();\n  }\n}\n",
    "Farm.java": "class Farm {\n  void make() { new Tank(); }\n}\n",
    "A.cs": "partial class Form\n{\n    int a;\n}\n",
    "B.cs": "partial class Form\n{\n    object Make() { return new Form(); }\n}\n",
  });
  afterAll(() => repo[Symbol.asyncDispose]());

  test.each([
    ["box.ts", "Box", "Bin", "- Box is renamed to Bin: pack.ts:5; used by Crate pack.ts:6"],
    ["box.ts", BOX, "", "- Box is removed: pack.ts:5; used by Crate pack.ts:6"],
    ["box.ts", "Lid", "Top", "- Lid is renamed to Top: used by shut pack.ts:7"],
    ["cart.py", "class Cart", "class Bag", "- Cart is renamed to Bag: fill cart.py:5"],
    ["pool.go", "type Pool", "type Lake", "- Pool is renamed to Lake: used by drain pool.go:5"],
    ["Tank.java", "Tank", "Vat", "- Tank is renamed to Vat: Farm.make Farm.java:2"],
    ["box.ts", "Box", "Box extends Object", ""],
    ["box.ts", "interface Lid", "type Lid =", ""],
    ["box.ts", BOX, "export function Box(props) {\n  return props;\n}\n", ""],
    ["box.ts", "Page", "Home", ""],
    ["pack.ts", "  type Lid\n", "", ""],
    ["cart.py", "class Cart:\n    size = 1\n", "class Bag:\n    size = 1\nCart = Bag\n", ""],
    ["A.cs", "partial class Form\n{\n    int a;\n}\n", "", ""],
  ])("in %s, where %j becomes %j", async (path, from, to, expected) => {
    expect(await affected(edit(repo, path, from, to, true))).toBe(expected);
  });
});

test("a signature that follows a type's renaming is as it was, though other types share the name", async () => {
  const source = (type: string) =>
    `interface ${type} { a: 1 }\nfunction add(to: ${type}) {\n  return to;\n}\nadd({ a: 1 });\n`;
  const till = "class Till {\n  open() {\n    return 1;\n  }\n}\nnew Till().open();\n";
  await using repo = await indexedRepo({ "a.ts": source("Entry"), "b.ts": source("Entry"), "till.ts": till });
  repo.commit();
  repo.write({ "a.ts": source("Line"), "b.ts": source("Row"), "till.ts": till.replace(/ {2}open.*? {2}\}\n/s, "") });
  expect((await repo.json("review")).callers).toMatchObject([{ name: "Till.open", reason: "is removed" }]);
});

test.each(["impl<T: Copy> Pool<T> {", "impl<T> Make<u8> for Pool<T> where T: Copy {"])(
  "in `%s`, Self is Pool<T>",
  async (scope) => {
    const pool = `pub struct Pool<T>(T);\n${scope}\n    pub fn make(other: &Self) -> Self {\n        todo!()\n    }\n}\n`;
    await using repo = await indexedRepo({
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/pool.rs": pool,
      "src/lib.rs": "mod pool;\nfn copy(p: &pool::Pool<u8>) {\n    pool::Pool::make(p);\n}\n",
    });
    expect(await affected(write(repo, "src/pool.rs", pool.replaceAll("Self", "Pool<T>")))).toBe("");
    expect(await affected(write(repo, "src/pool.rs", pool.replaceAll("Self", "Tank<T>")))).toContain("src/lib.rs:3");
  },
);

test("other files do not mind the name of a default export, nor an export that is written apart", async () => {
  await using repo = await indexedRepo({
    "app.ts": "export default function boot() {\n  return 1;\n}\nexport function stop() {\n  return boot();\n}\n",
    "main.ts": 'import boot, { stop } from "./app";\nboot();\nstop();\n',
  });
  expect(await affected(edit(repo, "app.ts", "function boot", "function start"))).toMatch(
    /^- boot is renamed to start: stop app.ts:5 \(/,
  );
  expect(await affected(edit(repo, "app.ts", "export function stop", "export { stop };\nfunction stop"))).toBe("");
});

test("a review finds what is left of a name that the index has lost: imports, uses and calls", async () => {
  await using repo = await indexedRepo({
    ...SHOP,
    "index.ts": '// roundHalfEven\nexport { roundHalfEven as round } from "./round";\n',
    "other.ts": "export const f = (roundHalfEven: number) => roundHalfEven;\n",
  });
  repo.commit();
  const left = async (source: string) => {
    repo.write({ "round.ts": source });
    const [{ possible_callers }] = (await repo.json("review")).callers;
    return possible_callers.flatMap(({ path, lines }) => lines.map((line) => `${path}:${line}`)).sort();
  };
  const places = ["index.ts:2", "ledger.ts:1", "ledger.ts:4", ...[1, 2, 3].map((line) => `test/round.test.ts:${line}`)];
  expect(await left(SHOP["round.ts"].replaceAll("roundHalfEven", "toEven"))).toEqual(places);
  expect(await left(SHOP["round.ts"].replace("export ", ""))).toEqual(places);
});

test("an overload that is deleted has not become the other, and one that changes keeps its callers", async () => {
  const one = "  int Take(int a) { return a; }\n";
  const source = `class Pool {\n${one}  int Take(string a, int b) { return b; }\n}\n`;
  await using repo = await indexedRepo({
    "Pool.cs": source,
    "Run.cs": 'class Run {\n  void One(Pool p) { p.Take(1); }\n  void Two(Pool p) { p.Take("a", 2); }\n}\n',
  });
  repo.commit();
  repo.write({ "Pool.cs": source.replace("int a", "int a, bool b") });
  expect(await repo.ok("review")).toMatch(/gains a required parameter.*\n.*Run.One Run.cs:2\n1 file/);
  repo.write({ "Pool.cs": source.replace(one, "") });
  await repo.ok("index");
  const digest = opencode(repo, "edit", { filePath: "Pool.cs", oldString: one, newString: "" });
  expect(await affected(digest)).not.toContain("Run.Two");
});

test("a review lists the callers that a change left, and the functions that it copied", async () => {
  await using repo = await indexedRepo({ ...SHOP, "prices.ts": SUM_PRICES });
  repo.commit();
  repo.write({
    "round.ts": SHOP["round.ts"].replace("cents: number", "cents: number, digits: number").replace("(1)", "(1, 0)"),
    "ledger.ts": SHOP["ledger.ts"].replace("2,", "2,\n      0,"),
    "cart.ts": SUM_PRICES.replace("sumPrices", "addUp"),
  });
  const { callers, copies, failed } = await repo.json("review", "--strict");
  expect(callers).toMatchObject([{ name: "roundHalfEven", callers: [{ path: "test/round.test.ts", lines: [2] }] }]);
  expect(copies).toMatchObject([{ name: "addUp", repeats: { ref: "prices.ts::sumPrices" } }]);
  expect(failed).toBe(false);
  expect(await repo.ok("review")).toContain(
    "- roundHalfEven in round.ts gains a required parameter (1 caller, 1 use)\n  test/round.test.ts:2\n  used by test/round.test.ts:3\n",
  );
  repo.write({ ...SHOP, "round.ts": SHOP["round.ts"].replace(": number", ": Cents") });
  expect((await repo.json("review")).callers[0].callers).toHaveLength(3);
  repo.write({ "ledger.ts": SHOP["ledger.ts"].replace("settle() {", "settle() {\n    this.check();") });
  expect((await repo.json("review")).callers[0].callers).toHaveLength(2);
  repo.write({ ...SHOP, "round.ts": null });
  expect(await repo.ok("review")).toMatch(/roundHalfEven in round.ts is removed.*\n.*Ledger.settle ledger.ts:4/);
});
