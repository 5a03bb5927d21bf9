// What the entries of languages with `overloads` have in common.
import type { Reader } from "../../core/reader";
import type { Details, DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";

export interface Parameter {
  name: Syntax | undefined;
  type: Expression;
  isOptional?: boolean;
  isVariadic?: boolean;
}

export function signatureOf(parameters: Parameter[]): Details {
  const least = parameters.filter(({ isOptional, isVariadic }) => !isOptional && !isVariadic).length;
  const most = parameters.some(({ isVariadic }) => isVariadic) ? -1 : parameters.length;
  return { arity: [least, most], parameters: parameters.map(({ type }) => type) };
}

/** Declares the parameters of a function, or without a draft those of a lambda. */
export function declareParameters(draft: DraftEntry | undefined, parameters: Parameter[], file: Reader): void {
  if (draft) Object.assign(draft.entry, signatureOf(parameters));
  for (const { name, type } of parameters) if (name) file.bind(name.text, type);
}

/** A constructor is a symbol, but its name means the class, so it stands in a scope of its own. */
export function defineConstructor(node: Syntax, name: Syntax, body: Syntax | undefined, file: Reader): DraftEntry {
  return file.inBlock(() => file.define(node, name, "method", { body }));
}

/** Reads `int: long double, bool` as a table of `conversions`. */
export const conversionsOf = (text: string): Record<string, string[]> =>
  Object.fromEntries(
    text
      .split(/,\s+/)
      .map((row) => row.split(/:? /))
      .map(([type, ...targets]) => [type, targets]),
  );
