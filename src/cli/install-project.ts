// `rag-rat install --project` and `rag-rat uninstall --project`. They change the checkout, and nothing on the machine.
import { type Change, makeAll, undoAll } from "../install/changes";
import { checkoutTop, isOffered } from "../install/checkout";
import type { Installer } from "../install/host";
import { HOSTS, hostNamed } from "../install/hosts";
import { UsageError, UserError } from "../workspace/errors";
import { pathInside } from "../workspace/paths";
import { VERSION } from "../workspace/version";
import type { Call, Report } from "./command";
import { forEachHost } from "./each-host";

export function installInProject(call: Call): Report {
  // Without a config the plugin would be silent, and this could be any folder.
  const top = call.workspace().boundary;
  const { done, failed } = forEachHost(chosenHosts(call), (host) => makeAll(changesOf(host, top)));
  const hosts = done.map((host) => ({
    host: host.name,
    title: host.title,
    paths: changesOf(host, top).map(({ path }) => pathInside(top, path)),
  }));
  const lines = hosts.map(({ title, paths }) => `${title}: ${paths.join(", ")}`);
  if (lines.length > 0) {
    lines.push("Commit these. They hold no executable: for a teammate without `rag-rat`, the hooks stay silent.");
  }
  return { text: lines.join("\n"), json: { version: VERSION, hosts }, failed };
}

export function uninstallFromProject(call: Call): Report {
  if (call.has("purge"))
    throw new UsageError("--purge is about this machine, and --project about the repository. Give one of them.");
  const top = checkoutTop(call.cwd);
  const chosen = chosenHosts(call);
  const others = HOSTS.filter((host) => !chosen.includes(host) && isOffered(host, top));
  const stillUsed = others.flatMap((host) => changesOf(host, top).map(({ path }) => path));
  const { done, failed } = forEachHost(chosen, (host) => {
    const changes = changesOf(host, top).filter(({ path }) => !stillUsed.includes(path));
    return isOffered(host, top) && undoAll(changes);
  });
  const lines = done.map(({ title }) => `${title}: the plugin is removed from this repository.`);
  return {
    text: lines.length > 0 || failed ? lines.join("\n") : "This repository did not offer the plugin.",
    json: { removed: done.map(({ name }) => name), deleted: [] },
    failed,
  };
}

/** Which clients teammates have is not known, so it is all that can be set up this way. */
function chosenHosts({ operands: [name] }: Call): Installer[] {
  if (name === undefined) return HOSTS.filter((host) => host.inCheckout);
  const host = hostNamed(name);
  if (host.inCheckout) return [host];
  throw new UserError(
    `${host.title} takes no plugin from a repository. Each user runs \`rag-rat install ${host.name}\`.`,
  );
}

function changesOf(host: Installer, top: string): Change[] {
  return host.inCheckout?.(top) ?? [];
}
