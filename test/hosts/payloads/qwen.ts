import type { Payloads } from "../payloads";
import { hookFormat } from "./claude";

export const payloads: Payloads = {
  ...hookFormat("PostToolUse"),
  hooksFile: "qwen/hooks/hooks.json",
  isAfterTool: true,
  shell: (command) => ["run_shell_command", { command }],
  grep: (pattern, path, glob) => ["grep_search", { pattern, path, glob }],
  read: (file_path, first, last) => ["read_file", { file_path, offset: first - 1, limit: last - first + 1 }],
  edit: (file_path, old_string, new_string) => ["edit", { file_path, old_string, new_string }],
};
