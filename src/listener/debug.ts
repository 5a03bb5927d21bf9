import { describeError } from "../workspace/errors";
import { oneLine } from "../workspace/text";

/** The server's stderr ends up in the host's logs, so it stays empty unless someone asks. */
export function debug(what: string, error: unknown): void {
  if (process.env.RAG_RAT_HOOK_DEBUG === "1") console.error(oneLine(`rag-rat: ${what}: ${describeError(error)}`));
}
