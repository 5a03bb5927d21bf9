// Finds what a PowerShell command searches, reads and writes. What is not understood gives nothing.

import { type Argument, lists } from "../options";
import type { FileUses } from "../search";
import { runProgram } from "../shell/programs";
import { filtered, joined, keepLines, type Stream, UNKNOWN } from "../shell/stream";
import { deeper, MAX_READS, outputChange, recordWrite, type Surroundings, spend, usesOf } from "../shell/surroundings";
import { cmdletNamed, keepIndexed, LISTED, linesOf, withListed } from "./cmdlets";
import { bind, type CmdletArgument } from "./parameters";
import { type Invocation, type Pipeline, type PowerShellTerm, parsePowerShell, type Segment } from "./syntax";

/** A variable holds objects, as a pipe does: strings, a file's lines, files. */
type Variables = Map<string, Stream>;

export function readPowerShell(command: string, cwd: string, home?: string): FileUses {
  // `bash -c` takes a script in another language.
  return usesOf(command, cwd, home, (script, around) => (around.depth === 0 ? runScript(script, around) : UNKNOWN));
}

function runScript(script: string, around: Surroundings): Stream {
  around.shell.location = { ...around.shell.location, isPowerShell: true };
  try {
    return spend(around, script.length) ? runAll(parsePowerShell(script), around, new Map()) : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}

function runAll(pipelines: Pipeline[], outer: Surroundings, variables: Variables): Stream {
  const around = deeper(outer);
  return around ? joined(pipelines.map((pipeline) => runPipeline(pipeline, around, variables))) : UNKNOWN;
}

function runPipeline(pipeline: Pipeline, around: Surroundings, variables: Variables): Stream {
  const [first, ...rest] = pipeline as [Invocation, ...Invocation[]];
  const [target, sign, ...value] = first.terms;
  const isAssignment = target?.type === "variable" && lists("= +=", bareOf(sign));
  let stdin: Stream | undefined;
  for (const invocation of isAssignment ? [{ ...first, terms: value }, ...rest] : pipeline) {
    stdin = runRedirected(invocation, { ...around, stdin }, variables);
  }
  if (!isAssignment) return stdin ?? [];
  variables.set(target.name, bareOf(sign) === "=" && !target.suffix ? (stdin ?? []) : UNKNOWN);
  return [];
}

function bareOf(term: PowerShellTerm | undefined): string {
  return (term?.type === "word" && term.bare?.toLowerCase()) || "";
}

function runRedirected({ terms, redirections }: Invocation, outer: Surroundings, variables: Variables): Stream {
  const around = deeper(outer);
  if (!around) return UNKNOWN;
  let output = runTerms(terms, around, variables);
  for (const { operator, target } of redirections) {
    const takesOutput = /^[1*]?>/.test(operator);
    const change = outputChange(takesOutput ? linesOf(output) : undefined, operator.endsWith(">>"));
    for (const path of argumentsIn(evaluate(target, around, variables))) recordWrite(path, change, around);
    if (takesOutput) output = [];
  }
  return output;
}

function runTerms(terms: PowerShellTerm[], around: Surroundings, variables: Variables): Stream {
  const [head, ...rest] = terms;
  const word = bareOf(head);
  if (word === "foreach" && !around.stdin) return runLoop(rest, around, variables);
  if (lists("if elseif else for while try catch finally", word)) return runBlocks(rest, around, variables);
  if (lists("foreach-object foreach %", word)) return passThroughBlock(rest, around);
  if (word !== "&" && !/^[a-z?.]/.test(word)) return runExpression(terms, around, variables);
  if (word === "&" && rest[0]?.type === "block") return runAll(rest[0].body, around, variables);

  const called = word === "&" ? rest : terms;
  const streams = called.map((term) => evaluate(term, around, variables));
  const [name, ...args] = streams.map((stream, at): CmdletArgument => {
    const term = called[at];
    return { values: argumentsIn(stream), bare: term?.type === "word" ? term.bare : undefined };
  });
  const path = name?.values[0]?.text.toLowerCase() ?? "";
  const program = path.slice(Math.max(path.lastIndexOf("\\"), path.lastIndexOf("/")) + 1);
  const inner = withListed(joined(streams), around) ?? around;
  const cmdlet = cmdletNamed(program);
  if (cmdlet) {
    const parameters = bind(cmdlet, args);
    if (parameters) return cmdlet.run(parameters, inner);
    if (cmdlet.names.includes("location")) around.shell.location = { ...around.shell.location, directory: undefined };
    return UNKNOWN;
  }
  const values = args.flatMap((argument) => argument.values);
  if (lists("powershell powershell.exe pwsh pwsh.exe", program)) {
    const at = values.findIndex(({ text }) => lists("-c -command", text.toLowerCase()));
    const script = at < 0 ? [] : values.slice(at + 1);
    if (script.some(({ expanded }) => expanded)) return UNKNOWN;
    return runScript(script.map(({ text }) => text).join(" "), { ...around, shell: { ...around.shell } });
  }
  // Windows has a `find` of its own.
  return lists("find find.exe", program) ? UNKNOWN : runProgram([{ text: program, expanded: false }, ...values], inner);
}

function runExpression(terms: PowerShellTerm[], around: Surroundings, variables: Variables): Stream {
  const [first = [], , second = []] = terms.map((term) => evaluate(term, around, variables));
  const operator = bareOf(terms[1]);
  if (terms.length <= 1 || operator === "-join") return first;
  if (lists("-replace -creplace -ireplace", operator)) return joined([first, second.slice(1)]);
  return operator === "-f" ? second.filter(({ holds }) => holds === "contents") : UNKNOWN;
}

function runLoop(terms: PowerShellTerm[], around: Surroundings, variables: Variables): Stream {
  const [header, block] = terms;
  const [variable, , ...source] = (header?.type === "group" && header.body[0]?.[0]?.terms) || [];
  if (variable?.type !== "variable" || block?.type !== "block") return UNKNOWN;
  const items = runTerms(source, around, variables).slice(0, MAX_READS);
  return joined(
    items.map((item) => {
      variables.set(variable.name, item.holds === "contents" ? keepLines([item], undefined) : [item]);
      return runAll(block.body, around, variables);
    }),
  );
}

/** Which blocks run, and how often, is unknown. So is then a variable or the directory that one of them changes. */
function runBlocks(terms: PowerShellTerm[], around: Surroundings, variables: Variables): Stream {
  const { shell } = around;
  const { location } = shell;
  if (!spend(around, variables.size)) return UNKNOWN;
  const inner = new Map(variables);
  const output = joined(
    terms.map((term) => {
      if (term.type === "block") return runAll(term.body, around, inner);
      // A loop's header only gives its counter a first value.
      const counter = term.type === "group" ? term.body[0]?.[0]?.terms : undefined;
      if (counter?.[0]?.type === "variable" && bareOf(counter[1]) === "=") inner.set(counter[0].name, UNKNOWN);
      else evaluate(term, around, inner);
      return [];
    }),
  );
  for (const [name, value] of inner) if (variables.get(name) !== value) variables.delete(name);
  if (shell.location.directory !== location.directory) shell.location = { ...location, directory: undefined };
  return output;
}

/** Mostly `ForEach-Object` numbers lines, or lays out a search's hits. */
function passThroughBlock(terms: PowerShellTerm[], { stdin = [] }: Surroundings): Stream {
  const code = terms.map((term) => (term.type === "block" ? term.text : "")).join("");
  if (!/\$_(?:\.Line)?(?![.\w])/i.test(code)) return UNKNOWN;
  const input = stdin.map((piece) =>
    piece.holds === "contents" || piece.holds === "hits" ? piece : { holds: "unknown" as const },
  );
  return filtered(/\bif\b/i.test(code) ? keepLines(input, undefined) : input);
}

function evaluate(term: PowerShellTerm, around: Surroundings, variables: Variables): Stream {
  if (!spend(around, 8)) return UNKNOWN;
  switch (term.type) {
    case "word":
      return interpolate(term.segments, around, variables);
    case "list":
      return joined(term.items.map((item) => evaluate(item, around, variables)));
    case "group":
      return withSuffix(runAll(term.body, { ...around, stdin: undefined }, variables), term.suffix);
    case "variable":
      return withSuffix(variableNamed(term.name, around, variables), term.suffix);
    case "block":
      return UNKNOWN;
  }
}

function variableNamed(name: string, around: Surroundings, variables: Variables): Stream {
  const { home, directory } = around.shell.location;
  const text = lists("home env:userprofile", name) ? home : name === "pwd" ? directory : undefined;
  if (name === "null") return [];
  const value = variables.get(name) ?? (text === undefined ? UNKNOWN : [{ holds: "text", text }]);
  const size = value.reduce((sum, piece) => sum + (piece.holds === "text" ? piece.text.length : 0) + 1, 0);
  return spend(around, size) ? value : UNKNOWN;
}

function withSuffix(stream: Stream, suffix: string): Stream {
  if (suffix === "" || lists(".fullname .line", suffix.toLowerCase())) return stream;
  const index = /^\[([^\]]*)\]$/.exec(suffix)?.[1];
  return index !== undefined && stream.every(({ holds }) => holds !== "text") ? keepIndexed(stream, index) : UNKNOWN;
}

/** What is unknown stays as it is written. */
function interpolate(segments: Segment[], around: Surroundings, variables: Variables): Stream {
  let isUnknown = false;
  const fill = (written: string, name = "", braced = ""): string => {
    const [value, other] = variableNamed((name || braced).toLowerCase(), around, variables);
    if (value?.holds === "text" && !value.expanded && !other) return value.text;
    isUnknown = true;
    return written;
  };
  const text = segments
    .map(({ text, expands }) => (expands ? text.replace(/\$(?:((?:env:)?\w+)|\{(\w+)\}|\()/gi, fill) : text))
    .join("");
  return spend(around, text.length) ? [{ holds: "text", text, expanded: isUnknown }] : UNKNOWN;
}

function argumentsIn(stream: Stream): Argument[] {
  return stream.map((piece) => {
    if (piece.holds === "text") return { text: piece.text, expanded: piece.expanded ?? false };
    return piece.holds === "names" && piece.areObjects ? LISTED : { text: "$?", expanded: true };
  });
}
