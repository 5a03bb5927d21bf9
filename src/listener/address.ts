// Where a site's listener may be.
import { join } from "node:path";
import type { State } from "../workspace/site";
import { shortHash } from "../workspace/text";
import { SOCKET_NAME } from "./protocol";

const MAX_SOCKET_PATH_BYTES = 100;

/** In the order in which both ends try. On Windows the fallback serves alone. */
export function socketPaths({ stateDirectory }: State): string[] {
  if (process.platform === "win32") return [];
  const near = join(stateDirectory, SOCKET_NAME);
  const short = `/tmp/rag-rat-${process.getuid?.()}/${shortHash(stateDirectory)}.sock`;
  return new TextEncoder().encode(near).length > MAX_SOCKET_PATH_BYTES ? [short] : [near, short];
}
