// Where a command's input comes from, and where its output goes.

import type { Redirection } from "unbash";
import { lists } from "../options";
import { type Stream, textOf } from "./stream";
import { inputOf, outputChange, recordWrite, type Surroundings } from "./surroundings";
import { readText } from "./words";

/** Records the files written, and returns the output that is left. */
export function runRedirected(
  redirections: readonly Redirection[],
  around: Surroundings,
  run: (around: Surroundings) => Stream,
): Stream {
  const input = redirections.findLast(({ operator }) => operator.startsWith("<"));
  // The files are opened first, so a `cd` in the command does not move them.
  const before = { ...around, shell: { ...around.shell } };
  let output = run(input ? { ...around, stdin: streamFrom(input, around) } : around);
  for (const redirection of redirections) {
    if (redirection.type !== "Redirect" || redirection.operator.startsWith("<") || !redirection.target) continue;
    const { operator, descriptor } = redirection;
    const target = readText(redirection.target, before);
    // The agent sees standard error too.
    if ((operator === ">&" && /^\d$/.test(target.text)) || lists("/dev/stdout /dev/stderr", target.text)) continue;
    const takesOutput = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
    recordWrite(target, outputChange(takesOutput ? textOf(output) : undefined, operator.endsWith(">>")), before);
    if (takesOutput) output = [];
  }
  return output;
}

function streamFrom(input: Redirection, around: Surroundings): Stream | undefined {
  if (input.type === "HereDoc") {
    const { text } = readText(input.body, around);
    return [{ holds: "text", text: input.operator === "<<-" ? text.replace(/^\t+/gm, "") : text }];
  }
  const source = input.target ? readText(input.target, around) : { text: "", expanded: false };
  if (input.type === "HereString") return [{ holds: "text", text: `${source.text}\n` }];
  return source.text === "/dev/null" ? undefined : inputOf([source], around);
}
