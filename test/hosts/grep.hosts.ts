// The main job, judged by what the model was told.
import { expect, test } from "bun:test";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";
import { LOAD_CART, SHOP } from "../support/shop";
import { project, untilServed } from "./machine";
import { onEveryClient } from "./routes";

const SKILLS = [...new Bun.Glob("plugins/rag-rat/skills/*/SKILL.md").scanSync(PROJECT)].map(
  (path) => path.split("/")[3],
);
const GREP_HIT = "export function loadCart(";
const OTHER_SHOP = { "lib/basket.py": "\n\ndef loadCart(prices):\n    return sum(prices)\n" };

onEveryClient(
  (setting) => {
    const { client } = setting;

    test("a search gets the digest once, and each project's server answers for that project", async () => {
      await using shop = project(SHOP);
      const lookUp = client.mcp("symbol_lookup", { symbol: "loadCart" });
      const { opening, replies } = await setting.machine.session(shop, [
        untilServed(shop, "loadCart"),
        client.shell("grep -rn loadCart src"),
        client.grep("loadCart"),
        client.grep("checkout"),
        lookUp,
      ]);
      const [first, repeat, another, answer] = replies;
      expect(first).toContain(GREP_HIT);
      expect(first.split(LOAD_CART)).toHaveLength(2);
      // Only the listener remembers, so the hook has reached the server.
      expect(repeat).toContain(GREP_HIT);
      expect(repeat).not.toContain("rag-rat context");
      expect(another).toContain("checkout (function) src/checkout.ts:");
      expect(answer).toContain("src/cart.ts:");
      for (const skill of SKILLS) expect(opening).toContain(skill);

      await using other = project(OTHER_SHOP);
      const elsewhere = await setting.machine.session(other, [untilServed(other, "loadCart"), lookUp]);
      expect(elsewhere.replies[0]).toContain("lib/basket.py:3");
      expect(elsewhere.replies[0]).not.toContain("src/cart.ts");
    });
  },
  ["rag-rat install", "its own plugin commands"],
);

onEveryClient((setting) => {
  const { client } = setting;

  test("a repository without a config is untouched", async () => {
    await using shop = project({ ...SHOP, "rag-rat.toml": null });
    const { replies } = await setting.machine.session(shop, [client.shell("grep -rn loadCart src")]);
    expect(replies[0]).toContain(GREP_HIT);
    expect(replies[0]).not.toContain("rag-rat context");
    expect(shop.git("status", "--porcelain", "--ignored")).toBe("");
    expect(readdirSync(shop.path(".git"))).not.toContain("rag-rat");
  });

  test.if(client.fullContext !== undefined)("after a compaction, the digest comes again", async () => {
    await using shop = project(SHOP);
    const search = client.shell("grep -rn loadCart src");
    const { replies } = await setting.machine.session(shop, [
      untilServed(shop, "loadCart"),
      search,
      search,
      { ...client.shell("seq 500"), usedTokens: client.fullContext },
      search,
    ]);
    expect(replies[0]).toContain(LOAD_CART);
    expect(replies[1]).not.toContain(LOAD_CART);
    expect(replies[3]).toContain(LOAD_CART);
  });

  // It comes last, because a client may not try a server again for a while after it has failed to start.
  test("an executable that is missing, damaged or slow leaves every call its own result", async () => {
    await using shop = project(SHOP);
    await shop.ok("index");
    const executable = setting.machine.home(`.cache/rag-rat/bin/${version}/rag-rat`);
    renameSync(executable, `${executable}.whole`);
    using restore = new DisposableStack();
    restore.defer(() => renameSync(`${executable}.whole`, executable));
    const becomes = (content: string | Uint8Array) => () => writeFileSync(executable, content, { mode: 0o755 });
    const search = client.shell("grep -rn loadCart src");
    const { replies } = await setting.machine.session(shop, [
      search,
      client.read(shop.path("src/cart.ts")),
      becomes(readFileSync(`${executable}.whole`).subarray(0, 1 << 20)),
      client.grep("loadCart"),
      becomes("#!/bin/sh\necho complaint; echo complaint >&2; exit 2"),
      search,
      becomes("#!/bin/sh\nexec sleep 1000"),
      client.grep("function loadCart"),
    ]);
    for (const reply of replies) {
      expect(reply).toContain(GREP_HIT);
      expect(reply).not.toMatch(/rag-rat context|complaint/);
    }
  });
});
