// Asks the clone check about scripted copies of a corpus's functions, and about strangers, and times it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { ask } from "../../support/listener";
import { scratchFolder, writeListing } from "../cache";
import { type CorpusName, pristine, workingCopy } from "../corpora";
import { dumpOf, indexIn, listenerIn } from "../product";
import { chosen, report, reportShare } from "../report";
import { emptyProgram, hookOn, race, runOnce, serving } from "../timing";
import { bodyOf, edited, fileWith, functionsOf, renamed, type Sample } from "./copies";

/** `large` has about 2,000 lines or more, where the corpus has such a file. */
const CORPORA = {
  rxjs: { extension: ".ts", stranger: "xterm", large: "src/internal/Observable.ts" },
  django: { extension: ".py", stranger: "sphinx", large: "django/db/models/sql/query.py" },
} as const;

const SAMPLE_SIZE = 300;
const STRANGERS = 500;
/** The default of jscpd, and so a bound on "trivial" that owes nothing to the product's. */
const MIN_TOKENS = 50;
const ROUNDS = 60;
const IDLE_MS = 10_000;

export async function run(args: string[]) {
  for (const [name, { extension, stranger, large }] of chosen(CORPORA, args)) {
    const sampleOf = async (corpus: CorpusName) =>
      functionsOf(await pristine(corpus), (await dumpOf(corpus)).symbols, extension);
    const [own, foreign] = [await sampleOf(name as CorpusName), await sampleOf(stranger)];
    await using copy = await workingCopy(name as CorpusName);
    await indexIn(copy.path);
    report(`${name}: slowest fallback on bad input`, slowestOnBadInput(copy.path), {
      unit: " ms",
      digits: 0,
      atMost: 1000,
    });
    await using server = await serving(copy.path);
    const { socket } = await listenerIn(copy.path);
    const request = async (fields: object): Promise<string> => {
      const reply = await ask(socket, { kind: "file_edit", ...fields });
      if (reply.error) throw new Error(reply.error);
      return reply.context ?? "";
    };
    const write = (sample: Sample, lines: string[]) =>
      request({ path: `copy${extension}`, content: fileWith(sample, lines) });

    const misses: string[] = [];
    const twins = Map.groupBy(own, bodyOf);
    const samples = own.filter(({ tokens }) => tokens >= MIN_TOKENS).slice(0, SAMPLE_SIZE);
    const small = own.filter(({ tokens }) => tokens >= 30 && tokens < MIN_TOKENS).slice(0, SAMPLE_SIZE);
    const found = async (
      label: string,
      among: Sample[],
      make: (sample: Sample) => string[] | undefined,
      target?: number,
    ) => {
      const verdicts: boolean[] = [];
      for (const sample of among) {
        const lines = make(sample);
        if (!lines) continue;
        const digest = await write(sample, lines);
        // A function that has a true twin in the corpus may be named by that.
        const isFound = twins.get(bodyOf(sample)).some(({ path, line }) => digest.includes(` ${path}:${line}-`));
        if (!isFound) misses.push(`${label}: ${sample.path}:${sample.line} ${digest.split("\n").slice(2)}`);
        verdicts.push(isFound);
      }
      reportShare(label, verdicts.filter(Boolean).length, verdicts.length, target);
    };
    await found(`${name}: exact copies`, samples, ({ lines }) => lines, 100);
    await found(`${name}: renamed copies`, samples, renamed, 100);
    await found(`${name}: a statement or two changed`, samples, edited, 90);
    await found("  renamed, of 30 to 49 tokens", small, renamed);
    await found("  changed, of 30 to 49 tokens", small, edited);

    let [rewrites, aboutItself, aboutAnother] = [0, 0, 0];
    for (const sample of samples) {
      for (const lines of [renamed(sample), edited(sample) ?? sample.lines]) {
        const file = readFileSync(join(copy.path, sample.path), "utf8").split("\n");
        const content = file.toSpliced(sample.line - 1, sample.lines.length, ...lines).join("\n");
        const digest = await request({ path: sample.path, content });
        rewrites++;
        if (!digest.includes(" repeats ")) continue;
        if (digest.includes(`${sample.path}:${sample.line}-`)) aboutItself++;
        else aboutAnother++;
        misses.push(`rewrite: ${sample.path}:${sample.line} ${digest.split("\n").slice(2)}`);
      }
    }
    const note = `of ${rewrites}; ${aboutAnother} name another function`;
    report(`${name}: rewrites that warn about themselves`, aboutItself, { digits: 0, atMost: 0, note });

    const strangers = foreign.filter(({ tokens }) => tokens >= 30).slice(0, STRANGERS);
    let warned = 0;
    for (const sample of strangers) {
      const digest = await write(sample, sample.lines);
      if (digest !== "") warned++;
      if (digest !== "") misses.push(`stranger: ${sample.path}:${sample.line} ${digest.split("\n").slice(2)}`);
    }
    const share = { unit: "%", atMost: 1, note: `${warned} of ${strangers.length}` };
    report(`${name}: warnings on functions of ${stranger}`, (100 * warned) / strangers.length, share);
    await writeListing(`clones-${name}.txt`, misses);

    await time(name, copy.path, large, samples.find(({ tokens, path }) => tokens > 100 && path !== large) as Sample);
    await Bun.sleep(IDLE_MS);
    const residentMb = (Number(await $`ps -o rss= -p ${server.pid}`.text()) * 1024) / 1e6;
    report(`${name}: server's memory when idle again`, residentMb, { unit: " MB", atMost: 80 });
  }
}

function slowestOnBadInput(root: string) {
  const pieces = ['\\"', "f(){}\n", "a=(b)=>", "(", "a(b) ", "[=/]", "def f():\n ", "function f(a){a.b(1);\n"];
  const times = pieces.map((piece) => {
    const file_path = piece.startsWith("def") ? "bad.py" : "bad.ts";
    const content = `${piece.repeat(900 / piece.length)}\n`.repeat(900);
    return runOnce(hookOn(root, { tool_name: "Write", tool_input: { file_path, content } })).ms;
  });
  return Math.max(...times);
}

async function time(name: string, root: string, large: string, sample: Sample) {
  await using scratch = await scratchFolder();
  const text = readFileSync(join(root, large), "utf8");
  const lines = text.split("\n");
  const content = fileWith(sample, renamed(sample));
  const opensClass = (line: string) => /^(?:export )?class /.test(line) && text.split(line).length === 2;
  const old_string = lines.findLast(opensClass);
  const call = (tool_name: string, tool_input: object) => hookOn(root, { tool_name, tool_input }, " repeats ");
  const { empty, ...hooks } = race(ROUNDS, {
    empty: await emptyProgram(scratch.path),
    "Write of a copy": call("Write", { file_path: large.replace(/\w+\./, "copy."), content }),
    [`Edit in ${lines.length} lines`]: call("Edit", { file_path: large, old_string, new_string: content + old_string }),
    [`Write over ${lines.length} lines`]: call("Write", { file_path: large, content: text + content }),
  });
  for (const [label, { medianMs }] of Object.entries(hooks)) {
    const note = `${medianMs.toFixed(1)} ms`;
    report(`${name}: ${label}`, medianMs / empty.medianMs, { unit: "×", digits: 2, atMost: 5, note });
  }
}
