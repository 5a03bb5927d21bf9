// `rag-rat install [HOST] [--project]`
import { cachedExecutable, cacheExecutable, pluginsFolder, unpackPlugins } from "../install/files";
import { HOST_NAMES, HOSTS, hostNamed, isOnPath } from "../install/hosts";
import { describeHost, hostState } from "../install/state";
import { UserError } from "../workspace/errors";
import { findProgram } from "../workspace/programs";
import { VERSION } from "../workspace/version";
import type { Command } from "./command";
import { forEachHost } from "./each-host";
import { installInProject } from "./install-project";

export const install: Command = {
  operands: `[${HOST_NAMES.join("|")}]`,
  flags: {
    project: { help: "Write files to commit, with which teammates' clients offer the plugin in this repository" },
  },
  async run(call) {
    if (call.has("project")) return installInProject(call);
    const [name] = call.operands;
    const hosts = name === undefined ? HOSTS.filter(isOnPath) : [hostNamed(name)];
    if (hosts.length === 0) {
      throw new UserError(`None of ${HOST_NAMES.join(", ")} is on PATH. Install one of them, and run this again.`);
    }
    cacheExecutable();
    unpackPlugins(HOSTS);
    const { done, failed } = forEachHost(hosts, (host) => host.add(pluginsFolder()));
    const installed = await Promise.all(done.map((host) => hostState(host, call.cwd)));

    const executable = cachedExecutable(VERSION);
    const lines = installed.map(describeHost);
    if (installed.length > 0) {
      lines.push("Next, start a new session in a repository. If it has no rag-rat.toml yet, run `rag-rat init` first.");
      if (!findProgram("rag-rat"))
        lines.push(`\`rag-rat\` is not on PATH. The plugins do without, and use ${executable}.`);
    }
    return {
      text: lines.join("\n"),
      json: { version: VERSION, executable, hosts: installed },
      failed,
    };
  },
};
