/** Whether an environment variable such as `RAG_RAT_OFF` says yes. */
export function isSwitchSet(name: string): boolean {
  return !["", "0", "false"].includes(process.env[name] ?? "");
}
