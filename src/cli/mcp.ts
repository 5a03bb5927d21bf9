// `rag-rat mcp`
import { serve } from "../mcp/server";
import type { Command } from "./command";

export const command: Command = {
  async run(call) {
    await serve(call.cwd, call.text("config"));
    return undefined;
  },
};
