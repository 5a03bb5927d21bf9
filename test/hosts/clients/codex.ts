import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Client } from "../clients";
import type { Machine } from "../machine";

/** Its models call every tool from a script. */
const script = (tool: string, input: unknown, field = "") => ({
  tool: "exec",
  input: `text((await tools.${tool}(${JSON.stringify(input)}))${field})`,
});
const shell = (cmd: string) => script("exec_command", { cmd }, ".output");
const patch = (...lines: string[]) =>
  script("apply_patch", ["*** Begin Patch", ...lines, "*** End Patch\n"].join("\n"));
const marked = (mark: string, text: string) => text.replace(/\n$/, "").replace(/^/gm, mark);

const OWN_SETTINGS = '# mine\nmodel_verbosity = "low"\n';

export const codex: Client = {
  name: "codex",
  npmPackage: "@openai/codex@0.177.3",
  executable: "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex",
  settings: [".codex/config.toml", OWN_SETTINGS],
  keeps: OWN_SETTINGS,

  async addPlugin(machine, mirror) {
    await machine.run("codex", "plugin", "marketplace", "add", mirror.git);
    await machine.run("codex", "plugin", "add", "rag-rat@rag-rat");
  },

  /** Writes what "Trust all and continue" does. */
  async approve(machine) {
    const config = machine.home(".codex/config.toml");
    const hooks = (await ask(machine, "hooks/list", { cwds: [machine.home()] })).data[0].hooks;
    writeFileSync(config, readFileSync(config, "utf8").replace(/^\[hooks\.state\..*\n(trusted_.*\n)+/gm, ""));
    for (const { key, currentHash } of hooks) {
      const [hook, content] = currentHash.split("/");
      appendFileSync(
        config,
        `\n[hooks.state."${key}"]\ntrusted_hash = "${hook}"\ntrusted_content_hash = "${content}"\n`,
      );
    }
  },

  /** Does what choosing it under /plugins does. */
  async acceptProject(machine, project) {
    const { marketplaces } = await ask(machine, "plugin/list", { cwds: [project] });
    await ask(machine, "plugin/install", { marketplacePath: marketplaces[0].path, pluginName: "rag-rat" });
    await codex.approve(machine);
  },

  session: (url) => ({
    args: [
      ...["exec", "--sandbox", "workspace-write", "-c", 'model_provider="scripted"', "-c"],
      `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="MODEL_KEY",wire_api="responses"}`,
      "Go.",
    ],
    env: { MODEL_KEY: "dummy" },
  }),
  asksForSummary: /CONTEXT CHECKPOINT COMPACTION/,
  fullContext: 2_000_000,

  shell,
  grep: (pattern) => shell(`git grep --untracked -n '${pattern}'`),
  mcp: (tool, input) => script(`mcp__rag_rat__${tool}`, input),
  read: (path, lines) => shell(`${lines ? `head -n ${lines}` : "cat"} '${path}'`),
  write: (path, content) => patch(`*** Add File: ${path}`, marked("+", content)),
  edit: (path, before, after) => patch(`*** Update File: ${path}`, "@@", marked("-", before), marked("+", after)),
};

async function ask(machine: Machine, method: string, params: object) {
  await using server = Bun.spawn(["codex", "app-server"], { env: machine.env, stdio: ["pipe", "pipe", "ignore"] });
  server.stdin.write(
    `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"0"}}}\n{"method":"initialized"}\n` +
      `${JSON.stringify({ id: 2, method, params })}\n`,
  );
  await server.stdin.flush();
  for await (const line of createInterface(Readable.from(server.stdout))) {
    if (JSON.parse(line).id === 2) return JSON.parse(line).result;
  }
}
