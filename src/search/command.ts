// Finds what a shell command searches, reads and writes, by walking its syntax tree as the shell would run it.

import { type Command, type For, forEachChild, parse, type SyntaxNode } from "unbash";
import { type Argument, lists } from "./options";
import type { FileUses } from "./search";
import { runProgram } from "./shell/programs";
import { runRedirected } from "./shell/redirections";
import { joined, type Stream, UNKNOWN } from "./shell/stream";
import { deeper, MAX_READS, type Surroundings, spend, subshell, usesOf } from "./shell/surroundings";
import { assign, readWord, setVariable } from "./shell/words";

/** The parser reads a substitution again for each one around it. */
export const MAX_SUBSTITUTIONS = 64;
const MAX_SUBSTITUTION_CHARS = 4096;

/** Lists the files inside the repository or not. `home` gives `~` its meaning, and `top` is the checkout's. */
export function readCommand(command: string, cwd: string, home?: string, top?: string): FileUses {
  return usesOf(command, cwd, home, runScript, top);
}

function runScript(script: string, around: Surroundings): Stream {
  if (script.includes("(") && (script.match(/[$<>]\(/g)?.length ?? 0) > MAX_SUBSTITUTIONS) return UNKNOWN;
  try {
    return spend(around, script.length) ? run(parse(script), around) : UNKNOWN;
  } catch {
    // The parser recovers from broken syntax; should it give up instead, the searches and writes found so far stand.
    return UNKNOWN;
  }
}

/** Records the searches and writes under a node, and returns what it prints. */
function run(node: SyntaxNode, outer: Surroundings): Stream {
  if (node.type === "HereDoc" || (node.type === "Word" && !maySubstitute(node.text))) return [];
  const around = deeper(outer);
  if (!around) return [];
  switch (node.type) {
    case "Command":
      runChildren(node, around);
      return runRedirected(node.redirects, around, (inner) => runCommand(node, inner));
    case "Redirected":
      for (const redirection of node.redirects) run(redirection, around);
      return runRedirected(node.redirects, around, (inner) => run(node.command, inner));
    case "Pipeline": {
      let stdin = around.stdin;
      for (const command of node.commands) {
        stdin = run(command, node.commands.length > 1 ? { ...subshell(around), stdin } : around);
      }
      return stdin ?? [];
    }
    case "AndOr":
      // Commands are taken to succeed, so a `cd` after `||` does not last.
      return joined(
        node.commands.map((each, at) => run(each, node.operators[at - 1] === "||" ? subshell(around) : around)),
      );
    case "Statement":
      return run(node.command, node.background ? subshell(around) : around);
    case "For":
      return runLoop(node, around);
    case "If":
    case "Case":
      return runConditional(node, around);
    case "Function":
      around.functions.set(node.name.value, (caller) => run(node.body, caller));
      return [];
    case "Subshell":
      return runChildren(node, subshell(around));
    case "CommandExpansion":
      around.record.substituted.set(node.text, runChildren(node, subshell(around)));
      return [];
    case "ProcessSubstitution":
      runChildren(node, subshell(around));
      return [];
    default:
      return runChildren(node, around);
  }
}

function maySubstitute(word: string): boolean {
  return word.length <= MAX_SUBSTITUTION_CHARS && (word.includes("(") || word.includes("`"));
}

function runChildren(node: SyntaxNode, around: Surroundings): Stream {
  const printed: Stream[] = [];
  forEachChild(node, (child) => printed.push(run(child, around)));
  return joined(printed);
}

function runCommand({ name, prefix, args }: Command, around: Surroundings): Stream {
  if (name && !lists("export local declare readonly typeset", name.text)) {
    return runProgram(
      [name, ...args].flatMap((word) => readWord(word, around)),
      around,
    );
  }
  for (const word of name ? args : prefix) if (word.type === "Assignment") assign(word, around);
  return [];
}

function runLoop({ name, wordlist = [], body }: For, around: Surroundings): Stream {
  const values = wordlist.flatMap((word): (Argument | undefined)[] => {
    run(word, around);
    // A glob stands for all its files at once, which serves for a path and not for a pattern.
    const isGlob = word.parts?.some(({ type }) => type === "Glob" || type === "BraceExpansion") ?? false;
    return readWord(word, around).map(({ text, expanded }) =>
      expanded && /[$`]/.test(text) ? undefined : { text, expanded: expanded || isGlob },
    );
  });
  const printed = (values.length > 0 ? values.slice(0, MAX_READS) : [undefined]).map((value) => {
    setVariable(around.shell, name.value, value && [value]);
    return run(body, around);
  });
  return joined(printed);
}

/** Which arm runs is unknown, and so is afterwards the directory or a variable that one of them changes. */
function runConditional(node: SyntaxNode, around: Surroundings): Stream {
  const { shell } = around;
  const arms: Surroundings[] = [];
  const printed: Stream[] = [];
  forEachChild(node, (child) => {
    const arm = node.type === "If" && child === node.clause ? around : subshell(around);
    printed.push(run(child, arm));
    arms.push(arm);
  });
  if (arms.some((arm) => arm.shell.location.directory !== shell.location.directory)) {
    shell.location = { ...shell.location, directory: undefined };
  }
  const isKept = ([name, values]: [string, Argument[]]): boolean =>
    arms.every((arm) => arm.shell.variables.get(name) === values);
  shell.variables = new Map([...shell.variables].filter(isKept));
  return joined(printed);
}
