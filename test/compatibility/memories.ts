// A checkout with memories of every sort that a release writes, and what a build reads in it.
import { relative } from "node:path";
import { type Files, type Repo, tempRepo } from "../support/repo";
import { SHOP } from "../support/shop";
import { factIf, valuesOf } from "./facts";

/** The folders that have a config. Private memories are kept apart for each. */
const PROJECTS = ["", "services/billing"];

const CODE = {
  ...SHOP,
  "rag-rat.toml": '[index]\nexclude = ["services/"]\n',
  "app/[id]/page.tsx": "export function Page() { return <p>one</p>; }\n",
  "lib/stock.go":
    "package lib\n\ntype Stock struct{ n int }\n\nfunc (s *Stock) Take(n int) int {\n\ts.n -= n\n\treturn s.n\n}\n",
  "lib/scale.rs":
    "pub struct Scale(u32);\n\nimpl Scale {\n    pub fn weigh(&self, n: u32) -> u32 { self.0 * n + 1 }\n}\n",
  "lib/Shelf.java":
    "class Shelf {\n  int fill(int n) { return n + 1; }\n  int fill(int n, int m) { return n + m; }\n}\n",
  "lib/crc.c": "int crc_of(const char *text) { int sum = 0; while (*text) sum ^= *text++; return sum; }\n",
  "lib/Door.kt": "class Door {\n  fun open(wide: Boolean): Int { return if (wide) 2 else 1 }\n}\n",
  "services/billing/rag-rat.toml": '[index]\nroot = "src"\n',
  "services/billing/src/tax.py": "class Tax:\n    def vat_of(self, net):\n        return net * 19 // 100\n",
};

const symbols = (...names: string[]) => names.flatMap((name) => ["--symbol", name]);

/** The project, the title, a search that recalls it, and the other arguments of `memory add`. */
const MEMORIES: [string, string, string | undefined, string[]][] = [
  [
    "",
    'Totals are "integer" cents',
    "rg Cart.total",
    [...symbols("Cart.total"), "--tag", "money", "--confidence", "high"],
  ],
  ["", "On a whole class", "rg Shelf", symbols("lib/Shelf.java::Shelf")],
  ["", "In many languages", "rg weigh", symbols("Stock.Take", "Scale.weigh", "Shelf.fill", "crc_of", "Door.open")],
  ["", "Größe, 寸法 and 📏", "rg PRICE_SCALE", ["--trigger", "PRICE_SCALE", "--body", "One\r\n+++\r\n<<<<<<< two"]],
  ["", "On a file with brackets", "rg Page", ["--path", "app/[id]/page.tsx"]],
  ["", "On a folder", "rg render web", ["--path", "web", "--kind", "Decision"]],
  ["", "On nothing", undefined, ["--body", "First.\n\n+++\n\n- second"]],
  ["", "Retired", undefined, symbols("saveCart")],
  ["", "Mine alone", "rg applyDiscount", [...symbols("applyDiscount"), "--private"]],
  ["services/billing", "Shared below the top", "rg vat_of", symbols("Tax.vat_of")],
  ["services/billing", "Private below the top", "rg vat_of", [...symbols("Tax.vat_of"), "--private"]],
];

async function jsonIn(repo: Repo, cwd: string, ...args: string[]) {
  const { stdout, stderr, exitCode } = await repo.run([...args, "--json"], { cwd });
  if (exitCode !== 0) throw new Error(`${args.join(" ")} exited ${exitCode}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

/** The files of that checkout, the private memories included. */
export async function writeMemories(): Promise<Record<string, string>> {
  await using repo = tempRepo(CODE);
  const files = { ...CODE };
  for (const project of PROJECTS) await jsonIn(repo, project, "index");
  for (const [project, title, , args] of MEMORIES) {
    const common = ["--kind", "Invariant", "--title", title, "--body", "It holds."];
    const { id, file } = await jsonIn(repo, project, "memory", "add", ...common, ...args);
    if (title === "Retired") await jsonIn(repo, project, "memory", "retire", id);
    const path = relative(repo.root, file);
    files[path] = repo.read(path);
  }
  return files;
}

export async function memoryFacts(files: Files) {
  await using repo = tempRepo(files);
  const facts: string[] = [];
  for (const project of PROJECTS) {
    await jsonIn(repo, project, "index");
    for (const memory of await jsonIn(repo, project, "memory", "list")) {
      const shown = await jsonIn(repo, project, "memory", "show", memory.id);
      const anchors = shown.anchors.flatMap((anchor) => valuesOf(`${memory.id} at ${anchor.recorded}`, anchor));
      facts.push(
        `${memory.id}: is in /${project}`,
        ...valuesOf(memory.id, { ...shown, file: null, anchors: null }),
        ...anchors,
      );
    }
  }
  for (const [project, title, command] of MEMORIES) {
    const digest = command && (await repo.digest(command, { cwd: repo.path(project) }));
    facts.push(...factIf(digest?.includes(title), `${title}: comes up for ${command}`));
  }
  for (const path of Object.keys(files).filter((path) => path.includes(".rag-rat/"))) {
    facts.push(...factIf(repo.read(path) === files[path], `${path}: is left as it is`));
  }
  return facts;
}
