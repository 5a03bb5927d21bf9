// The slow path judges the fast path: whatever happens to a checkout, its updated index equals a rebuilt one.
import { expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync, renameSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { updateIndex } from "../../src/indexer/update";
import { scopesOf } from "../../src/indexer/watch/child";
import type { State } from "../../src/workspace/site";
import { requireWorkspace } from "../../src/workspace/workspace";
import { indexedRepo, type Repo, tempRepo } from "../support/repo";
import { caughtUp, databaseOf, defining, dumpOf, namesIn, peek, siteIn, startWatching } from "./support";

// Few names and places, so that changes keep making and breaking one another's links.
const name = fc.constantFrom("pay", "bill", "ship");
const type = fc.constantFrom("Cart", "Order");
const folder = fc.constantFrom("app", "lib", "lib/core");
const stem = fc.constantFrom("one", "two", "index");
const place = fc.record({ folder, stem });

const source = fc
  .record({ at: place, from: place, own: name, used: name, held: type, base: type, gap: fc.nat(2) })
  .chain(({ at, from, own, used, held, base, gap }) => {
    const [path, module] = [`${at.folder}/${at.stem}`, `${from.folder}/${from.stem}`.replace("/index", "")];
    const texts: [string, string][] = [
      [
        `${path.replace("index", "__init__")}.py`,
        `from ${module.replaceAll("/", ".")} import ${gap ? `${used}, ${base} as Base` : "*"}
def ${own}():\n    ${used}()\nclass ${held}(Base):\n    def ${own}(self):\n        self.${used}()\nHOOKS = [${used}, "${own}", ${held}.${used}]\n`,
      ],
      [
        `${path}.ts`,
        `import { ${used} as go, ${base} as Base } from "@/${module}";\n${gap ? `export * from "@/${module}";` : ""}
export function ${own}() { go(); }\nexport class ${held} extends Base { ${own}() { this.${used}(); } }\nsetTimeout(go);\n`,
      ],
      [
        `${path}.go`,
        `package ${at.folder.split("/").at(-1)}\nimport other "shop/${from.folder}"\ntype ${held} struct{ other.${base} }
func X${own}(c ${base}) { X${used}(); other.X${used}(); c.X${used}() }\nfunc (c ${base}) X${own}() {}\n`,
      ],
      [`${path}.html`, `<p>{{ cart.${used} }} ${held}</p>\n`],
      [`${path}.md`, `# ${own}\n\nAbout ${used}.\n`],
    ];
    return fc.constantFrom(...texts.map(([file, text]) => ({ [file]: "\n".repeat(gap) + text })));
  });

const SETTINGS = {
  "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./*"]}}}',
  "go.mod": "module shop\n",
};
const setting = fc.constantFrom<Record<string, string | null>>(
  SETTINGS,
  { "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./lib/*"]}}}' },
  { "go.mod": null },
  { ".gitignore": "core/\n" },
  { "lib/.gitignore": "one.*\n" },
  { ".gitignore": null, "lib/.gitignore": null },
);

const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ write: source }) },
  { weight: 2, arbitrary: fc.record({ write: setting }) },
  { weight: 2, arbitrary: fc.record({ edit: fc.nat(), word: name, into: name }) },
  // A name that nothing else has, so that it gains and loses its only definition.
  { weight: 2, arbitrary: fc.record({ write: fc.record({ "app/rare.py": fc.constantFrom(defining("cart"), null) }) }) },
  { weight: 2, arbitrary: fc.record({ rename: fc.nat(), to: place }) },
  { weight: 2, arbitrary: fc.record({ remove: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ move: folder, to: folder }) },
  { weight: 2, arbitrary: fc.record({ branch: fc.constantFrom("main", "side") }) },
);

/** Returns the paths of which a watcher would hear. */
function take(repo: Repo, change: ReturnType<typeof step.generate>["value"]): string[] {
  const files = [...new Bun.Glob("{app,lib}/**/*.*").scanSync(repo.root)].sort();
  const pick = (at: number) => files[at % files.length] ?? "app/none.py";
  const write = (contents: Record<string, string | null>) => {
    repo.write(contents);
    return Object.keys(contents);
  };
  const rename = (from: string, to: string) => {
    if (!existsSync(repo.path(from)) || from.startsWith(`${to}/`) || `${to}/`.startsWith(`${from}/`)) return [];
    write({ [to]: null });
    mkdirSync(dirname(repo.path(to)), { recursive: true });
    renameSync(repo.path(from), repo.path(to));
    return [from, to];
  };
  if ("write" in change) return write(change.write);
  if ("remove" in change) return write({ [pick(change.remove)]: null });
  if ("move" in change) return rename(change.move, change.to);
  if ("rename" in change) {
    const from = pick(change.rename);
    return rename(from, `${change.to.folder}/${change.to.stem}.${from.split(".").at(-1)}`);
  }
  if ("edit" in change) {
    const path = pick(change.edit);
    return files.length > 0 ? write({ [path]: repo.read(path).replace(change.word, change.into) }) : [];
  }
  repo.commit();
  repo.git("checkout", "-q", change.branch);
  return [""];
}

