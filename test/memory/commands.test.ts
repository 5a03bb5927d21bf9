import { expect, test } from "bun:test";
import { indexedRepo, tempRepo } from "../support/repo";
import { memoryFile, SHOP, titlesIn } from "../support/shop";
import { add, anchors, FOLDER, memoryFiles } from "./support";

test.concurrent("a memory is added, shown, edited, rebound and retired, and each grep sees it at once", async () => {
  await using repo = await indexedRepo(SHOP);
  const recalled = async (command: string) => titlesIn(await repo.digest(command));
  const { id } = await add(
    repo,
    "Cents",
    "--body",
    "No floats.",
    "--symbol",
    "Cart::total",
    "--trigger",
    "PRICE_SCALE",
  );
  expect(memoryFiles(repo)).toEqual([`cents-${id}.md`]);
  expect(await recalled("rg Cart.total")).toEqual(["Cents"]);
  expect(await repo.ok("memory", "show", id)).toBe(
    `${id} [Invariant] Cents\nsymbol: src/cart.ts:10 Cart.total\ntriggers: PRICE_SCALE\nfile: ${FOLDER}/cents-${id}.md\n\nNo floats.\n`,
  );

  await repo.run(["memory", "edit", id, "--title", "Pennies", "--kind", "risk", "--body", "-"], {
    stdin: "- a\r\n- b\r\n",
  });
  const rebound = await repo.json("memory", "rebind", id, "--symbol", "checkout");
  expect(rebound).toMatchObject({ kind: "Risk", body: "- a\n- b", symbols: ["src/checkout.ts::checkout"] });
  expect(await recalled("rg Cart.total")).toEqual([]);
  expect(await recalled("rg PRICE_SCALE")).toEqual(["Pennies"]);

  expect((await repo.json("memory", "retire", id)).status).toBe("obsolete");
  expect(await recalled("rg checkout")).toEqual([]);
  expect(await repo.json("memory", "list", "--status", "obsolete")).toHaveLength(1);
});

test.concurrent("add names the cause of each refusal, and writes nothing", async () => {
  await using repo = await indexedRepo({ ...SHOP, "b.ts": "function checkout() {}\n" });
  const cases: [string[], number, string][] = [
    [["--symbol", "checkout"], 1, "src/checkout.ts::checkout (line 3)"],
    [["--symbol", "loadCarts"], 1, "Did you mean loadCart?"],
    [["--symbol", "b.ts::loadCart"], 1, "Did you mean src/cart.ts::loadCart?"],
    [["--path", "src/nothing"], 1, "There is no src/nothing"],
    [["--path", "../home"], 1, "is outside"],
    [["--title", "x".repeat(161)], 1, "has 161 characters, and the limit is 160"],
    [["--body", "x".repeat(8001)], 1, "the limit is 8000"],
    [["--kind", "Invarient"], 2, "Did you mean Invariant?"],
    [["--title", " "], 2, "--title is missing"],
  ];
  for (const [flags, exitCode, message] of cases) {
    const result = await repo.run(["memory", "add", "--kind", "Risk", "--title", "T", ...flags]);
    expect(result).toEqual({ exitCode, stdout: "", stderr: expect.stringContaining(message) });
  }
  expect(await repo.json("memory", "list")).toEqual([]);
});

test.concurrent("add takes paths from the working directory, code saved a moment ago, and a duplicate once", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.write({ "src/new.ts": "export function refund() {}\n" });
  const args = ["memory", "add", "--json", "--kind", "Risk", "--symbol", "refund", "--path", ".", "--title"];
  const first = JSON.parse((await repo.run([...args, "Größe"], { cwd: "src" })).stdout);
  expect(first).toMatchObject({ symbols: ["src/new.ts::refund"], paths: ["src/"], duplicate: false });
  expect(titlesIn(await repo.digest("rg refund"))).toEqual(["Größe"]);
  const second = JSON.parse((await repo.run([...args, "GRÖßE"], { cwd: "src" })).stdout);
  expect(second).toMatchObject({ id: first.id, duplicate: true });
});

