// Runs a formatter over a whole corpus, and counts the definitions whose fingerprints still match.
import { join } from "node:path";
import { languageOf } from "../../../src/languages";
import { extractFacts } from "../../../src/languages/extract";
import { fingerprintOf, isSameCode } from "../../../src/languages/fingerprint";
import { writeListing } from "../cache";
import { type CorpusName, pristine, workingCopy } from "../corpora";
import { chosen, reportShare } from "../report";
import { filesOf } from "../source";
import { FORMATTERS } from "./formatters";

export async function run(args: string[]) {
  for (const [name, format] of chosen(FORMATTERS, args)) {
    const original = await pristine(name as CorpusName);
    await using copy = await workingCopy(name as CorpusName);
    await format(copy.path);
    const changed: string[] = [];
    let count = 0;
    for (const path of filesOf(original, ["ts", "js", "py", "rs"])) {
      const [before, after] = await Promise.all([original, copy.path].map((root) => definitionsIn(root, path)));
      if (before.source === after.source) continue;
      count += before.all.length;
      for (const old of before.all) {
        const isKept = after.all.some((now) => now.qualified === old.qualified && isSameCode(now, old));
        if (!isKept) changed.push(`${path}::${old.qualified}`);
      }
    }
    reportShare(`${name}: same after ${format.name}`, count - changed.length, count, 98);
    await writeListing(`formatting-${name}.txt`, changed);
  }
}

async function definitionsIn(root: string, path: string) {
  const language = languageOf(path);
  const source = await Bun.file(join(root, path)).text();
  const { definitions, comments } = await extractFacts(language, path, source, 60_000);
  const file = { language: language.name, source, comments };
  return { source, all: definitions.map((definition) => ({ ...definition, ...fingerprintOf(file, definition) })) };
}
