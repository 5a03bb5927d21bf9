// The one suite that every host's entry passes. test/hosts runs the real clients.
import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { HOSTS, hostsFor, readPayload } from "../../src/hook/hosts";
import { HOST_NAMES } from "../../src/install/hosts";
import { type Call, payloadsOf } from "../hosts/payloads";
import { PROJECT } from "../support/project";
import { EXECUTABLE, indexedRepo } from "../support/repo";
import { LOAD_CART, memoryFile, SHOP } from "../support/shop";

const repo = await indexedRepo({
  ...SHOP,
  ...memoryFile("Money is integer cents"),
  ...memoryFile("Saved carts outlive releases", { symbols: ["src/cart.ts::saveCart"] }, "Old fields stay."),
});
afterAll(() => repo[Symbol.asyncDispose]());

const CART = repo.path("src/cart.ts");
const SAVE = "  return JSON.stringify(cart);";
const ENTRIES = await Promise.all(HOST_NAMES.map(async (name) => ({ name, ...(await payloadsOf(name)) })));
const entry = (name: string) => ENTRIES.find((each) => each.name === name);

async function replyTo(payload: object, ...args: string[]) {
  const { stdout, ...rest } = await repo.run(["agent-hook", ...args], { stdin: JSON.stringify(payload) });
  expect(rest).toEqual({ stderr: "", exitCode: 0 });
  return stdout.startsWith("{") ? JSON.parse(stdout) : stdout;
}

test("the hook and the installer know the same hosts", () => {
  expect(HOSTS.map(({ name }) => name)).toEqual(HOST_NAMES);
});

describe.concurrent.each(ENTRIES)("$name", (host) => {
  const after = (call: Call) => replyTo(host.call(repo.root, ...call), host.name);
  const eventFor = (...call: Call) => readPayload({ ...host.call(repo.root, ...call) }, hostsFor([host.name]))?.event;
  const saying = (text: string) => host.reply(expect.stringContaining(text), "call");

  test("a session's start brings the general memories", async () => {
    const expected = host.reply(expect.stringContaining("Money is integer cents"), "start");
    expect(await replyTo(host.start(repo.root), host.name)).toEqual(expected);
  });

  test("a search in the shell gets a digest, and another command or tool nothing", async () => {
    expect(await after(host.shell("grep -rn loadCart src"))).toEqual(saying(LOAD_CART));
    expect(await after(host.shell("git status"))).toBe("");
    expect(await after(["fetch", { pattern: "loadCart", command: "rg loadCart", path: CART }])).toBe("");
  });

  test("a read in the shell brings the memory of its lines, and a write knows whether it has happened", async () => {
    expect(await after(host.shell("sed -n 20,21p src/cart.ts"))).toEqual(saying("Old fields stay."));
    const event = eventFor(...host.shell("sed -i s/a/b/ src/cart.ts"));
    expect(event.host).toBe(host.name);
    expect("isApplied" in event && event.isApplied).toBe(host.isAfterTool);
  });

  if (host.grep) {
    test("its search tool's path, filter and casing count", async () => {
      const call = host.grep("LOADCART", repo.path("src"), "*.ts");
      expect(await after(call)).toEqual(saying(LOAD_CART));
      expect(eventFor(...call)).toMatchObject({
        search: { paths: expect.arrayContaining([repo.path("src")]), globs: ["*.ts"] },
      });
    });
  }

  if (host.read) {
    test("a read brings the memories of exactly its lines", async () => {
      expect(await after(host.read(CART, 19, 20))).toEqual(saying("Old fields stay."));
      expect(await after(host.read(CART, 22, 23))).toEqual(saying("Old fields stay."));
      expect(await after(host.read(CART, 18, 19))).toBe("");
    });
  }

  test("an edit brings the memory of its function", async () => {
    const other = SAVE.replace("cart", "cart.items");
    const call = host.isAfterTool ? host.edit(CART, other, SAVE) : host.edit(CART, SAVE, other);
    expect(await after(call)).toEqual(saying("Old fields stay."));
  });

  test("arguments of any other type are no fault", () => {
    const calls = [host.shell("rg a"), host.grep?.("a", "b", "c"), host.read?.("a", 1, 2), host.edit("a", "b", "c")];
    for (const [tool, input] of calls.filter(Boolean)) {
      for (const junk of [null, 7, "", [], [null], {}]) {
        const inputs = [junk, ...Object.keys(input).map((key) => ({ ...(input as object), [key]: junk }))];
        for (const each of inputs) expect(() => eventFor(tool, each)).not.toThrow();
      }
    }
  });

  if (host.hooksFile) {
    const { hooks } = JSON.parse(readFileSync(join(PROJECT, "plugins", host.hooksFile), "utf8"));
    const groups = Object.values(hooks).flat() as { matcher?: string; hooks?: object[] }[];
    const handlers = groups.flatMap((group) => group.hooks ?? group) as { bash?: string; command?: string }[];
    const [command, ...others] = new Set(handlers.map(({ bash, command }) => bash ?? command));

    async function runCommand(root: string, RAG_RAT_BIN: string) {
      const stdin = new Blob([JSON.stringify(host.call(repo.root, ...host.shell("rg loadCart")))]);
      const script = command.replace(/\$\{\w+\}/g, root);
      const child = Bun.spawn(["/bin/sh", "-c", script], { env: { ...repo.env, RAG_RAT_BIN }, stdin, stderr: "pipe" });
      return [await child.stdout.text(), await child.stderr.text(), await child.exited];
    }

    test("its manifest hooks each tool once", () => {
      const calls = [host.shell(""), host.grep?.("", "", ""), host.read?.("", 1, 1), host.edit("", "", "")];
      for (const [tool] of calls.filter(Boolean)) {
        expect(groups.filter(({ matcher }) => matcher && new RegExp(`^(${matcher})$`).test(tool))).toHaveLength(1);
      }
      expect(others).toEqual([]);
    });

    test("its command answers, and succeeds in silence with a damaged executable or no launcher", async () => {
      const plugin = join(PROJECT, "plugins/rag-rat");
      expect(await runCommand(plugin, EXECUTABLE)).toEqual([expect.stringContaining(LOAD_CART), "", 0]);
      // It complains of its arguments, and exits with 2.
      expect(await runCommand(plugin, Bun.which("ls"))).toEqual(["", "", 0]);
      expect(await runCommand(repo.path("gone"), EXECUTABLE)).toEqual(["", "", 0]);
    });
  }
});

