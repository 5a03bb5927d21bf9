import { afterAll, describe, expect, test } from "bun:test";
import { indexedRepo } from "../support/repo";
import { lane, SHOP, symbolsIn } from "../support/shop";

const stores = Object.fromEntries(
  ["a", "b", "c", "d", "e"].map((name) => [
    `stores/${name}.py`,
    `class ${name.toUpperCase()}Store:\n    def fetch(self):\n        pass\n`,
  ]),
);
const repo = await indexedRepo({
  ...SHOP,
  ...stores,
  "stores/use.py":
    "import os\nfrom stores.d import DStore\n\ndef run(other):\n    DStore().fetch()\n    other.fetch()\n    os.environ.get('X')\n",
  "stores/cache.py":
    "from stores.a import AStore\n\nclass Cache(AStore):\n    def get(self):\n        pass\n\ndef größe():\n    pass\n\ndef init():\n    pass\n",
  "tests/test_cart.py": "def checkout():\n    pass\n\ndef test_it():\n    checkout()\n",
  "lib/watch.rs":
    "struct Watcher;\nimpl Watcher {\n    fn new() {}\n    fn spawn() {}\n}\nstruct Timer;\nimpl Timer {\n    fn new() {}\n}\nfn open() {}\n",
  "lib/cart.go": "package lib\n\ntype Basket struct{}\n\nfunc (b *Basket) Sum() int { return 0 }\n",
  "lib/StopWatch.java": "class StopWatch {\n  StopWatch() {}\n  StopWatch(int laps) {}\n}\n",
  "lib/di.ts": "export function Injectable() {}\nexport function ts() {}\n",
  "app/[id]/route.ts": "export function load() {}\n",
  "many.py": Array.from({ length: 230 }, (_, n) => `class K${n}:\n    def probe(self): pass\n`).join(""),
  "lib/price.py": "class Price:\n    def __eq__(self, other): pass\n    @property\n    def gross(self): pass\n",
  "net/http/request.go": "package http\n\ntype Request struct{}\n",
  "net/http/cgi/child.go": "package cgi\n\nfunc Request() {}\n\nfunc Übersicht() {}\n",
  "lib/stock.rb": "class Stock\n  def sold_out?; end\nend\n",
  "lib/pipe.go":
    "package lib\n\ntype Sink interface{ Flush() }\ntype File struct{}\n\nfunc (f File) Flush() {}\nfunc drain(s Sink) { s.Flush() }\n",
  "lib/line.py":
    "class Line:\n    unit_price = 0\n    def net(self):\n        return self.unit_price\n    def tax(self):\n        return UNIT_PRICE\n",
  "rare/probe.py": "def probe(): pass\n",
});
afterAll(() => repo[Symbol.asyncDispose]());

test("a symbol's line holds its place, counts, signature and neighbours", async () => {
  expect(await repo.digest("rg 'Cart::total' src")).toBe(
    [
      "rag-rat context for this search",
      "Matching symbols:",
      "- Cart.total (method) src/cart.ts:10-13, 1 caller, 2 callees: total(discount?: Discount): number",
      "  calls Cart.subtotal :6, applyDiscount src/discount.ts:3; called by checkout src/checkout.ts:3",
    ].join("\n"),
  );
});

