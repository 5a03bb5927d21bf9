// A repository held in memory, extracted and resolved in this process.
import { resolveFile } from "../../src/indexer/resolve";
import type { Project, Resolution } from "../../src/indexer/resolve/project";
import { isManifest, languageOf } from "../../src/languages";
import { hasUsesRecorded } from "../../src/languages/core/names";
import { extractFacts } from "../../src/languages/extract";
import type { FileFacts } from "../../src/languages/facts";
import { baseNameOf, parentOf } from "../../src/workspace/paths";

export type Texts = Record<string, string>;

/** Facts pass through JSON, as they do through the index. */
export async function factsOf(path: string, text: string): Promise<FileFacts | undefined> {
  const language = languageOf(path);
  return language && JSON.parse(JSON.stringify(await extractFacts(language, path, text, 20_000)));
}

export async function extractAll(texts: Texts): Promise<Map<string, FileFacts>> {
  const facts = new Map<string, FileFacts>();
  for (const path of Object.keys(texts).sort()) {
    const found = await factsOf(path, texts[path]);
    if (found) facts.set(path, found);
  }
  return facts;
}

export function projectOf(texts: Texts, facts: Map<string, FileFacts>): Project {
  const sources = [...facts.keys()].sort();
  const byDirectory = Map.groupBy(sources, parentOf);
  const byBaseName = Map.groupBy([...sources, ...Object.keys(texts).filter(isManifest)].sort(), baseNameOf);
  const byDefinition = new Map<string, string[]>();
  for (const path of sources) {
    for (const name of new Set(facts.get(path)?.definitions.map(({ name }) => name))) {
      byDefinition.getOrInsert(name, []).push(path);
    }
  }
  const namesWithUses = new Set(
    [...facts.values()].flatMap(({ definitions }) => definitions.filter(hasUsesRecorded).map(({ name }) => name)),
  );
  return {
    outline: (path) => facts.get(path)?.outline,
    filesIn: (directory) => byDirectory.get(directory) ?? [],
    filesNamed: (baseName) => byBaseName.get(baseName) ?? [],
    filesDefining: (name) => byDefinition.get(name) ?? [],
    recordsUsesOf: (name) => namesWithUses.has(name),
    manifest: (path) => (isManifest(path) ? texts[path] : undefined),
  };
}

export function resolveAll(texts: Texts, facts: Map<string, FileFacts>): Map<string, Resolution> {
  const project = projectOf(texts, facts);
  return new Map([...facts].map(([path, { references }]) => [path, resolveFile(project, path, references)]));
}
