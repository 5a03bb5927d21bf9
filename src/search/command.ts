// Finds the file searches and reads in a shell command, by walking its syntax tree as the shell would run it.

import { forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { MAX_DEPTH, OUTPUT, runProgram, type Scope, type Stream, subshell } from "./programs";
import type { FileRead, Search } from "./search";
import { expandPath, readWord } from "./words";

export const MAX_COMMAND_CHARS = 32_768;
export const MAX_SEARCHES = 16;
/** The parser reads a substitution again for each one around it. */
export const MAX_SUBSTITUTIONS = 64;
const MAX_SUBSTITUTION_CHARS = 4096;

/** Lists every file search in the command, inside the repository or not. `home` gives `~` its meaning. */
export function readSearches(command: string, cwd: string, home?: string): Search[] {
  return readCommand(command, cwd, home).searches;
}

export function readCommand(command: string, cwd: string, home?: string): { searches: Search[]; reads: FileRead[] } {
  const searches: Search[] = [];
  const reads: FileRead[] = [];
  if (command.length > MAX_COMMAND_CHARS) return { searches, reads };
  runScript(command, {
    shell: { place: { directory: cwd, home } },
    depth: 0,
    report: (search) => void (searches.length < MAX_SEARCHES && searches.push(search)),
    reportRead: (read) => void (reads.length < MAX_SEARCHES && reads.push(read)),
    runScript,
  });
  return { searches, reads };
}

function runScript(script: string, scope: Scope): Stream {
  if (script.includes("(") && (script.match(/[$<>]\(/g)?.length ?? 0) > MAX_SUBSTITUTIONS) return OUTPUT;
  try {
    return run(parse(script), scope);
  } catch {
    // The parser recovers from broken syntax; should it give up instead, the searches found so far stand.
    return OUTPUT;
  }
}

/** Reports the searches under a node, and returns what it prints. */
function run(node: SyntaxNode, outer: Scope): Stream {
  if (outer.depth > MAX_DEPTH) return OUTPUT;
  const scope = { ...outer, depth: outer.depth + 1 };
  switch (node.type) {
    case "Command":
      runChildren(node, scope);
      return node.name ? runProgram([node.name, ...node.args].map(readWord), redirect(node.redirects, scope)) : OUTPUT;
    case "Redirected":
      for (const redirection of node.redirects) run(redirection, scope);
      return run(node.command, redirect(node.redirects, scope));
    case "Pipeline": {
      let stdin = scope.stdin;
      for (const command of node.commands) {
        stdin = run(command, node.commands.length > 1 ? { ...subshell(scope), stdin } : scope);
      }
      return stdin ?? OUTPUT;
    }
    case "AndOr":
      // Commands are taken to succeed, so a `cd` after `||` does not last.
      for (const [at, command] of node.commands.entries()) {
        run(command, node.operators[at - 1] === "||" ? subshell(scope) : scope);
      }
      return OUTPUT;
    case "Statement":
      return run(node.command, node.background ? subshell(scope) : scope);
    case "If":
    case "Case":
      return runConditional(node, scope);
    case "Subshell":
    case "Function":
    case "CommandExpansion":
    case "ProcessSubstitution":
      return runChildren(node, subshell(scope));
    case "Word":
      if (node.text.length > MAX_SUBSTITUTION_CHARS) return OUTPUT;
      return node.text.includes("(") || node.text.includes("`") ? runChildren(node, scope) : OUTPUT;
    case "HereDoc":
      return OUTPUT;
    default:
      return runChildren(node, scope);
  }
}

function runChildren(node: SyntaxNode, scope: Scope): Stream {
  const printed: Stream[] = [];
  forEachChild(node, (child) => printed.push(run(child, scope)));
  return printed.length === 1 ? (printed[0] as Stream) : OUTPUT;
}

/** Which arm runs is unknown, and so is the directory afterwards if one of them changes it. */
function runConditional(node: SyntaxNode, scope: Scope): Stream {
  const { shell } = scope;
  let moved = false;
  forEachChild(node, (child) => {
    const arm = node.type === "If" && child === node.clause ? scope : subshell(scope);
    run(child, arm);
    moved ||= arm.shell.place.directory !== shell.place.directory;
  });
  if (moved) shell.place = { ...shell.place, directory: undefined };
  return OUTPUT;
}

function redirect(redirections: readonly Redirection[], scope: Scope): Scope {
  const input = redirections.findLast(({ operator }) => operator.startsWith("<"));
  if (!input) return scope;
  const file =
    input.operator === "<" && input.target ? expandPath(readWord(input.target), scope.shell.place) : undefined;
  if (file?.text === "/dev/null") return { ...scope, stdin: undefined };
  const isFile = file !== undefined && !file.text.startsWith("<(");
  return { ...scope, stdin: isFile ? { holds: "contents", paths: [file.text], globs: [] } : OUTPUT };
}
