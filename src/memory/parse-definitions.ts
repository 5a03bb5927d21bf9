// The definitions in a version of a file that the index does not hold, such as an earlier one.
import { languageOf } from "../languages";
import { fingerprintOf } from "../languages/fingerprint";
import { frameHashOf } from "../languages/frame";
import { tokenize } from "../languages/tokens";
import type { Defined } from "./definitions";

const PARSE_DEADLINE_MS = 10_000;

/** Empty for what is no source, or cannot be parsed. */
export async function parseDefinitions(path: string, text: string): Promise<Defined[]> {
  const { codeIn } = await import("../languages/code");
  const { language, source } = codeIn(path, text, languageOf(path));
  if (!language || source === "") return [];
  const { extractFacts } = await import("../languages/extract");
  const facts = await extractFacts(language, path, source, PARSE_DEADLINE_MS).catch(() => undefined);
  const file = { language: language.name, source, comments: facts?.comments ?? [] };
  return (facts?.definitions ?? []).map((definition, position, all) => {
    const tokens = tokenize(file, definition);
    const frameHash = frameHashOf(file, all, position, tokens);
    return { ...definition, ...fingerprintOf(file, definition, tokens), path, frameHash };
  });
}
