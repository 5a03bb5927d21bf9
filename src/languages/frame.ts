// The frame of a type is all of it but its functions: the head, the fields, and statements in its body. Memory files
// hold a value derived from its hash, so for a given text that must never change.
import { isFunction, isType } from "../store/symbols";
import type { Definition } from "./facts";
import { fingerprintOf } from "./fingerprint";
import type { SourceFile, Token } from "./tokens";

/** Of the definition at `position`, whose tokens are given. Null unless it is a type with functions in its body. */
export function frameHashOf(
  file: SourceFile,
  definitions: readonly Definition[],
  position: number,
  tokens: Token[],
): number | null {
  const type = definitions[position];
  if (!type || !isType(type)) return null;
  const functions: Definition[] = [];
  for (let at = position + 1, inner = definitions[at]; inner && inner.start < type.end; inner = definitions[++at]) {
    if (isFunction(inner) && inner.qualified.startsWith(`${type.qualified}.`)) functions.push(inner);
  }
  if (functions.length === 0) return null;
  let next = 0;
  const frame = tokens.filter(({ start, end }) => {
    while ((functions[next]?.end ?? Infinity) <= start) next++;
    // Where blocks are indented, the ends of a function's last line and block stand after it.
    return end > start && file.source[start] !== "\n" && start < (functions[next]?.start ?? Infinity);
  });
  return fingerprintOf(file, type, frame).maskedHash;
}