test.concurrent("search finds by words, trigger, symbol and path, the nearest first", async () => {
  await using repo = tempRepo({
    ...SHOP,
    ...memoryFile("class", { symbols: ["Cart"] }, "Discounts come first."),
    ...memoryFile("method", { symbols: ["Cart.total"], tags: ["money"] }, "Discounts and rounding."),
    ...memoryFile("folder", { paths: ["src/"], triggers: ["VAT_RATE"] }),
    ...memoryFile("retired", { status: "obsolete" }, "Rounding."),
  });
  const search = async (...args: string[]) => (await repo.json("memory", "search", ...args)).map(({ title }) => title);
  expect(await search("round", "discount")).toEqual(["method", "class"]);
  expect(await search("rounding", "--all")).toContain("retired");
  expect(await search("VAT_RATE")).toEqual(["folder"]);
  expect(await search("--symbol", "Cart.total")).toEqual(["method", "class"]);
  expect(await search("--path", "src/cart.ts")).toEqual(["method", "class", "folder"]);
  expect(await search("money", "--path", "src")).toEqual(["method"]);
  expect(await search('NEAR( " * roll-back')).toEqual([]);
  expect(await repo.ok("memory", "search", "Cart", "--limit", "1")).toContain("1 of 2 shown");
});

test.concurrent("private memories stay out of git, reach every worktree, and hide where their code is missing", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.commit();
  repo.git("worktree", "add", "-q", "../other");
  repo.write({ "draft.ts": "function draft() {}\n" });
  await add(repo, "Here only", "--private", "--symbol", "draft", "--trigger", "DRAFT_MODE");
  const { id } = await add(repo, "Everywhere", "--private", "--symbol", "checkout");
  expect(repo.git("status", "--porcelain")).toBe("?? draft.ts\n");

  const other = repo.at("../other");
  expect(await other.ok("memory", "doctor")).toBe("2 memories checked: no problems.\n");
  expect(titlesIn(await other.digest("rg 'checkout|DRAFT_MODE'"))).toEqual(["Everywhere"]);

  await repo.ok("memory", "edit", id, "--shared");
  expect(memoryFiles(repo)).toEqual([`everywhere-${id}.md`]);
  expect(await repo.json("memory", "list")).toHaveLength(2);
});

test.concurrent("two branches that each add a memory merge", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.commit();
  for (const branch of ["one", "two"]) {
    repo.git("checkout", "-q", "-b", branch, "main");
    await add(repo, "Same title", "--body", branch, "--symbol", "checkout");
    repo.commit();
  }
  repo.git("merge", "-q", "--no-edit", "one");
  expect(await repo.ok("memory", "doctor")).toBe("2 memories checked: no problems.\n");
});

test.concurrent("doctor fails on a gone anchor, ranks candidates, and is content after rebind", async () => {
  await using repo = await indexedRepo(SHOP);
  const { id } = await add(repo, "Two", "--symbol", "applyDiscount", "--symbol", "saveCart", "--path", "docs/guide.md");
  repo.write({
    "src/discount.ts": SHOP["src/discount.ts"].replace("applyDiscount", "reduced").replace("100", "1000"),
    "docs/guide.md": null,
    "manual/guide.md": "# Guide\n",
  });
  const { stdout, exitCode } = await repo.run(["memory", "doctor"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/::applyDiscount \(gone\)\n {2}candidate src\/discount.ts::reduced \(line 3, \d+% alike\)/);
  expect(stdout).toContain("docs/guide.md (gone)\n  candidate manual/guide.md\n");
  expect((await repo.run(["memory", "confirm", id])).stderr).toContain("applyDiscount is gone");

  await repo.ok("memory", "rebind", id, "--from", "applyDiscount", "--symbol", "reduced");
  await repo.ok("memory", "rebind", id, "--from", "docs/guide.md");
  expect(await anchors(repo)).toEqual({ Two: "current src/cart.ts::saveCart, current src/discount.ts::reduced" });
  await repo.ok("memory", "doctor");
});

test.concurrent("doctor --since looks only at what the diff affects", async () => {
  await using repo = await indexedRepo({
    ...SHOP,
    ...memoryFile("Old", { paths: ["lost/"] }),
    [`${FOLDER}/old.md`]: "?",
  });
  await add(repo, "Save", "--symbol", "saveCart");
  await add(repo, "Pay", "--symbol", "checkout");
  repo.write({ "src/checkout.ts": null, "src/pay.ts": SHOP["src/checkout.ts"] });
  repo.commit();
  const since = async (ref = "main") => {
    const { stdout, exitCode } = await repo.run(["memory", "doctor", "--since", ref, "--json"]);
    return [exitCode, ...JSON.parse(stdout).findings.map(({ problem }) => problem)];
  };
  repo.git("checkout", "-q", "-b", "work");
  repo.write({ "src/cart.ts": SHOP["src/cart.ts"].replace("stringify(cart)", "stringify(cart.items)") });
  repo.commit();
  expect(await since()).toEqual([0, "stale"]);
  repo.write({ "src/pay.ts": null, [`${FOLDER}/new.md`]: "?" });
  expect(await since()).toEqual([1, "broken", "gone", "stale"]);
  expect((await repo.run(["memory", "doctor", "--since=--output=x"])).stderr).toContain("knows no commit");
});
