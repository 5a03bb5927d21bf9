// All that rests on the platform while a server runs in a checkout: sockets, watches, open files and spellings of paths.
import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { existsSync, renameSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { $ } from "bun";
import { eventually, tempRepo } from "../support/repo";
import { LOAD_CART, memoryFile, SHOP } from "../support/shop";
import { lookUp, Runner, type Target } from "./target";

const DECOMPOSED = "src/résumé.ts".normalize("NFD");
const defining = (name: string) => `export function ${name}() {}\n`;

const FILES = {
  ...SHOP,
  ...memoryFile("Whole percents", { paths: ["src/discount.ts"] }),
  ...memoryFile("Accents", { paths: [DECOMPOSED.normalize("NFC")] }),
  [DECOMPOSED]: defining("summarise"),
  "git.cmd": '@echo ran> "%~dp0ran.txt"\r\n',
};

/** Enough for a checkout to be recognised where there is no git to make one. */
const BARE_MINIMUM = { ".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": "" };

export function describeSession(target: Target) {
  describe("under a server", () => {
    let runner: Runner;
    let server: Client;
    const until = (digest: () => Promise<string>, text: string) =>
      eventually(async () => (await digest()).includes(text), 60_000).catch(async () => {
        expect(await digest()).toContain(text);
      });

    beforeAll(async () => {
      runner = new Runner(target, tempRepo(FILES, { git: false }));
      if (target.git) await $`${target.git} init -q ${runner.repo.root}`;
      else runner.repo.write(BARE_MINIMUM);
      await runner.ok(["index"]);
      server = await runner.startServer();
      await eventually(async () => JSON.parse(await runner.ok(["explain", "--json", "true"])).listener, 60_000);
    });
    afterAll(() => runner.repo[Symbol.asyncDispose]());

    test("the listener shows a reader each thing once", async () => {
      await until(() => runner.grep("loadCart", "first"), LOAD_CART);
      await eventually(async () => (await runner.grep("loadCart", "first")) === "");
      await until(() => runner.grep("loadCart", "second"), LOAD_CART);
      // The hook is also silent when it is too slow, but then the listener would not have counted the event.
      await eventually(async () => {
        await runner.grep("loadCart", "first");
        const { events, digests } = JSON.parse(await runner.ok(["stats", "--json"]));
        return events > digests && digests > 0;
      });
    });

    test("the watcher follows new files, renamed folders and memories", async () => {
      const { repo } = runner;
      repo.write({ "lib/deep/late.ts": defining("addedLater") });
      await until(() => runner.grep("addedLater"), "lib/deep/late.ts:1");
      renameSync(repo.path("lib"), repo.path("moved"));
      await until(() => runner.grep("addedLater"), "moved/deep/late.ts:1");
      // Wine goes on reporting a renamed folder's events under its old name.
      const edited = target.isWine ? "web/src/page.ts" : "moved/deep/late.ts";
      repo.write({ [edited]: defining("editedThere") });
      await until(() => runner.grep("editedThere"), `${edited}:1`);
      repo.write(memoryFile("Written by hand", { symbols: [`${edited}::editedThere`] }));
      await until(() => runner.grep("editedThere"), "Written by hand");
    });

    test("a memory is added, changed and made private", async () => {
      const fields = ["--kind", "Risk", "--title", "Slow", "--symbol", "saveCart", "--path", runner.path("docs")];
      const added = JSON.parse(await runner.ok(["memory", "add", "--json", ...fields]));
      expect(added).toMatchObject({ symbols: ["src/cart.ts::saveCart"], paths: ["docs/"] });
      await runner.ok(["memory", "edit", added.id, "--title", "Very slow", "--private"]);
      await until(() => runner.grep("saveCart"), "Very slow");
    });

    test("a tool sees what was saved just before", async () => {
      runner.repo.write({ "src/saved.ts": defining("justSaved") });
      expect(await lookUp(server, "justSaved")).toMatch(/src\/saved\.ts:1|Indexing is under way/);
      await until(() => lookUp(server, "justSaved"), "src/saved.ts:1");
    });

    test("the index is rebuilt while the server and hooks read it", async () => {
      let isRebuilding = true;
      const reading = (async () => {
        while (isRebuilding) await Promise.all([lookUp(server, "loadCart"), runner.grep("saveCart")]);
      })();
      const rebuild = runner.ok(["index", "--full", "--json"]).finally(() => {
        isRebuilding = false;
      });
      expect(JSON.parse((await Promise.all([rebuild, reading]))[0])).toMatchObject({ rebuilt: true });
      await until(() => runner.grep("loadCart"), LOAD_CART);
    });

    test.if(target.platform === "darwin")("both spellings of an accent name one file", async () => {
      for (const form of ["NFC", "NFD"]) {
        await until(() => runner.digest("Read", { file_path: runner.path(DECOMPOSED).normalize(form) }), "Accents");
      }
    });

    if (target.platform !== "win32") return;

    /** `/c/a/b` for `C:\a\b`. */
    const inGitBash = (path: string) =>
      runner
        .path(path)
        .replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`)
        .replaceAll("\\", "/");

    test.each([
      ["Grep", () => ({ pattern: "loadCart", path: runner.path("src") }), LOAD_CART],
      ["Read", () => ({ file_path: runner.path("src/discount.ts") }), "Whole percents"],
      ["PowerShell", () => ({ command: "Select-String -Pattern loadCart -Path src\\*.ts" }), LOAD_CART],
      ["PowerShell", () => ({ command: `rg loadCart '${runner.path("src")}'` }), LOAD_CART],
      ["PowerShell", () => ({ command: "Get-Content .\\src\\discount.ts" }), "Whole percents"],
      ["PowerShell", () => ({ command: "cd src; 'x' | Set-Content discount.ts" }), "Whole percents"],
      ["Bash", () => ({ command: `grep -rn loadCart '${inGitBash("src")}'` }), LOAD_CART],
      ["Bash", () => ({ command: `cd '${inGitBash("src")}' && cat discount.ts` }), "Whole percents"],
    ])("%s's spelling of a path is understood (%#)", (tool, input, expected) =>
      until(() => runner.digest(tool, input()), expected),
    );

    test("the checkout's own git.cmd has not been run", () => {
      expect(existsSync(runner.repo.path("ran.txt"))).toBe(false);
    });
  });
}
