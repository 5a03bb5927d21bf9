// Where a site's listener may be, and whether what is there can be trusted.
import { dirname, join } from "node:path";
import { statOf, textOf } from "../workspace/files";
import type { State } from "../workspace/site";
import { shortHash } from "../workspace/text";
import { isPrivate, SOCKET_NAME } from "./protocol";

const MAX_SOCKET_PATH_BYTES = 100;

export const USES_PIPE = process.platform === "win32";

/** In the order in which both ends try. */
export function socketPaths({ stateDirectory }: State): string[] {
  if (USES_PIPE) return [];
  const near = join(stateDirectory, SOCKET_NAME);
  const short = `/tmp/rag-rat-${process.getuid?.()}/${shortHash(stateDirectory)}.sock`;
  return new TextEncoder().encode(near).length > MAX_SOCKET_PATH_BYTES ? [short] : [near, short];
}

/** Holds the listener's process id and the random id of its pipe. All users share the names of pipes. */
export function pipeFile({ stateDirectory }: State): string {
  return join(stateDirectory, "listener.pipe");
}

export function pipeNamed(id: string): string {
  return `\\\\.\\pipe\\rag-rat-${id}`;
}

/** Those at which only this user can be listening. */
export function* trustedAddresses(site: State): Iterable<string> {
  for (const path of socketPaths(site)) {
    if (statOf(path)?.isSocket() && isPrivate(statOf(dirname(path), "keep"))) yield path;
  }
  const [, pid, id] = (USES_PIPE && /^([1-9]\d*) ([\da-f-]+)$/.exec(textOf(pipeFile(site)) ?? "")) || [];
  // Once its listener has been killed, anyone who saw the name may take it.
  if (id && isOwnProcess(Number(pid))) yield pipeNamed(id);
}

function isOwnProcess(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
