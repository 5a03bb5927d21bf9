// Installing, upgrading and removing, with the clients' own view of the result.
import { describe, expect, test } from "bun:test";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { VERSIONED_FILES } from "../../build";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";
import { LOAD_CART, SHOP } from "../support/shop";
import { CLIENTS } from "./clients";
import { claude } from "./clients/claude";
import { codex } from "./clients/codex";
import { opencode } from "./clients/opencode";
import { Machine, project, untilServed } from "./machine";
import { freshMachine } from "./routes";

/** A setting of the user's own in each client: the file, its text, and what must outlast us. */
const OWN_SETTINGS = {
  claude: [".claude/settings.json", '{ "env": { "MINE": "kept" } }\n', '"MINE": "kept"'],
  codex: [".codex/config.toml", '# mine\nmodel_verbosity = "low"\n', '# mine\nmodel_verbosity = "low"\n'],
  opencode: [".config/opencode/opencode.jsonc", '{\n  // mine\n  "share": "disabled"\n}\n', "// mine"],
};

/** How many digests one search brings to the model. */
async function digests(machine: Machine, files = {}) {
  await using shop = project({ ...SHOP, ...files });
  await shop.ok("index");
  const { replies } = await machine.session(shop, [machine.client.shell("grep -rn loadCart src")]);
  return replies[0].split(LOAD_CART).length - 1;
}

async function installState(machine: Machine) {
  return JSON.parse(await machine.runDownload("install", "--json")).hosts.map(({ state }) => state);
}

describe.each(CLIENTS)("$name", (client) => {
  const setting = freshMachine(client);

  test("install replaces older plugins from anywhere and can be repeated, and uninstall leaves the rest", async () => {
    const { machine, mirror } = setting;
    const [file, text, kept] = OWN_SETTINGS[client.name];
    mkdirSync(dirname(machine.home(file)), { recursive: true });
    writeFileSync(machine.home(file), text);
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

    await machine.runDownload("uninstall", "--purge");
    expect(await digests(machine)).toBe(0);
    expect(readFileSync(machine.home(file), "utf8")).toContain(kept);
    expect(existsSync(machine.home(".local/share/rag-rat"))).toBe(false);
    expect(existsSync(machine.home(`.cache/rag-rat/bin/${version}`))).toBe(false);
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

  test("a plugin that is listed twice answers once", async () => {
    const { machine } = setting;
    await machine.runDownload("install");
    cpSync(join(PROJECT, "plugins"), machine.home("clone"), { recursive: true });
    await machine.run("opencode", "plugin", machine.home("clone/opencode"), "--global");
    await machine.run("rm", "-rf", machine.home(".local/state/opencode/locks"));
    // A listener would hide the second answer.
    const noServer = { "opencode.json": '{ "mcp": { "rag-rat": { "enabled": false } } }' };
    expect(await digests(machine, noServer)).toBe(1);
  });
});
