// How each host stands, for `install` and `doctor`.
import { describeError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { findProgram } from "../workspace/programs";
import { VERSION } from "../workspace/version";
import { checkoutTop, isOffered } from "./checkout";
import { cachedExecutable } from "./files";
import type { Installer } from "./host";
import { HOSTS, isOnPath } from "./hosts";

export interface HostState {
  host: string;
  title: string;
  /** `absent`: the client is not on this machine. `available`: it is, without the plugin. */
  state: "absent" | "available" | "faulty" | "unapproved" | "ready";
  detail: string;
  remedy?: string;
}

type HostFinding = Omit<HostState, "host" | "title">;

export function hostStates(cwd: string): Promise<HostState[]> {
  return Promise.all(HOSTS.map((host) => hostState(host, cwd)));
}

export async function hostState(host: Installer, cwd: string): Promise<HostState> {
  const finding = await examine(host, cwd).catch(
    (error): HostFinding => ({ state: "faulty", detail: describeError(error) }),
  );
  return { host: host.name, title: host.title, ...finding };
}

export function describeHost({ title, detail, remedy }: HostState): string {
  return `${title}: ${detail.replace(/\.$/, "")}.${remedy ? ` ${remedy}` : ""}`;
}

async function examine(host: Installer, cwd: string): Promise<HostFinding> {
  const plugin = host.plugin();
  const remedy = `Run \`rag-rat install ${host.name}\`.`;
  if (!plugin && !isOnPath(host)) return { state: "absent", detail: "not found" };
  if (!plugin) {
    const offer = isOffered(host, checkoutTop(cwd)) ? " for you, though this repository offers it" : "";
    return { state: "available", detail: `the plugin is not installed${offer}`, remedy };
  }

  const { version = VERSION, enabled, selfContained } = plugin;
  const faulty = (detail: string): HostFinding => ({ state: "faulty", detail, remedy });
  if (!enabled) return faulty("the plugin is disabled");
  if (version !== VERSION) {
    const detail = `the plugin is version ${version}, and this executable ${VERSION}`;
    const isNewer = /^\d+\.\d+\.\d+/.test(version) && Bun.semver.order(version, VERSION) > 0;
    return isNewer
      ? { state: "faulty", detail, remedy: `Replace ${process.execPath} with version ${version}.` }
      : faulty(detail);
  }
  const named = process.env.RAG_RAT_BIN;
  if (named && !statOf(named)?.isFile()) {
    return { state: "faulty", detail: `RAG_RAT_BIN is ${named}, which is no file`, remedy: "Correct it or unset it." };
  }
  if (!(named || selfContained || statOf(cachedExecutable(version)) || findProgram("rag-rat"))) {
    return faulty("the plugin finds no executable");
  }
  const off = host.hooksSwitch?.(cwd);
  if (off) {
    const detail = `the plugin is installed, but its hooks are switched off by \`${off.setting}\` in ${off.file}`;
    return { state: "faulty", detail, remedy: "Remove that setting." };
  }
  const approval = await host.pendingApproval?.();
  if (approval)
    return {
      state: "unapproved",
      detail: "the plugin is installed, but its hooks are not trusted yet",
      remedy: approval,
    };
  return { state: "ready", detail: "the plugin is installed" };
}