describe.concurrent("which symbols a search matches", () => {
  test.each([
    ["rg 'class StopWatch'", ["StopWatch"]],
    ["rg loadCart src | head", ["loadCart"]],
    ["# look\nif true; then (rg loadCart 2>/dev/null > out.txt); fi", ["loadCart"]],
    ["grep -rnC 2 loadCart src", ["loadCart"]],
    ["rg -e loadCart -e saveCart", ["loadCart", "saveCart"]],
    ["rg loadCart; rg saveCart; rg loadCart", ["loadCart", "saveCart"]],
    ["grep -r 'loadCart\\|saveCart' .", ["loadCart", "saveCart"]],
    ["grep -r 'loadCart|saveCart' .", []],
    ["rg '(?i)loadcart'", ["loadCart"]],
    ["rg -i 'übersicht|GRÖßE'", ["Übersicht", "größe"]],
    ["rg übersicht", []],
    ["rg 'http\\.Request'", ["Request"]],
    ["rg 'net\\.Request'", ["Request", "Request"]],
    ["rg loadcart", []],
    ["rg loadCar", []],
    ["rg '@Injectable|größe|fn open|def init'", ["Injectable", "größe", "open", "init"]],
    ["rg 'func \\(b \\*Basket\\) Sum'", ["Basket.Sum"]],
    ["rg 'cart\\.ts'", []],
    ["rg Cart.prototype.total", ["Cart.total"]],
    ["rg Watcher::new", ["Watcher.new"]],
    ["rg Timer::spawn", []],
    ["rg Vec::new", []],
    ["rg 'Cache\\.fetch'", ["AStore.fetch"]],
    ["rg 'discount\\.applyDiscount'", ["applyDiscount"]],
    ["rg 'os\\.environ\\.get'", []],
    ["rg fetch stores/b.py", ["BStore.fetch"]],
    ["rg fetch stores/{b,c}.py", ["BStore.fetch", "CStore.fetch"]],
    ["rg fetch -g '**/e.py'", ["EStore.fetch"]],
    ["rg fetch src", []],
    ["rg unit_price lib", ["Line.unit_price"]],
    ["rg unit_price src", []],
    ["rg 'Line\\.unit_price' src", ["Line.unit_price"]],
    ["rg 'order\\.unit_price'", []],
    ["rg 'round\\(.*unit_price'", []],
    ["rg 'x = .*fetch\\(.*y'", []],
    ["rg 'x = .*fetch\\(.*y' stores/b.py", ["BStore.fetch"]],
    ["rg 'def fetch|class EStore' stores/[b-e].py", ["EStore.fetch", "DStore.fetch", "BStore.fetch", "EStore"]],
    ["rg applyDiscount docs", ["applyDiscount"]],
    ["rg checkout", ["checkout", "checkout"]],
    ["rg load 'app/[id]/route.ts'", ["load"]],
    ["rg probe rare", ["probe"]],
    ["rg 'K229\\.probe'", ["K229.probe"]],
    ["cd /tmp && rg loadCart ROOT/src", ["loadCart"]],
  ])("%j", async (command, expected) => {
    expect(symbolsIn(await repo.digest(command.replace("ROOT", repo.root)))).toEqual(expected);
  });
});

describe.concurrent("silence", () => {
  test.each([
    "bun test | grep loadCart",
    'echo "try grep loadCart"',
    "rg --files src",
    "grep loadCart /var/log/app.log",
    "cd ../other && rg loadCart",
    'cd "$SOMEWHERE" && rg loadCart',
    "rg loadCart node_modules/shop",
    'rg "$NAME" src',
    "grep -f words.txt src",
    "cat <<EOF\nrg loadCart\nEOF",
  ])("%j", async (command) => {
    expect(await repo.digest(command)).toBe("");
  });
});

test("of many namesakes it gives the most called three, and the total", async () => {
  const digest = await repo.digest("rg fetch");
  expect(symbolsIn(digest)).toEqual(["DStore.fetch", "AStore.fetch", "BStore.fetch"]);
  expect(digest).toEndWith("3 of 5 definitions of fetch");
  expect(await repo.digest("rg probe")).toEndWith("3 of 200+ definitions of probe");
});

test("source comes before tests, however often they are called", async () => {
  expect(lane(await repo.digest("rg checkout"), "Matching symbols")[0]).toContain("src/checkout.ts:3");
});

test("a caller in source is named however many tests call it, beside one of those", async () => {
  const tests = Array.from({ length: 40 }, (_, n) => `test_${n}`).map((name) => `def ${name}():\n    add_tax()\n`);
  await using own = await indexedRepo({
    "tax.py": "def add_tax():\n    pass\n",
    "a/tests/test_tax.py": `from tax import add_tax\n${tests.join("")}`,
    "z/bill.py": "from tax import add_tax\ndef send_bill():\n    add_tax()\n",
  });
  expect(await own.digest("rg add_tax")).toEndWith("called by send_bill z/bill.py:2, test_0 a/tests/test_tax.py:2");
});

