// The options that several `memory` commands share.
import { type BoundTo, CONFIDENCES, KINDS } from "../../memory/memory";
import type { MemoryEdit } from "../../memory/update";
import { UsageError } from "../../workspace/errors";
import { didYouMean } from "../../workspace/spelling";
import { decodeText } from "../../workspace/text";
import { matchChoice } from "../../workspace/toml";
import type { Workspace } from "../../workspace/workspace";
import type { Call, Flag } from "../command";
import { locatePath, locateSymbol } from "../locate";

export const FIELD_FLAGS: Record<string, Flag> = {
  kind: { value: "KIND", help: KINDS.join(", ") },
  title: { value: "TEXT", help: "The point, in one line" },
  body: { value: "TEXT", help: "The reasons and details; - reads them from stdin" },
  confidence: { value: "LEVEL", help: CONFIDENCES.join(", ") },
  tag: { value: "WORD", help: "A label to search by; repeatable" },
  private: { help: "Keep it in the git directory, out of commits" },
  shared: { help: "Keep it in .rag-rat/memories, to be committed" },
};

export const BINDING_FLAGS: Record<string, Flag> = {
  symbol: { value: "SYMBOL", help: "Bind it to name, Type.name or path::Type.name; repeatable" },
  path: { value: "PATH", help: "Bind it to a file, a folder or a glob; repeatable" },
  trigger: { value: "WORDS", help: "Recall it when these words are searched for or written; repeatable" },
};

export async function readFields(call: Call): Promise<MemoryEdit> {
  if (call.has("private") && call.has("shared")) throw new UsageError("Give --private or --shared, not both.");
  const body = call.text("body");
  return {
    kind: readChoice(call, "kind", KINDS),
    title: call.text("title"),
    body: body === "-" ? decodeText(await Bun.stdin.bytes()) : body,
    confidence: readChoice(call, "confidence", CONFIDENCES),
    tags: given(call, "tag"),
    scope: call.has("private") ? "private" : call.has("shared") ? "shared" : undefined,
  };
}

export function readChoice<Choice extends string>(
  call: Call,
  flag: string,
  choices: readonly Choice[],
): Choice | undefined {
  const text = call.text(flag);
  const choice = text === undefined ? undefined : matchChoice(text, choices);
  if (text === undefined || choice) return choice;
  throw new UsageError(`--${flag} cannot be "${text}".${didYouMean(text, choices)} It takes: ${choices.join(", ")}.`);
}

export function readBindings(call: Call, workspace: Workspace): Partial<BoundTo> {
  return {
    symbols: given(call, "symbol")?.map((symbol) => locateSymbol(call, workspace, symbol)),
    paths: given(call, "path")?.map((path) => locatePath(call, workspace, path)),
    triggers: given(call, "trigger"),
  };
}

function given(call: Call, flag: string): string[] | undefined {
  return call.has(flag) ? call.texts(flag) : undefined;
}
