import type { Payloads } from "../payloads";
import { hookFormat } from "./claude";

export const payloads: Payloads = {
  ...hookFormat("AfterTool"),
  hooksFile: "gemini/hooks/hooks.json",
  isAfterTool: true,
  shell: (command) => ["run_shell_command", { command }],
  grep: (pattern, dir_path, include_pattern) => ["grep_search", { pattern, dir_path, include_pattern }],
  read: (file_path, start_line, end_line) => ["read_file", { file_path, start_line, end_line }],
  edit: (file_path, old_string, new_string) => ["replace", { file_path, old_string, new_string }],
};
