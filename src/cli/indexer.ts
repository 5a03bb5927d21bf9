// `rag-rat indexer`
import { answerServer } from "../indexer/watch/child";
import { UsageError } from "../workspace/errors";
import type { Command } from "./command";

export const command: Command = {
  async run() {
    if (!process.send) throw new UsageError("Only `rag-rat mcp` runs this. Did you mean `rag-rat index`?");
    await answerServer();
    return undefined;
  },
};
