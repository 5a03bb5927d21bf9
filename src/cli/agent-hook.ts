// `rag-rat agent-hook`. `main.ts` goes straight to the hook, so this entry is mostly its help.
import { runHook } from "../hook/client";
import type { Command } from "./command";

export const command: Command = {
  operands: "[HOST]",
  run: () => runHook(process.argv.slice(2)),
};
