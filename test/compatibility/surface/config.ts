// The config's keys and the environment's switches, each known by its effect.
import { type Repo, tempRepo } from "../../support/repo";
import { memoryFile, SHOP, SUM_PRICES } from "../../support/shop";
import { factIf, factsOfEach } from "../facts";

const search = (command: string) => ({ tool_name: "Bash", tool_input: { command } });

/** An event that gets a digest unless the key is false. */
const HOOK_KEYS = {
  grep: search("rg loadCart"),
  split_patterns: search("rg 'function load(Cart|Nothing)'"),
  session_digest: { hook_event_name: "SessionStart", source: "startup" },
  file_memories: { tool_name: "Read", tool_input: { file_path: "src/discount.ts" } },
  clone_check: {
    tool_name: "Write",
    tool_input: { file_path: "src/copy.ts", content: SUM_PRICES.replace("sumPrices", "addUp") },
  },
};

const INDEX_KEYS = {
  "index.root": '[index]\nroot = "web"',
  "index.exclude": '[index]\nexclude = ["src/c*.ts", "web/"]',
  target_bindings: '[target_bindings]\ntypescript = ["web"]',
  target: `[[target]]\nname = "app"\nlanguage = "typescript"\ndirectories = ["src"]\nkind = "tests"
    include = ["**/c*.ts"]\nexclude = ["src/cart.ts"]`,
};

/** Their effects take a server, so it is enough that they are read. */
const WATCH_KEYS = ["enabled", "debounce_ms"];

export async function configFacts() {
  await using repo = tempRepo({
    ...SHOP,
    "src/prices.ts": SUM_PRICES,
    ...memoryFile("Percent", { paths: ["src/discount.ts"] }),
    ...memoryFile("Everywhere"),
  });
  await repo.ok("index");
  const facts = await hookKeyFacts(repo);
  const switchedOff = await repo.hook(HOOK_KEYS.grep, { env: { RAG_RAT_OFF: "1" } });
  facts.push(...factIf(switchedOff === "", "RAG_RAT_OFF=1: silences the hook"));

  repo.write({ "rag-rat.toml": '[memory]\nscope = "private"' });
  const { scope } = await repo.json("memory", "add", "--kind", "Risk", "--title", "Mine", "--body", "Only.");
  facts.push(`config memory.scope: makes a new memory ${scope}`);

  for (const key of WATCH_KEYS) {
    repo.write({ "rag-rat.toml": `[watch]\n${key} = ["wrong"]` });
    const { exitCode, stderr } = await repo.run(["index"]);
    facts.push(...factIf(exitCode === 1 && stderr.includes(key), `config watch.${key}: is checked`));
  }
  return [...facts, ...(await factsOfEach(Object.entries(INDEX_KEYS), indexKeyFacts))];
}

async function hookKeyFacts(repo: Repo) {
  const facts: string[] = [];
  for (const [key, event] of Object.entries(HOOK_KEYS)) {
    const digestWith = (isOn: boolean) => {
      repo.write({ "rag-rat.toml": `[hook]\n${key} = ${isOn}` });
      return repo.hook(event);
    };
    const [off, on] = [await digestWith(false), await digestWith(true)];
    facts.push(...factIf(on !== "" && on !== off, `config hook.${key}: false leaves out its part of a digest`));
  }
  return facts;
}

async function indexKeyFacts([key, config]: [string, string]) {
  await using repo = tempRepo({ ...SHOP, "rag-rat.toml": config });
  const { stderr } = await repo.run(["index"]);
  const paths = new Set((await repo.dump()).filter(({ type }) => type === "symbol").map(({ path }) => path));
  return [
    `config ${key}: leaves the symbols of ${[...paths].sort().join(" ")}`,
    ...factIf(stderr === "", `config ${key}: gets no warning`),
  ];
}
