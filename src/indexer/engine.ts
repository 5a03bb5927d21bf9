// The settings of JavaScriptCore that suit a process which indexes. They can only be given in its environment.

export const ENGINE_SETTINGS = {
  // In a bytecode build, the usual 100,000 has the top compiler take a quarter of an index's CPU time, which never pays.
  BUN_JSC_thresholdForFTLOptimizeAfterWarmUp: "3000000",
  // Heaps grow by the size of the machine, and on a large one are mostly garbage. This is no limit.
  BUN_JSC_forceRAMSize: "1000000000",
};

/** Starts this process over with them, which takes about 5 ms. Returns if it has them, or cannot. */
export function restartWithEngineSettings(args: string[]): void {
  const hasThem = Object.keys(ENGINE_SETTINGS).every((name) => name in process.env);
  if (hasThem || process.platform !== "linux" || !Bun.isStandaloneExecutable) return;
  // The call is marked experimental, which would be said on stderr if it failed.
  process.removeAllListeners("warning").on("warning", () => {});
  try {
    process.execve?.(process.execPath, [process.argv0, ...args], { ...ENGINE_SETTINGS, ...process.env });
  } catch {
    // As under an emulator. Indexing is only a little slower without them.
  }
}
