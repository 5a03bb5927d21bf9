// `rag-rat dump`
import { dumpLines } from "../query/dump";
import { readIndex } from "../read-model/index";
import type { Command } from "./command";
import { printLines } from "./output";

export const command: Command = {
  run(call) {
    readIndex(call.workspace(), ({ code }) => printLines(dumpLines(code)));
    return undefined;
  },
};
