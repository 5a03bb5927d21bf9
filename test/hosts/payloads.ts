// What each host sends to the hook, and what it accepts in return. `payloads/` has a file for each entry.
export type Call = [tool: string, input: unknown, result?: object];

/** Paths are absolute. */
export interface Payloads {
  /** Under plugins/, if its hooks are commands. */
  hooksFile?: string;
  start(cwd: string): object;
  call(cwd: string, ...call: Call): object;
  /** The one reply that it takes for this text. */
  reply(context: unknown, event: "start" | "call"): unknown;
  /** Whether the hook runs once the tool has. */
  isAfterTool: boolean;

  shell(command: string): Call;
  /** Of the files under `path` that `glob` selects, ignoring case. */
  grep?(pattern: string, path: string, glob: string): Call;
  read?(path: string, first: number, last: number): Call;
  /** Both texts are whole lines. */
  edit(path: string, before: string, after: string): Call;
}

export const payloadsOf = async (host: string): Promise<Payloads> => (await import(`./payloads/${host}.ts`)).payloads;
