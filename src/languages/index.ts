// The table of languages. Importing it loads no parser.

import { baseNameOf } from "../workspace/paths";
import { C_LIKE, type Dialect } from "./core/dialect";
import type { Language } from "./core/language";
import { c, cpp } from "./entries/c";
import { csharp } from "./entries/csharp";
import { go } from "./entries/go";
import { java } from "./entries/java";
import { kotlin } from "./entries/kotlin";
import { php } from "./entries/php";
import { python } from "./entries/python";
import { ruby } from "./entries/ruby";
import { rust } from "./entries/rust";
import { swift } from "./entries/swift";
import { javascript, typescript } from "./entries/typescript";

export type { Language };

/** Where two claim an extension, the first has it. */
export const languages: readonly Language[] = [
  typescript,
  javascript,
  python,
  go,
  rust,
  java,
  kotlin,
  csharp,
  swift,
  c,
  cpp,
  ruby,
  php,
];

const byExtension = new Map(
  languages.toReversed().flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
);

const byName = new Map(
  languages.flatMap((language) => [language.name, ...language.aliases].map((name) => [name, language] as const)),
);

export function languageNamed(name: string): Language | undefined {
  return byName.get(name.toLowerCase());
}

export function languageOf(path: string): Language | undefined {
  return byExtension.get(path.slice(path.lastIndexOf(".")));
}

/** Without an extension, only its first line tells. */
export function mayBeSource(path: string): boolean {
  return languageOf(path) !== undefined || !baseNameOf(path).includes(".");
}

/** The language of the program that a `#!` line names, directly or through `env`, whatever its version. */
export function languageOfScript(text: string): Language | undefined {
  const words = /^#!(.{1,200})/.exec(text)?.[1]?.match(/\S+/g)?.map(baseNameOf) ?? [];
  const program = words.find((word) => !/^(?:env|npx|bunx)$|^-|=/.test(word))?.replace(/[\d.]+$/, "") ?? "";
  return languages.find(({ name, interpreters }) => name === program || interpreters?.includes(program));
}

/** Code can call only what is written in a language of its own family. */
export function familyOf(language: Language | undefined): string | undefined {
  return language?.family ?? language?.name;
}

export function dialectOf(language: string): Dialect {
  return byName.get(language)?.dialect ?? { ...C_LIKE, signatures: c.dialect.signatures };
}

/** Where a file's own tests start, or else its end. */
export function endOfProductCode(language: string, source: string): number {
  const { inlineTests } = languageNamed(language) ?? {};
  const start = inlineTests ? source.search(inlineTests) : -1;
  return start < 0 ? source.length : start;
}

/** Whether resolving imports may need this file's text. */
export function isManifest(path: string): boolean {
  const baseName = baseNameOf(path);
  return languages.some((language) => language.manifests?.test(baseName));
}
