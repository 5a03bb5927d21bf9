// Scores each language's symbols against an independent parser, on one real project.
import { join } from "node:path";
import { cachedVerdicts, writeListing } from "../cache";
import { type CorpusName, pristine } from "../corpora";
import { dumpOf } from "../product";
import { chosen, reportShare } from "../report";
import { filesOf, sourceLines } from "../source";
import { compare, type Definition } from "./compare";

const TARGET_PERCENT = 98;

/** Each judge is the folder of that name, whose `judge.ts` exports `judge: Judge`. */
type Trial = { corpus: CorpusName; extensions: string[]; judge: string; options?: string[] };

/** Ctags has no preprocessor, so it is told which of a project's macros are mere annotations. */
const ctags = (language: string, ...annotations: string[]) => ({
  judge: "ctags",
  options: [`--language-force=${language}`, ...annotations.flatMap((macro) => ["-D", macro])],
});

const trials: Record<string, Trial> = {
  typescript: { corpus: "xterm", extensions: ["ts"], judge: "typescript" },
  javascript: { corpus: "mongoose", extensions: ["js"], judge: "typescript" },
  python: { corpus: "django", extensions: ["py"], ...ctags("Python") },
  go: { corpus: "gonet", extensions: ["go"], ...ctags("Go") },
  rust: { corpus: "rayon", extensions: ["rs"], ...ctags("Rust") },
  java: { corpus: "commons-lang", extensions: ["java"], ...ctags("Java") },
  kotlin: { corpus: "expo-android", extensions: ["kt"], judge: "kotlin" },
  c: {
    corpus: "libuv",
    extensions: ["c", "h"],
    ...ctags("C", "UV_EXTERN=", "UV_UNUSED(x)=x", "UV_DESTRUCTOR(x)=x", "HEAP_EXPORT(x)=x"),
  },
  cpp: {
    corpus: "leveldb",
    extensions: ["cc", "h"],
    ...ctags(
      "C++",
      ...["LEVELDB_EXPORT=", "LOCKABLE=", "SCOPED_LOCKABLE=", "GUARDED_BY(x)=", "LOCKS_EXCLUDED(x)="],
      ...["EXCLUSIVE_LOCKS_REQUIRED(x)=", "EXCLUSIVE_LOCK_FUNCTION(x)=", "UNLOCK_FUNCTION(x)="],
      "ASSERT_EXCLUSIVE_LOCK(x)=",
    ),
  },
  csharp: { corpus: "react-windows", extensions: ["cs"], judge: "csharp" },
  ruby: { corpus: "rack", extensions: ["rb"], ...ctags("Ruby") },
  php: { corpus: "twig", extensions: ["php"], ...ctags("PHP") },
  swift: { corpus: "lottie", extensions: ["swift"], judge: "swift" },
};

export async function run(args: string[]) {
  for (const [language, { corpus, extensions, judge, options = [] }] of chosen(trials, args)) {
    const root = await pristine(corpus);
    const files = filesOf(root, extensions);
    const folder = join(import.meta.dir, judge);
    const ask = async () => (await import(join(folder, "judge.ts"))).judge(root, files, options);
    const definitions = await cachedVerdicts<Definition[]>(root, folder, ask, [extensions, options]);
    const symbols = (await dumpOf(corpus)).symbols.filter(({ path }) => files.includes(path));
    const { wanted, missed, claimed, extra } = compare(definitions, symbols);

    console.log(`\n  ${language}: ${files.length} files of ${corpus}, judged by ${judge}`);
    reportShare(`${language} definitions found`, wanted.length - missed.length, wanted.length, TARGET_PERCENT);
    reportShare(`${language} symbols confirmed`, claimed.length - extra.length, claimed.length, TARGET_PERCENT);

    const textAt = sourceLines(root);
    const quote = (side: string) => (item: { path: string; line: number; name: string; kind: string }) =>
      `${side} ${item.kind} ${item.name}  ${item.path}:${item.line}  ${textAt(item)}`;
    await writeListing(`definitions/${language}.txt`, [
      ...missed.map((entry) => entry.map(quote("judge only:")).join("\n")),
      ...extra.map(quote("ours only:")),
    ]);
  }
}
