// Whatever it is given, the hook exits 0 by itself with nothing on stderr. The hook benchmark times these cases.
import { Database } from "bun:sqlite";
import { afterAll, describe, expect, test } from "bun:test";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { EXECUTABLE, indexedRepo, type Repo } from "../support/repo";
import { SHOP, symbolsIn } from "../support/shop";

const repo = await indexedRepo(SHOP);
afterAll(() => repo[Symbol.asyncDispose]());
const good = {
  hook_event_name: "PreToolUse",
  session_id: "s",
  cwd: repo.root,
  tool_name: "Bash",
  tool_input: { command: "rg loadCart" },
};
const SILENT = { stdout: "", stderr: "", exitCode: 0 };
const STATE = ".git/rag-rat-cache/index";
const codeIndex = (own: Repo) =>
  own.path(`${STATE}/${readdirSync(own.path(STATE)).find((name) => /^code.*sqlite$/.test(name))}`);

describe.concurrent("stdin", () => {
  test.each([
    ["empty", ""],
    ["truncated", JSON.stringify(good).slice(0, -9)],
    ["binary", new Uint8Array(4096).map((_, at) => at * 131)],
    ["a list", "[{}]"],
    ["null", "null"],
    ["wrongly typed input", JSON.stringify({ ...good, tool_input: "rg loadCart" })],
    ["a wrongly typed command", JSON.stringify({ ...good, tool_input: { command: { rg: 1 } } })],
    ["a wrongly typed pattern", JSON.stringify({ ...good, tool_name: "Grep", tool_input: { pattern: 7, path: [] } })],
    ["no cwd", JSON.stringify({ ...good, cwd: undefined })],
    ["a cwd that is not there", JSON.stringify({ ...good, cwd: "/no/such\0place" })],
    ["groups that multiply", JSON.stringify({ ...good, tool_input: { command: `rg '${"(aa|bb|cc)".repeat(150)}'` } })],
    ["an endless path", JSON.stringify({ ...good, tool_input: { command: `rg loadCart ${"a/".repeat(15_000)}` } })],
    ["an endless cwd", JSON.stringify({ ...good, cwd: good.cwd + "/a".repeat(20_000) })],
    ["50 MB", JSON.stringify({ ...good, tool_input: { command: `rg ${"x".repeat(50 << 20)}` } })],
  ])("%s", async (_, stdin) => {
    expect(await repo.run(["agent-hook"], { stdin })).toEqual(SILENT);
  });

  test.each([
    ["half a payload", "{", ""],
    ["a whole payload", JSON.stringify(good), "loadCart"],
  ])("left open after %s", async (_, text, expected) => {
    const hook = Bun.spawn([EXECUTABLE, "agent-hook"], { env: repo.env, stdin: "pipe", stderr: "pipe" });
    hook.stdin.write(text);
    await hook.stdin.flush();
    expect([await hook.exited, await hook.stderr.text()]).toEqual([0, ""]);
    expect(await hook.stdout.text()).toContain(expected);
  });

  test("behind --config=FILE, with an unknown argument", async () => {
    const result = await repo.run(["--config=rag-rat.toml", "agent-hook", "--verbose"], {
      stdin: JSON.stringify(good),
    });
    expect(result).toEqual({ ...SILENT, stdout: expect.stringContaining("loadCart") });
  });

  test("with a byte-order mark, behind unknown arguments", async () => {
    const result = await repo.run(["agent-hook", "unheard-of", "--verbose", "--config"], {
      stdin: `\ufeff${JSON.stringify(good)}\r\n`,
    });
    expect(result).toEqual({ ...SILENT, stdout: expect.stringContaining("loadCart") });
  });
});

describe.concurrent("a broken workspace is silent, and explain says why", () => {
  test.each([
    ["config", (own: Repo) => own.write({ "rag-rat.toml": "\n[hook\n" }), "rag-rat.toml:2"],
    ["missing index", (own: Repo) => own.write({ [STATE]: null }), "rag-rat index"],
    ["corrupt index", (own: Repo) => writeFileSync(codeIndex(own), "nonsense".repeat(999)), "index --full"],
    [
      "locked index",
      (own: Repo) => {
        const holder = own.resources.use(new Database(codeIndex(own)));
        holder.run("PRAGMA locking_mode = exclusive; BEGIN EXCLUSIVE");
      },
      "locked",
    ],
  ])("%s", async (_, spoil, reason) => {
    await using own = await indexedRepo(SHOP);
    spoil(own);
    expect(await own.digest("rg loadCart")).toBe("");
    expect((await own.run(["explain", "rg loadCart"])).stdout).toContain(reason);
  });
});

describe.concurrent("the fallback answers when the listener", () => {
  const reply = (text: string) => (socket) => socket.end(text);
  test.each([
    ["hangs", () => {}],
    ["hangs up", reply("")],
    ["talks nonsense", reply("\0\u00ff{]\n")],
    ["does not echo the kind", reply('{"v":1,"context":"wrong"}\n')],
    ["sends no text", reply('{"v":1,"kind":"grep_augment","context":{}}\n')],
    ["sends too much", reply(`{"v":1,"kind":"grep_augment","context":"${"x".repeat(1501)}"}\n`)],
    ["never ends its line", (socket) => socket.write("x".repeat(200_000))],
  ])("%s", async (_, data) => {
    await using own = await indexedRepo(SHOP);
    using _listener = Bun.listen({
      unix: own.path(`${STATE}/listener.sock`),
      socket: { data: (socket) => void data(socket) },
    });
    expect(symbolsIn(await own.digest("rg loadCart"))).toEqual(["loadCart"]);
  });

  test.each(["open", "data"])("sits in a folder that others can write to, and speaks on %s", async (event) => {
    await using own = await indexedRepo(SHOP);
    let heard = "";
    const plant = (socket) => void socket.write('{"v":1,"kind":"grep_augment","context":"planted"}\n');
    const data = (socket, chunk) => {
      heard += chunk;
      plant(socket);
    };
    using _listener = Bun.listen({
      unix: own.path(`${STATE}/listener.sock`),
      socket: { data, ...(event === "open" && { open: plant }) },
    });
    chmodSync(own.path(STATE), 0o777);
    expect(symbolsIn(await own.digest("rg loadCart"))).toEqual(["loadCart"]);
    expect(heard).toBe("");
  });
});
