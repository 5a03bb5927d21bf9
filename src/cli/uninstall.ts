// `rag-rat uninstall [HOST] [--purge | --project]`
import { removePlugins } from "../install/files";
import type { Installer } from "../install/host";
import { HOST_NAMES, HOSTS, hostNamed } from "../install/hosts";
import { purgeExecutables, purgeIndexes } from "../install/purge";
import { VERSION } from "../workspace/version";
import type { Call, Command } from "./command";
import { forEachHost } from "./each-host";
import { uninstallFromProject } from "./install-project";

export const uninstall: Command = {
  operands: `[${HOST_NAMES.join("|")}]`,
  flags: {
    purge: { help: "Also delete the cached executables and this repository's indexes. Memories stay" },
    project: { help: "Only take back what `install --project` wrote in this repository" },
  },
  run(call) {
    if (call.has("project")) return uninstallFromProject(call);
    const [name] = call.operands;
    const hosts = name === undefined ? HOSTS : [hostNamed(name)];
    const { done: removed, failed } = forEachHost(hosts, (host) => host.remove());

    const versionsInUse = HOSTS.flatMap(versionInUse);
    if (versionsInUse.length === 0) removePlugins();
    const deleted = call.has("purge") ? purge(call, versionsInUse) : [];
    const lines = [
      ...removed.map(({ title }) => `${title}: the plugin is removed.`),
      ...(removed.length === 0 && !failed ? ["The plugin was not installed."] : []),
      ...deleted.map((path) => `Deleted ${path}`),
      ...(call.has("purge") && versionsInUse.length > 0 ? ["Kept the executable that a remaining plugin uses."] : []),
    ];
    return { text: lines.join("\n"), json: { removed: removed.map(({ name }) => name), deleted }, failed };
  },
};

function purge(call: Call, versionsInUse: string[]): string[] {
  return [...purgeIndexes(call.cwd, call.text("config")), ...purgeExecutables(versionsInUse)];
}

/** Settings that cannot be read may well name the plugin. */
function versionInUse(host: Installer): string[] {
  try {
    const plugin = host.plugin();
    return plugin ? [plugin.version ?? VERSION] : [];
  } catch {
    return [VERSION];
  }
}
