import type { Payloads } from "../payloads";
import { hookFormat } from "./claude";

export const payloads: Payloads = {
  ...hookFormat("PreToolUse"),
  hooksFile: "rag-rat/hooks/codex.json",
  isAfterTool: false,
  shell: (command) => ["Bash", { command }],
  edit: (path, before, after) => [
    "apply_patch",
    { command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n` },
  ],
};
