import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../support/mcp";
import { indexedRepo, type Repo, tempRepo } from "../support/repo";
import { titlesIn } from "../support/shop";
import { add, anchors, FOLDER } from "./support";

const TANK = `export class Tank extends Vessel {
  private limit = 90;
  constructor() { this.litres = 0; }
  level() { return this.clamp(this.litres); }
  clamp(value) { return Math.min(value, this.limit); }
  report() { return "level " + this.level(); }
  paint(colour) { this.colour = colour; }
}
`;
const POT = `class Pot(Vessel):
    limit = 90

    def paint(self, colour):
        self.colour = colour

    def level(self):
        return self.litres
`;

test.concurrent("a memory that names members of a class goes stale with what bears on them, and only with that", async () => {
  const changes: Record<string, [from: string, to: string, state: string]> = {
    "another method": ["= colour;", "= colour.trim();", "current"],
    "a new method": ["  paint(", "  empty() { return 0; }\n  paint(", "current"],
    "the method": ["(this.litres)", "(this.litres + 1)", "stale"],
    "its callee": ["Math.min", "Math.max", "stale"],
    "its caller": ['"level " +', '"height " +', "stale"],
    "a new caller": ["= colour;", "= this.level();", "stale"],
    "its deletion": ["  level() { return this.clamp(this.litres); }\n", "", "stale"],
    "a field": ["90", "95", "stale"],
    "the head": ["Vessel", "Barrel", "stale"],
    "the constructor": ["= 0; }", "= 1; }", "stale"],
  };
  const files = Object.keys(changes).map((_, at) => `t${at}.ts`);
  await using repo = await indexedRepo({ ...Object.fromEntries(files.map((file) => [file, TANK])), "pot.py": POT });
  const all = [...files.map((file) => `${file}::Tank`), "Pot"].flatMap((symbol) => ["--symbol", symbol]);
  await add(repo, "named", "--body", "`level` never exceeds the limit.", ...all);
  await add(repo, "The level method never exceeds the limit", ...all);
  await add(repo, "prose", "--body", "A Tank never changes its level.", ...all);
  for (const [at, [from, to]] of Object.values(changes).entries()) repo.write({ [files[at]]: TANK.replace(from, to) });
  repo.write({
    "pot.py": `${POT.replace("self.colour = colour", "if colour:\n            pass")}\n    def dry(self): pass\n`,
  });

  const states = (await anchors(repo)) as Record<string, string>;
  expect(states.named.split(", ")).toEqual([
    ...Object.values(changes).map(([, , state], at) => `${state} ${files[at]}::Tank`),
    "current pot.py::Pot",
  ]);
  expect(states["The level method never exceeds the limit"]).toBe(states.named);
  expect(states.prose).not.toContain("current");
});

// Never regenerate these files: they stand for those in people's repositories.
test.concurrent("a focus of format version 2 matches", async () => {
  const kept = join(import.meta.dir, "format-v2");
  const code: Record<string, string> = (await import(join(kept, "code.toml"))).default;
  await using repo = tempRepo();
  cpSync(join(kept, "memories"), repo.path(FOLDER), { recursive: true });
  const statesAfter = async (from: string, to: string) => {
    for (const [path, text] of Object.entries(code)) repo.write({ [path]: text.replace(from, to) });
    return (await repo.json("memory", "list"))[0].anchors.map(({ state }) => state);
  };
  expect(await statesAfter("red", "blue")).toEqual(["current", "current", "current"]);
  expect(await statesAfter("100", "1000")).toEqual(["stale", "stale", "stale"]);
});

const toll = (rate = 2, floor = 1) =>
  `// Tolls.\nexport function toll(axles) {\n  const rate = ${rate};\n  log(axles);\n  audit(axles);\n  check(axles);\n  return Math.max(${floor}, axles * rate);\n}\n`;

test.concurrent("a stale memory shows its symbol's diff since it was confirmed, or says why it cannot", async () => {
  await using repo = tempRepo({ "a.ts": toll() });
  const shared = await add(repo, "Shared", "--symbol", "toll");
  const own = await add(repo, "Own", "--symbol", "toll", "--private");
  repo.commit();
  const since = repo.git("rev-parse", "--short", "HEAD").trim();
  repo.write({ "a.ts": toll(3) });
  repo.commit();
  repo.write({ "a.ts": toll(4) });
  const unsaved = await add(repo, "Never committed", "--symbol", "toll");
  repo.write({ "a.ts": null, "b.ts": `\n\n${toll(5)}` });
  repo.commit();

  const diff =
    "@@ -2,4 +4,4 @@\n export function toll(axles) {\n-  const rate = 2;\n+  const rate = 5;\n   log(axles);\n   audit(axles);";
  for (const { id } of [shared, own]) {
    expect((await repo.json("memory", "show", id)).changes).toEqual([{ target: "b.ts::toll", since, diff }]);
  }
  const text = await repo.ok("memory", "show", shared.id);
  expect(text).toContain(`Diff of b.ts::toll since it was confirmed (${since}):\n  @@`);
  const server = await startServer(repo);
  expect(await server.ok("memory_show", { memory_id: shared.id })).toBe(text.trimEnd());
  expect(await server.ok("memory_doctor")).toContain("+  const rate = 5;");
  expect(await repo.ok("memory", "show", unsaved.id)).toContain("no commit here has the code as it was confirmed");
  repo.git("clone", "-q", "--depth=1", `file://${repo.root}`, "../shallow");
  expect(await repo.at("../shallow").ok("memory", "show", shared.id)).toContain("git fetch --unshallow");
});

/** Confirms the memory after each change, on a branch of its own, and merges the two. */
async function confirmOnBoth(repo: Repo, id: string, changes: string[], style: string) {
  repo.commit();
  for (const [at, text] of changes.entries()) {
    repo.git("checkout", "-q", "-b", `side${at}`, "main");
    repo.write({ "a.ts": text });
    await repo.ok("memory", "confirm", id);
    repo.commit();
  }
  expect(() => repo.git("-c", `merge.conflictStyle=${style}`, "merge", "side0")).toThrow();
}

test.concurrent.each(["merge", "diff3"])(
  "a memory confirmed on two branches is recalled, and confirm mends it (%s)",
  async (style) => {
    await using repo = tempRepo({ "a.ts": toll() });
    const { id, file } = await add(repo, "Per axle", "--body", "Größe counts.", "--symbol", "toll");
    await confirmOnBoth(repo, id, [toll(3), toll(2, 9)], style);
    expect(await Bun.file(file).text()).toContain("<<<<<<<");
    const doctor = await repo.run(["memory", "doctor"]);
    expect(doctor).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`rag-rat memory confirm ${id}`) });
    expect(await repo.digest("rg toll")).toContain("[Invariant, code changed since] Per axle");
    expect(await repo.json("memory", "confirm", id)).toMatchObject({
      body: "Größe counts.",
      anchors: [{ state: "current" }],
    });
    expect(await Bun.file(file).text()).not.toMatch(/^[<=|>]{7}/m);
    await repo.ok("memory", "doctor");
  },
);

test.concurrent("confirm mends a conflict in which one branch also renamed the symbol", async () => {
  await using repo = tempRepo({ "a.ts": toll() });
  const { id } = await add(repo, "Per axle", "--symbol", "toll");
  await confirmOnBoth(repo, id, [toll().replace("toll", "levy"), toll(2, 9)], "merge");
  expect((await repo.json("memory", "confirm", id)).symbols).toEqual(["a.ts::levy"]);
  expect(titlesIn(await repo.digest("rg levy"))).toEqual(["Per axle"]);
});
