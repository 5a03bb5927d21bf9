// `rag-rat install [HOST]`
import { cachedExecutable, cacheExecutable, pluginsFolder, unpackPlugins } from "../install/files";
import type { Host } from "../install/host";
import { HOST_NAMES, HOSTS, hostNamed, isOnPath } from "../install/hosts";
import { describeHost, type HostState, hostState } from "../install/state";
import { describeError, UserError } from "../workspace/errors";
import { findProgram } from "../workspace/programs";
import { VERSION } from "../workspace/version";
import type { Command } from "./command";
import { warn } from "./output";

export const install: Command = {
  operands: `[${HOST_NAMES.join("|")}]`,
  async run({ operands: [name] }) {
    const hosts = name === undefined ? HOSTS.filter(isOnPath) : [hostNamed(name)];
    if (hosts.length === 0) {
      throw new UserError(`None of ${HOST_NAMES.join(", ")} is on PATH. Install one of them, and run this again.`);
    }
    cacheExecutable();
    unpackPlugins();
    const installed: HostState[] = [];
    for (const host of hosts) if (addTo(host)) installed.push(await hostState(host));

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
      failed: installed.length < hosts.length,
    };
  },
};

/** One host's failure does not hold up the others. */
function addTo(host: Host): boolean {
  try {
    host.add(pluginsFolder());
    return true;
  } catch (error) {
    warn(`${host.title}: ${describeError(error)}`);
    return false;
  }
}
