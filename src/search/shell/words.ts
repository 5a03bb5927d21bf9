// What a shell word comes to, as far as the command itself says.

import type { ArithmeticExpression, Assignment, CommandArgument, ParameterExpansionPart, WordPart } from "unbash";
import type { Argument } from "../options";
import { namesIn, type Shell, type Surroundings, spend } from "./surroundings";

const MAX_VARIABLES = 64;
const MAX_ARITHMETIC_CHARS = 100;

/** The arguments that a word becomes. Globs and braces stay as written, since they still describe their files. */
export function readWord(word: CommandArgument, around: Surroundings): Argument[] {
  if (word.type === "Assignment" || !spend(around, word.text.length)) return [{ text: word.text, expanded: true }];
  if (!word.text.includes("$") && !word.text.includes("`") && !word.text.includes("(")) {
    return [{ text: word.value, expanded: false }];
  }
  return word.parts ? readParts(word.parts, false, around) : [{ text: word.value, expanded: false }];
}

/** The same where the shell does not split: in an assignment, a here-document or a redirection. */
export function readText(
  word: { text: string; value?: string; parts?: readonly WordPart[] },
  around: Surroundings,
): Argument {
  if (!spend(around, word.text.length)) return { text: "$", expanded: true };
  const fields = word.parts
    ? readParts(word.parts, true, around)
    : [{ text: word.value ?? word.text, expanded: false }];
  return { text: fields.map(({ text }) => text).join(" "), expanded: fields.some(({ expanded }) => expanded) };
}

function readParts(parts: readonly WordPart[], isQuoted: boolean, around: Surroundings): Argument[] {
  const fields: Argument[] = [];
  for (const part of parts) {
    for (const [at, field] of readPart(part, isQuoted, around).entries()) {
      const start = at === 0 ? fields.pop() : undefined;
      fields.push(start ? { text: start.text + field.text, expanded: start.expanded || field.expanded } : field);
    }
  }
  return fields;
}

function readPart(part: WordPart, isQuoted: boolean, around: Surroundings): Argument[] {
  if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
    return part.parts.length > 0 ? readParts(part.parts, true, around) : [{ text: "", expanded: false }];
  }
  if ("value" in part) return [{ text: part.value, expanded: false }];
  if (part.type === "BraceExpansion" || part.type === "ExtendedGlob") {
    return [{ text: part.text, expanded: /[$`]/.test(part.text) }];
  }
  const values = expansionOf(part, around);
  const size = values?.reduce((sum, { text }) => sum + text.length + 1, 0) ?? 0;
  if (!values || !spend(around, size)) return [{ text: part.text, expanded: true }];
  if (isQuoted) return values;
  return values.flatMap(({ text, expanded }) => (text.match(/\S+/g) ?? []).map((field) => ({ text: field, expanded })));
}

function expansionOf(part: WordPart, { shell, record }: Surroundings): Argument[] | undefined {
  if (part.type === "SimpleExpansion")
    return variable(part.text.slice(1), shell)?.slice(0, part.text === "$@" ? undefined : 1);
  if (part.type === "ParameterExpansion") return parameterOf(part, shell);
  if (part.text === "$(pwd)" || part.text === "`pwd`") return variable("PWD", shell);
  if (part.type === "CommandExpansion") return namesIn(record.substituted.get(part.text));
  if (part.type !== "ArithmeticExpansion" || part.text.length > MAX_ARITHMETIC_CHARS) return undefined;
  const number = calculate(part.expression, shell);
  return Number.isSafeInteger(number) ? [{ text: String(number), expanded: false }] : undefined;
}

function variable(name: string, { variables, location }: Shell): Argument[] | undefined {
  const text = name === "HOME" ? location.home : name === "PWD" ? location.directory : undefined;
  return variables.get(name) ?? (text === undefined ? undefined : [{ text, expanded: false }]);
}

function parameterOf(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  shell: Shell,
): Argument[] | undefined {
  const values = prefix ? undefined : variable(parameter, shell);
  if (index) return operation || (index.text !== "@" && index.text !== "*") ? undefined : values;
  const [value] = values ?? [];
  if (!value || !operation) return value && [value];
  if (operation.type !== "Remove" || value.expanded) return undefined;
  const text = without(value.text, operation.operator, operation.operand.value);
  return text === undefined ? undefined : [{ text, expanded: false }];
}

/** `${f%.ts}`, `${f%%:*}`, `${f#*:}`: the patterns with at most one star, at the outer end. */
function without(text: string, operator: string, pattern: string): string | undefined {
  const isPrefix = operator.startsWith("#");
  const literal = pattern.replace(isPrefix ? /^\*/ : /\*$/, "");
  if (/[*?[$`]/.test(literal) || literal.length > 16) return undefined;
  const edge = isPrefix ? 0 : text.length - literal.length;
  const isLast = operator === "##" || operator === "%";
  const at = literal === pattern ? edge : isLast ? text.lastIndexOf(literal) : text.indexOf(literal);
  if (at < 0 || !text.startsWith(literal, at)) return text;
  return isPrefix ? text.slice(at + literal.length) : text.slice(0, at);
}

/** NaN for anything but sums and products of known numbers. */
function calculate(expression: ArithmeticExpression | undefined, shell: Shell): number {
  if (expression?.type === "ArithmeticGroup") return calculate(expression.expression, shell);
  if (expression?.type === "ArithmeticWord") {
    return Number(
      variable(expression.value.replace(/[${}]/g, ""), shell)?.[0]?.text ?? expression.value.replace("$", "?"),
    );
  }
  if (expression?.type !== "ArithmeticBinary") return Number.NaN;
  const [left, right] = [calculate(expression.left, shell), calculate(expression.right, shell)];
  return { "+": left + right, "-": left - right, "*": left * right }[expression.operator] ?? Number.NaN;
}

export function assign({ name, value, append, index }: Assignment, around: Surroundings): void {
  const values =
    value.type === "Word" ? [readText(value, around)] : value.elements.flatMap((word) => readWord(word, around));
  const isKnown = !append && !index && !values.some(({ text, expanded }) => expanded && /[$`]/.test(text));
  setVariable(around.shell, name, isKnown ? values : undefined);
}

/** Without values, the variable is unknown from here on. */
export function setVariable(shell: Shell, name: string, values: Argument[] | undefined): void {
  if (!shell.variables.has(name) && (!values || shell.variables.size >= MAX_VARIABLES)) return;
  const variables = new Map(shell.variables);
  if (values) variables.set(name, values);
  else variables.delete(name);
  shell.variables = variables;
}
