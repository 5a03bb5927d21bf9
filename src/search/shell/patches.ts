// The programs that apply a patch which stands in the command.

import { type Argument, countIn, hasOption, optionValue, readOptions } from "../options";
import { resolveFrom } from "./location";
import { type Stream, textOf, UNKNOWN } from "./stream";
import { recordWrite, type Surroundings, subshell } from "./surroundings";

export function runApplyPatch([argument]: Argument[], around: Surroundings): Stream {
  const sections = (argument?.text ?? textOf(around.stdin) ?? "").split(/^(?=\*\*\* \w+ File: |\*\*\* End Patch)/m);
  for (const section of sections) {
    const [, action, path, rest] = /^\*\*\* (\w+) File: (.+)([\s\S]*)/.exec(section) ?? [];
    if (action && path) recordPatch(action, path.trim(), rest ?? "", around);
  }
  return UNKNOWN;
}

/** `patch` and `git apply`, which take a unified diff. */
export function runPatch(args: Argument[], outer: Surroundings): Stream {
  const line = readOptions(args, "-p -d -F --strip --directory", "anywhere");
  if (hasOption(line, "-R --reverse --check --dry-run --stat --numstat --cached")) return UNKNOWN;
  const around = subshell(outer, optionValue(line, "-d --directory"));
  const stripped = countIn(optionValue(line, "-p --strip")) ?? 1;
  const named = line.operands.find(({ text }) => text !== "-")?.text;
  for (const section of (textOf(around.stdin) ?? "").split(/^(?=diff |--- .*\n\+\+\+ )/m)) {
    const [, from, to, hunks = ""] =
      /^--- ([^\t\n]+)(?:\t.*)?\n\+\+\+ ([^\t\n]+)(?:\t.*)?([\s\S]*)/.exec(section) ?? [];
    if (!from || !to) continue;
    const action = from === "/dev/null" ? "Add" : to === "/dev/null" ? "Delete" : "Update";
    const path = named ?? (action === "Delete" ? from : to).split("/").slice(stripped).join("/");
    recordPatch(action, path, hunks.replace(/^@@.*/gm, "@@").replace(/^\\.*\n?/gm, ""), around);
  }
  return UNKNOWN;
}

/** Its paths become absolute, since the patches of one command may start in different folders. */
function recordPatch(action: string, path: string, body: string, around: Surroundings): void {
  const absolute = (typed: string): string | undefined => resolveFrom(around.shell.location, typed.trim());
  if (!absolute(path)) return;
  const rest = body.replace(/^(\*\*\* Move to: )(.+)/m, (_, label, target) => label + absolute(target));
  const patch = `*** ${action} File: ${absolute(path)}${rest.replace(/\n$/, "")}`;
  recordWrite({ text: path, expanded: false }, { patch }, around);
}
