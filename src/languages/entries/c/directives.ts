// What the parser was not shown: includes, macros, and the calls in code that is only read as words.
import { mayHaveUses } from "../../core/names";
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";
import type { Span } from "../../facts";
import type { Conditions } from "./conditions";
import type { Directive } from "./preprocess";
import { isKeyword } from "./words";

/** A file with more object-like macros than this is a table of registers, and they are not symbols. */
const MAX_CONSTANT_MACROS = 5000;

const MACRO = /[ \t]*([A-Za-z_$][\w$]*)(?:\(([^)]*)\))?/y;
/** A name before `(`, with what makes it a member, or part of a pasted name. */
const CALL = /(?:(\.|->|::|##)\s*)?\b([A-Za-z_][\w$]*)\s*\(/g;

/** Returns a pattern for the names that its macros may paste together. */
export function readDirectives(
  file: Reader,
  root: Syntax,
  masked: string,
  directives: Directive[],
  conditions: Conditions,
): RegExp | undefined {
  const macroAt = ({ rest }: Directive): RegExpExecArray | null => {
    MACRO.lastIndex = rest;
    return MACRO.exec(masked);
  };
  const constants = directives.filter((each) => each.keyword === "define" && macroAt(each)?.[2] === undefined);
  const includes: Reader["includes"] = [];
  const pasted: string[] = [];
  directives.forEach((directive, place) => {
    const { keyword, rest, start, end } = directive;
    if (keyword === "include" || keyword === "import") {
      const header = /^\s*(?:"[^"]+|<[^>]+)/.exec(root.spanning(rest, end).text)?.[0].trim();
      if (header) includes.push([header, ...conditions.at(start)]);
      file.ignore(directive);
    }
    const [head, name, parameters] = (keyword === "define" && macroAt(directive)) || [];
    if (!head || !name) return;
    if (parameters === undefined && constants.length > MAX_CONSTANT_MACROS) {
      file.ignore({ start, end: rest + head.length });
      return;
    }
    const value = masked.slice(rest + head.length, end).trimEnd();
    const before = directives[place - 1];
    const isGuard = !value && before?.keyword === "ifndef" && !directives[place - 2] && macroAt(before)?.[1] === name;
    // `#define f f` only says that `f` exists.
    if (isGuard || value.trim() === name) return;
    const nameStart = rest + head.indexOf(name);
    const body = root.spanning(rest + head.length, rest + head.length + value.length);
    const draft = file.define(
      root.spanning(start, body.end),
      root.spanning(nameStart, nameStart + name.length),
      "macro",
      {
        body: parameters === undefined ? undefined : body,
      },
    );
    if (parameters && value.includes("##")) pasted.push(...pastedIn(value, parameters));
    if (!value.includes("(")) return;
    // Inside its own body, a macro's name means what it meant before.
    const hidden = [name, ...(parameters?.match(/\w+/g) ?? [])];
    file.inBlock(() => readCalls(file, root, masked, body, true, hidden), draft);
  });
  // A file that has both `"getopt.h"` and `<getopt.h>` means the system's by the second.
  const specifiers = new Set(includes.map(([specifier]) => specifier));
  for (const each of includes)
    if (each[0][0] === '"' || !specifiers.has(`"${each[0].slice(1)}`)) file.includes.push(each);
  return pasted.length > 0 ? new RegExp([...new Set(pasted)].join("|")) : undefined;
}

const PASTED = /\b\w+(?:\s*##\s*\w+)+/g;

/** `cmd_##name` may be any name that starts so. Each pattern is the source of a regular expression. */
function pastedIn(body: string, parameterList: string): string[] {
  const parameters: string[] = parameterList.match(/\w+/g) ?? [];
  return (body.match(PASTED) ?? []).flatMap((text) => {
    const parts = text.split(/\s*##\s*/).map((part) => (parameters.includes(part) ? "" : part));
    const [start = "", end = ""] = [parts[0], parts.at(-1)];
    return /[a-z]/i.test(start + end) ? `^${start}.+${end}$` : [];
  });
}

/** Records whatever is written like a call. Only a bare name can be resolved, and only if `isCertain`. */
export function readCalls(
  file: Reader,
  root: Syntax,
  masked: string,
  { start, end }: Span,
  isCertain: boolean,
  hidden: string[] = [],
): void {
  for (const { 0: text, 1: before, 2: name = "", index } of masked.slice(start, end).matchAll(CALL)) {
    if (before === "##" || isKeyword(name) || hidden.includes(name)) continue;
    const at = start + index + text.indexOf(name);
    file.call(root.spanning(at, at + name.length), isCertain && !before ? name : null);
  }
}

/** A word that is not called, with the dot that makes it a field. */
const ENTRY = /(\.|->)?\b([A-Za-z_]\w*)\b(?!\s*\()/g;

/** Records the names in a table, such as one of function pointers. */
export function readTable(file: Reader, root: Syntax, masked: string, { start, end }: Span): void {
  for (const { 1: dot = "", 2: name = "", index } of masked.slice(start, end).matchAll(ENTRY)) {
    if (!mayHaveUses(name)) continue;
    const at = start + index + dot.length;
    if (dot) file.ignore({ start: at, end: at + name.length });
    else file.use(root.spanning(at, at + name.length), name, name);
  }
}