async function startingRepo(seed: number, git = true) {
  const repo = tempRepo(Object.assign({}, SETTINGS, ...(await fc.sample(source, { seed, numRuns: 40 }))), { git });
  if (git) {
    repo.commit();
    repo.git("branch", "side");
  }
  return repo;
}

const UNDUMPED = [
  "SELECT path, language, role, hash, lines, problem FROM files",
  "SELECT path, s.position, name, signature, callers, uses FROM symbols s JOIN files f ON f.id = file_id",
  `SELECT path, c.line, possible_name, s.name, target_id IS NULL FROM calls c LEFT JOIN files f ON f.id = c.file_id
    LEFT JOIN symbols s ON s.id = caller_id`,
  `SELECT path, u.line, possible_name, s.name, target_id IS NULL FROM uses u LEFT JOIN files f ON f.id = u.file_id
    LEFT JOIN symbols s ON s.id = caller_id`,
  "SELECT path, name, line FROM implicit_calls i LEFT JOIN files f ON f.id = i.file_id LEFT JOIN symbols s ON s.id = symbol_id",
  `SELECT r.kind, s.name, f.path, t.name, t.line FROM relations r LEFT JOIN symbols s ON s.id = symbol_id
    LEFT JOIN symbols t ON t.id = target_id LEFT JOIN files f ON f.id = t.file_id`,
  `SELECT path, start_line, end_line, label, c.id IN (SELECT rowid FROM chunk_words WHERE chunk_words MATCH 'pay')
    FROM chunks c LEFT JOIN files f ON f.id = file_id`,
];

const contentOf = (site: State) => [
  dumpOf(site),
  ...peek(site, (code) =>
    UNDUMPED.map((sql) =>
      code
        .all(sql)
        .map((row) => JSON.stringify(row))
        .sort(),
    ),
  ),
];

/** Returns the number of calls that cross files, without which the comparison would prove little. */
async function expectRebuilt(repo: Repo, after: object) {
  const judge = { ...requireWorkspace(repo.root), stateDirectory: join(repo.scratch, "rebuilt") };
  await updateIndex(judge, { full: true });
  expect({ after, index: contentOf(siteIn(repo)) }).toEqual({ after, index: contentOf(judge) });
  const rows = dumpOf(judge).map((line) => JSON.parse(line));
  return rows.filter(({ type, path, to_path }) => type === "call" && path !== to_path).length;
}

const USUAL_SEEDS = 2;
// FRESH_SEEDS=200 bun test incremental searches further.
const seeds = Array.from({ length: Number(process.env.FRESH_SEEDS ?? USUAL_SEEDS) }, (_, at) => at + 1);

test.each(seeds)("edits, renames, deletions and branch switches end as a rebuild does (seed %d)", async (seed) => {
  await using repo = await startingRepo(seed);
  const workspace = requireWorkspace(repo.root);
  await updateIndex(workspace);
  let crossings = 0;
  for (const [at, change] of (await fc.sample(step, { seed, numRuns: 20 })).entries()) {
    const hints = take(repo, change).map((path) => repo.path(path));
    const scopes = at % 3 === 0 ? undefined : scopesOf(repo.root, hints);
    expect(await updateIndex(workspace, { scopes })).toMatchObject({ rebuilt: false });
    crossings += await expectRebuilt(repo, change);
  }
  // A wider search also draws projects with few calls.
  expect(crossings).toBeGreaterThan(seed <= USUAL_SEEDS ? 20 : 0);
});

test.each(seeds)("so do they under a server's watcher, in git and outside (seed %d)", async (seed) => {
  const git = seed % 2 === 1;
  await using repo = await startingRepo(seed, git);
  const { socket } = await startWatching(repo);
  for (const changes of await fc.sample(fc.array(step, { minLength: 1, maxLength: 4 }), { seed, numRuns: 6 })) {
    for (const change of changes) if (git || !("branch" in change)) take(repo, change);
    await caughtUp(socket);
    await expectRebuilt(repo, changes);
  }
});

test("the work follows the change", async () => {
  await using repo = await indexedRepo({
    "tax.py": defining("vat"),
    "cart.py": "from tax import vat\nvat()\n",
    "other.py": defining("other"),
  });
  repo.commit();
  await repo.ok("index");
  const written = () => {
    const folder = dirname(databaseOf(repo));
    const names = readdirSync(folder).filter((name) => !name.endsWith("-shm"));
    return names.map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  };
  const before = written();
  expect(await repo.json("index")).toMatchObject({ parsed: 0, resolved: 0 });
  expect(written()).toEqual(before);

  repo.git("checkout", "-q", "-b", "side");
  repo.write({ "tax.py": `# moved down\n${defining("vat")}`, "other.py": defining("other") });
  expect(await repo.json("index")).toMatchObject({ parsed: 1, resolved: 1 });

  // Of the same size, and with the same time of modification.
  const { mtime } = statSync(repo.path("tax.py"));
  utimesSync(repo.path("tax.py"), mtime, mtime);
  await repo.ok("index");
  repo.write({ "tax.py": `# moved down\n${defining("gst")}` });
  utimesSync(repo.path("tax.py"), mtime, mtime);
  expect(await repo.json("index")).toMatchObject({ parsed: 1, resolved: 2 });
  expect(namesIn(repo)).toEqual(["gst", "other"]);
});
