// Installing, upgrading and removing, with the clients' own view of the result.
import { describe, expect, test } from "bun:test";
import { chmodSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VERSIONED_FILES } from "../../build";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";
import { EXECUTABLE } from "../support/repo";
import { LOAD_CART, SHOP } from "../support/shop";
import { CLIENTS } from "./clients";
import { claude } from "./clients/claude";
import { codex } from "./clients/codex";
import { opencode } from "./clients/opencode";
import { Machine, project, untilServed } from "./machine";
import { freshMachine } from "./routes";

/** How many digests one search brings to the model. */
async function digests(machine: Machine) {
  await using shop = project(SHOP);
  await shop.ok("index");
  const { replies } = await machine.session(shop, [machine.client.shell("grep -rn loadCart src")]);
  return replies[0].split(LOAD_CART).length - 1;
}

async function installState(machine: Machine) {
  return JSON.parse(await machine.runDownload("install", "--json")).hosts.map(({ state }) => state);
}

describe.each(CLIENTS)("$name", (client) => {
  const setting = freshMachine(client);

  test("install can be repeated, and uninstall leaves the user's settings as they were", async () => {
    await using machine = new Machine(client);
    await machine.runDownload("install");
    await client.approve?.(machine);
    expect(await installState(machine)).toEqual(["ready"]);
    await machine.runDownload("uninstall", "--purge");
    expect(await digests(machine)).toBe(0);
    const [file, text] = client.settings;
    const left = readFileSync(machine.home(file), "utf8");
    if (client.keeps) expect(left).toContain(client.keeps);
    else expect(left).toBe(text);
    expect(existsSync(machine.home(".local/share/rag-rat"))).toBe(false);
    expect(existsSync(machine.home(`.cache/rag-rat/bin/${version}`))).toBe(false);
  });

  test.if("acceptProject" in client)("a teammate gets the committed plugin, with or without rag-rat", async () => {
    await using machine = new Machine(client);
    machine.env.npm_config_registry = setting.mirror.npm;
    await using origin = project(SHOP);
    await origin.ok("install", "--project");
    origin.commit();
    origin.git("clone", "-q", ".", "../clone");
    const clone = origin.at("../clone");
    await clone.ok("index");
    await client.acceptProject(machine, clone.root);
    const search = client.shell("grep -rn loadCart src");
    const getsExecutable = () => cpSync(EXECUTABLE, machine.home(`.cache/rag-rat/bin/${version}/rag-rat`));
    const { replies } = await machine.session(clone, [search, getsExecutable, search]);
    expect(replies[0]).toContain("export function loadCart(");
    expect(replies.map((reply) => reply.split(LOAD_CART).length - 1)).toEqual([0, 1]);

    // Their own installation then takes its place. A listener would hide a second answer.
    await machine.runDownload("install");
    await client.approve?.(machine);
    machine.write("hooks-only", `#!/bin/sh\n[ "$1" = agent-hook ] && exec '${EXECUTABLE}' "$@"`);
    chmodSync(machine.home("hooks-only"), 0o755);
    const both = await machine.session(clone, [search], { RAG_RAT_BIN: machine.home("hooks-only") });
    expect(both.replies[0].split(LOAD_CART)).toHaveLength(2);
  });

  test.if("addPlugin" in client)("uninstall removes a plugin that the client's own commands added", async () => {
    await using machine = new Machine(client);
    Object.assign(machine.env, { npm_config_registry: setting.mirror.npm, RAG_RAT_BIN: EXECUTABLE });
    await client.addPlugin(machine, setting.mirror);
    await client.approve?.(machine);
    expect(await machine.runDownload("uninstall")).toContain("the plugin is removed");
    expect(await digests(machine)).toBe(0);
  });

  test.if("addPlugin" in client)("install replaces an older plugin from elsewhere", async () => {
    const { machine, mirror } = setting;
    for (const path of VERSIONED_FILES.map((path) => join(mirror.project.root, path))) {
      writeFileSync(path, readFileSync(path, "utf8").replaceAll(version, "0.0.1"));
    }
    mirror.project.commit();
    await client.addPlugin(machine, mirror);
    await client.approve?.(machine);

    expect(await installState(machine)).toEqual([client.approve ? "unapproved" : "ready"]);
    await client.approve?.(machine);
    expect(await installState(machine)).toEqual(["ready"]);
    expect(await digests(machine)).toBe(1);
  });
});

describe("claude", () => {
  const setting = freshMachine(claude);

  test.each([".", "plugins/rag-rat"])("validates %s strictly", async (path) => {
    const output = await setting.machine.run("claude", "plugin", "validate", "--strict", join(PROJECT, path));
    expect(output).toContain("Validation passed");
  });
});

describe("codex", () => {
  const setting = freshMachine(codex);

  test("the agent runs init and memory add inside the sandbox, and the server takes them up", async () => {
    const { machine } = setting;
    await machine.runDownload("install");
    await codex.approve(machine);
    await using shop = project({ ...SHOP, "rag-rat.toml": null });
    const launcher = `'${machine.home(`.codex/plugins/cache/rag-rat/rag-rat/${version}/scripts/rag-rat`)}'`;
    const memory = "--kind Invariant --title 'Carts start empty' --body 'Nothing is stored.' --symbol loadCart";
    const { replies } = await machine.session(shop, [
      codex.shell("touch .git/probe; echo status $?"),
      codex.shell(`${launcher} init --yes; echo status $?`),
      untilServed(shop, "loadCart"),
      codex.shell(`${launcher} memory add ${memory}; echo status $?`),
      untilServed(shop, "loadCart", "Carts start empty"),
      codex.grep("loadCart"),
    ]);
    const [probe, init, add, search] = replies;
    expect(probe).toContain("status 1");
    expect(init).toContain("status 0");
    expect(add).toContain("status 0");
    expect(search).toContain("[Invariant] Carts start empty");
    expect(search).toContain(LOAD_CART);
  });
});

describe("opencode", () => {
  const setting = freshMachine(opencode);

  test("its package brings the executable of this platform and no other", async () => {
    await using machine = new Machine(opencode);
    machine.env.npm_config_registry = setting.mirror.npm;
    await opencode.addPlugin(machine, setting.mirror);
    const found = await machine.run("find", machine.home(), "-name", "rag-rat-linux-*", "-printf", "%f\n");
    expect(found).toBe("rag-rat-linux-x64\n");
  });
});
