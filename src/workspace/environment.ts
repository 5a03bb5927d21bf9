/** Whether an environment variable such as `RAG_RAT_OFF` says yes. */
export function isSwitchSet(name: string): boolean {
  return !["", "0", "false"].includes(process.env[name] ?? "");
}

/** Lets the thread answer whoever is waiting on the socket, in the middle of a long job. */
export function yieldToOthers(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
