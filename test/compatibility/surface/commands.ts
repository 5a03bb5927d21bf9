// The command line: what the help lists, and the exit status and JSON of each command.
import { type Repo, tempRepo } from "../../support/repo";
import { factIf, factsOfEach, shapeOf } from "../facts";
import { sampleProject } from "./project";

/** These change nothing. */
const QUESTIONS = [
  "symbol loadCart --lang typescript --limit 5",
  "symbol src/till.ts::Till.tally",
  "symbol noSuchName",
  "callers Till.tally",
  "callers tally",
  "callers noSuchName",
  "callees Till::tally",
  "impact Till.tally",
  "impact Till",
  "query working days --path docs",
  "clones --min-similarity 0.8 --min-copies 2",
  "brief",
  "doctor",
  "explain rg\ttally\tsrc",
  "memory list --kind Invariant --status active",
  "memory show mem_ontally0",
  "memory show mem_missing0",
  "memory search cents --symbol Till.tally --all",
  "memory search --path src/cart.ts",
  "memory doctor --since HEAD",
  "init --dry-run",
  "symbol",
  "symbol loadCart --no-such-flag",
  "no-such-command",
];

const MEMORY_CHANGES = [
  "memory add --kind Risk --title Slow --body Reads. --symbol loadCart --path src --trigger SLOW --tag io --confidence low --private",
  "memory edit mem_onfile00 --title Other --status stale --shared",
  "memory rebind mem_onfile00 --path src/till.ts --from src/cart.ts",
  "memory confirm mem_ontally0",
  "memory retire mem_general0 --rejected",
];

const SET_UP = ["index", "init --yes", "index --full --config rag-rat.toml", "install opencode", "uninstall --purge"];

export async function commandFacts() {
  await using repo = await sampleProject();
  await using bare = tempRepo({ "rag-rat.toml": null, "a.py": "def first(): pass\n" });
  const facts = await helpFacts(repo, []);
  facts.push(...factIf(/^rag-rat \d+\.\d+\.\d+/.test(await repo.ok("--version")), "--version: prints rag-rat X.Y.Z"));
  facts.push(...(await repo.dump()).flatMap((line) => shapeOf(`dump of a ${line.type}`, line)));
  facts.push(...(await factsOfEach(QUESTIONS, (line) => runFacts(repo, line))));
  for (const line of MEMORY_CHANGES) facts.push(...(await runFacts(repo, line)));
  repo.write({
    "src/till.ts": repo.read("src/till.ts").replace("device.subtotal()", "1"),
    ".rag-rat/memories/gone.md": '+++\nkind = "Risk"\ntitle = "Gone"\nsymbols = ["src/cart.ts::saveCarts"]\n+++\n',
    ".rag-rat/memories/broken.md": "+++\nkind =\n",
  });
  facts.push(...(await runFacts(repo, "memory doctor")));
  for (const line of SET_UP) facts.push(...(await runFacts(bare, line, "in a new checkout, ")));
  return facts;
}

/** Spaces separate the arguments of `line`, and a tab stands for a space inside one. */
async function runFacts(repo: Repo, line: string, circumstance = "") {
  const args = line.split(" ").map((word) => word.replaceAll("\t", " "));
  const subject = circumstance + args.join(" ");
  const { stdout, exitCode } = await repo.run([...args, "--json"]);
  return [`${subject}: exits ${exitCode}`, ...(stdout === "" ? [] : shapeOf(subject, JSON.parse(stdout)))];
}

async function helpFacts(repo: Repo, words: string[]): Promise<string[]> {
  const help = await repo.ok(...words, "--help");
  const subject = `help ${words.join(" ")}`.trim();
  if (help.includes("COMMAND [--help]")) {
    const names = [...help.matchAll(/^ {2}([a-z][\w-]*) {2}/gm)].map(([, name]) => name);
    return factsOfEach(names, (name) => helpFacts(repo, [...words, name]));
  }
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( [A-Z])?/gm)].flatMap(([, short, flag, value]) => [
    `${subject}: ${flag} ${value ? "takes a value" : "is a switch"}`,
    ...factIf(short, `${subject}: ${short} is ${flag}`),
  ]);
}