test("a guessed call is no caller, and makes the count a lower bound", async () => {
  expect(await repo.digest("rg fetch stores/d.py")).toContain("1+ callers");
  expect(await repo.digest("rg fetch stores/b.py")).toContain("callers unknown");
  expect(await repo.digest("rg 'Cache\\.get'")).toContain(", 0 callers");
});

test("what is called without its name being called is not said to have no callers", async () => {
  expect((await repo.digest("rg '__eq__|gross'")).match(/callers unknown/g)).toHaveLength(2);
});

test("nor is a method that may be called through an interface which it never names", async () => {
  expect(await repo.digest("rg File.Flush")).toContain("callers unknown");
});

test("what cannot be called has no counts, which would make it look unused", async () => {
  expect(await repo.digest("rg 'Sink|Discount'")).not.toContain("0 callers");
});

test("a name finds the method that only adds a question mark to it", async () => {
  expect(await repo.digest("rg sold_out")).toContain("Stock.sold_out? (method) lib/stock.rb:2");
});

test("a value says which functions of its file name it", async () => {
  expect(await repo.digest("rg unit_price")).toEndWith("unit_price = 0\n  named in Line.net :3");
});

test("a class names its bases, and neither its members nor its imports are calls", async () => {
  expect(await repo.digest("rg 'class Cache'")).toContain(
    "0 callers, 0 callees: Cache(AStore)\n  extends AStore stores/a.py:1",
  );
});

test("every searched name gets a line before any gets more", async () => {
  const names = Array.from({ length: 16 }, (_, n) => `K${n + 10}`);
  const digest = await repo.digest(`rg 'fetch|${names.join("|")}|saveCart'`);
  expect(symbolsIn(digest)).toEqual(["DStore.fetch", ...names, "saveCart"]);
});

test("with split_patterns = false the base rule stands alone", async () => {
  await using base = await indexedRepo({ ...SHOP, "rag-rat.toml": "[hook]\nsplit_patterns = false\n" });
  const cases = {
    loadCart: ["loadCart"],
    "\\bloadCart\\b": ["loadCart"],
    "^loadCart\\(": ["loadCart"],
    "Cart::total": ["Cart.total"],
    "Cart\\.total": ["Cart.total"],
    "loadCart|saveCart": [],
    "function loadCart": [],
    "loadCart.*saveCart": [],
  };
  for (const [pattern, expected] of Object.entries(cases)) {
    expect([pattern, symbolsIn(await base.digest(`rg '${pattern}'`))]).toEqual([pattern, expected]);
  }
});

test("a search in a nested clone is told that it is left out, and so is whoever runs doctor", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.write({ "third/maps/route.py": "def plan_route():\n    pass\n" });
  repo.at("third/maps").git("init", "-q");
  const note = "Code index:\n- third/maps is a git checkout of its own, so its symbols and calls are not indexed.";
  expect(await repo.digest("rg plan_route third/maps/route.py")).toBe(`rag-rat context for this search\n${note}`);
  expect(await repo.digest("rg loadCart src third/maps")).toEndWith(note);
  expect(await repo.digest("rg loadCart src")).not.toContain(note);
  expect((await repo.run(["doctor"])).stdout).toContain("Left out third/maps, a checkout of its own.");
});

test("a function that is also called through a variable has no exact count", async () => {
  await using repo = await indexedRepo({
    "core.ts": "export function weigh() {}\nexport function first() {\n  weigh();\n}\n",
    "api.ts": 'import * as core from "./core";\nexport const weigh = core.weigh;\n',
    "app.ts": 'import { weigh } from "./api";\nexport function second() {\n  weigh();\n}\n',
  });
  expect(await repo.digest("rg weigh core.ts")).toContain("core.ts:1, 1+ callers");
});