describe.concurrent("particular to a host", () => {
  const send = (name: string, tool: string, input: unknown, result?: object) =>
    replyTo(entry(name).call(repo.root, tool, input, result), name).then(JSON.stringify);

  test.each([
    ["gemini", "run_shell_command", { command: "rg loadCart cart.ts", dir_path: "src" }, LOAD_CART],
    ["qwen", "run_shell_command", { command: "rg loadCart cart.ts", directory: repo.path("src") }, LOAD_CART],
    ["gemini", "grep_search", { pattern: "loadCart(", fixed_strings: true }, LOAD_CART],
    ["pi", "grep", { pattern: "loadCart(", literal: true }, LOAD_CART],
    ["pi", "read", { path: "@src/cart.ts" }, "Old fields stay."],
    ["copilot", "view", { path: CART, view_range: [19, -1] }, "Old fields stay."],
    [
      "copilot",
      "apply_patch",
      `*** Begin Patch\n*** Update File: src/cart.ts\n@@\n-  x\n+${SAVE}\n*** End Patch\n`,
      "Old fields stay.",
    ],
    ["claude", "PowerShell", { command: "rg loadCart" }, LOAD_CART],
  ])("%s's %s", async (name, tool, input, text) => {
    expect(await send(name, tool, input)).toContain(text);
  });

  test("a call that failed gets nothing, unless it is a command", async () => {
    expect(await send("pi", "read", { path: CART }, { isError: true })).toBe('""');
    expect(await send("gemini", "read_file", { file_path: CART }, { error: { message: "refused" } })).toBe('""');
    expect(await send("pi", "bash", { command: "rg loadCart" }, { isError: true })).toContain(LOAD_CART);
  });

  test.each(["gemini", "qwen"])("a file that %s wrote over brings only the memories of what changed", async (name) => {
    const content = SHOP["src/cart.ts"];
    const write = (originalContent: string) =>
      send(
        name,
        "write_file",
        { file_path: CART, content },
        { returnDisplay: { originalContent, newContent: content } },
      );
    expect(await write(content.replace(SAVE, "  return '';"))).toContain("Old fields stay.");
    expect(await write(content.replace("Rounding", "Padding"))).not.toContain("Old fields stay.");
  });

  test("Claude Code's hooks leave Cursor to its own", async () => {
    const claude = entry("claude");
    for (const payload of [claude.call(repo.root, ...claude.shell("rg loadCart")), entry("cursor").start(repo.root)]) {
      for (const args of [[], ["claude"]]) expect(await replyTo({ ...payload, cursor_version: "3" }, ...args)).toBe("");
    }
  });

  test("without a name, only the payloads of the first three hosts are answered", async () => {
    const answered = await Promise.all(
      ["claude", "codex", "opencode", "copilot", "pi"].map(async (name) => {
        const host = entry(name);
        return (await replyTo(host.call(repo.root, ...host.shell("rg loadCart")))) !== "";
      }),
    );
    expect(answered).toEqual([true, true, true, false, false]);
  });
});
