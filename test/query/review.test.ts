import { expect, test } from "bun:test";
import { startServer } from "../support/mcp";
import { type Files, type Repo, tempRepo } from "../support/repo";
import { memoryFile } from "../support/shop";

const fare = (base = 3) =>
  `def fare(zones):\n    price = ${base} + zones * 2\n    audit(price, zones)\n    return price\n`;
const REFUND = "def refund(ticket):\n    ticket.void()\n    ledger.credit(ticket.price)\n    notify(ticket.owner)\n";
const CODE = {
  "bus/fares.py": `${fare()}\n\n${REFUND}`,
  "bus/stops.py": "def stops():\n    return []\n",
  "db/init.sql": "SELECT 1;\n",
};

/** A branch off `main`, with a fingerprinted memory on each symbol, titled by its name. */
async function branch(symbols: string[], files: Files = {}) {
  const repo = tempRepo({ ...CODE, ...files });
  for (const symbol of symbols) await repo.ok("memory", "add", "--kind", "Risk", "--title", symbol, "--symbol", symbol);
  repo.commit();
  repo.git("checkout", "-q", "-b", "work");
  return repo;
}

/** The titles in each section that has any. */
async function titles(repo: Repo, ...flags: string[]) {
  const review = await repo.json("review", ...flags);
  const lists = ["broken", "made_stale", "stale", "memories"].filter((key) => review[key].length > 0);
  return Object.fromEntries(lists.map((key) => [key, review[key].map(({ title, message }) => title ?? message)]));
}

const strictStatus = async (repo: Repo, ...flags: string[]) =>
  (await repo.run(["review", "--strict", ...flags])).exitCode;

test.concurrent("uncommitted and committed changes bring the memories on their lines, files, folders, globs and triggers", async () => {
  await using repo = await branch(["fare", "refund", "stops"], {
    ...memoryFile("file", { paths: ["bus/fares.py"] }),
    ...memoryFile("folder", { paths: ["bus/"] }),
    ...memoryFile("glob", { paths: ["**/*.sql"] }),
    ...memoryFile("trigger", { triggers: ["DROP TABLE"] }),
    ...memoryFile("unbound"),
    ...memoryFile("retired", { paths: ["bus/"], status: "obsolete" }),
  });
  expect(await repo.ok("review")).toBe("0 files changed since HEAD: nothing to report.\n");
  repo.write({ "bus/fares.py": `${fare(4)}\n\n${REFUND}` });
  const edited = { made_stale: ["fare"], memories: ["file", "folder"] };
  expect(await titles(repo)).toEqual(edited);
  expect(await strictStatus(repo)).toBe(1);
  expect(await (await startServer(repo)).ok("review_change")).toContain(
    "    -    price = 3 + zones * 2\n    +    price = 4",
  );

  repo.commit();
  repo.write({ "db/new.sql": "DROP TABLE stops;\n" });
  expect(await titles(repo)).toEqual({ memories: ["trigger", "glob"] });
  expect(await strictStatus(repo)).toBe(0);
  const [{ id }] = (await repo.json("review", "--since", "main")).made_stale;
  await repo.ok("memory", "confirm", id);
  expect((await titles(repo, "--since", "main")).memories.sort()).toEqual([
    "fare",
    "file",
    "folder",
    "glob",
    "trigger",
  ]);
  expect(await strictStatus(repo, "--since", "main")).toBe(0);
});

test.concurrent("moved code keeps its memories, and deleted code makes them stale", async () => {
  await using repo = await branch(["fare", "refund", "stops"], {
    ...memoryFile("stops file", { paths: ["bus/stops.py"] }),
    ...memoryFile("schema", { paths: ["db/"] }),
  });
  repo.git("mv", "bus/stops.py", "bus/halts.py");
  repo.write({ "bus/fares.py": fare(), "bus/refunds.py": REFUND });
  expect((await titles(repo)).memories.sort()).toEqual(["refund", "stops", "stops file"]);
  expect(await strictStatus(repo)).toBe(0);
  repo.commit();
  repo.write({ "bus/refunds.py": null, "bus/halts.py": null, db: null });
  const deleted = await titles(repo);
  expect(Object.keys(deleted)).toEqual(["made_stale"]);
  expect(deleted.made_stale.sort()).toEqual(["refund", "schema", "stops", "stops file"]);
});

test.concurrent("what was stale before is blamed on no change, and fails only one that touches it", async () => {
  await using repo = await branch(["fare"], {
    ...memoryFile("by hand", { symbols: ["bus/fares.py::refund"] }),
    ...memoryFile("long gone", { symbols: ["bus/fares.py::tip"] }),
    ".rag-rat/memories/old.md": "Broken long ago.",
  });
  repo.write({ "bus/fares.py": `${fare(4)}\n\n${REFUND}` });
  repo.commit();
  repo.write({ "bus/fares.py": `${fare(4)}\n\n${REFUND.replace(/ +notify.*\n/, "")}` });
  expect(await titles(repo)).toEqual({ memories: ["by hand"] });
  repo.write({ "bus/fares.py": `${fare(5)}\n\n${REFUND}`, ".rag-rat/memories/new.md": "Broken now." });
  expect(await titles(repo)).toEqual({
    stale: ["fare"],
    broken: [expect.stringContaining("new.md:1: no front matter")],
  });
});

test.concurrent("what the base has gained is no part of the change, unless a shallow clone cannot tell", async () => {
  await using repo = await branch(["fare", "stops"]);
  repo.write({ "bus/fares.py": `${fare(4)}\n\n${REFUND}` });
  repo.commit();
  repo.git("checkout", "-q", "main");
  repo.write({ "bus/stops.py": "def stops():\n    return [1]\n" });
  repo.commit();
  repo.git("checkout", "-q", "work");
  expect(await titles(repo, "--since", "main")).toEqual({ made_stale: ["fare"] });

  repo.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${repo.root}`, "../shallow");
  const shallow = repo.at("../shallow");
  const text = await shallow.ok("review", "--since", "origin/main");
  expect(text).toMatch(/made stale \(1\):\n- mem_\w+ \[Risk\] fare\n[\s\S]*No commit here is common.*--unshallow/);
  for (const ref of ["nowhere", "HEAD~5", "--output=x"]) {
    const refused = await shallow.run(["review", `--since=${ref}`]);
    expect(refused).toEqual({ exitCode: 1, stdout: "", stderr: expect.stringContaining(`no commit "${ref}"`) });
  }
  expect((await repo.run(["review", "--since", "main...work"])).stderr).toContain(
    "is a range. Name only where it starts",
  );
});

test.concurrent("titles and bodies stay text in Markdown and annotations, which leave private memories out", async () => {
  const title = "<b>*Cents*</b> [x](//y) 100%, @all #12 a_b";
  const body = "# Head\n```\n::error::injected\n1. ![i](https://host.invalid/p) <!-- `code`";
  await using repo = await branch([], memoryFile(title, { paths: ["bus/"] }, body));
  await repo.ok("memory", "add", "--kind", "Risk", "--title", "Secret", "--private", "--symbol", "fare");
  repo.write({ "bus/a,b:c.py": "pass\n", "bus/fares.py": fare(4) });
  expect(await repo.ok("review")).toContain("Secret");

  const markdown = await repo.ok("review", "--format", "markdown", "--strict");
  const html = Bun.markdown.html(markdown);
  expect([...new Set(html.match(/(?<=<)\w+/g))].sort()).toEqual([
    "blockquote",
    "br",
    "code",
    "h2",
    "h3",
    "h4",
    "li",
    "p",
    "ul",
  ]);
  const plain = html.replace(/<[^>]*>/g, "");
  for (const text of [title, ...body.split("\n")]) expect(plain).toContain(Bun.escapeHTML(text));
  expect(markdown).toContain("`@all` `#12`");

  const [annotation, ...rest] = (await repo.ok("review", "--format", "github")).split("\n");
  expect(annotation).toMatch(
    /^::notice file=bus\/a%2Cb%3Ac.py,line=1,title=Memories on the changed code::mem_.* 100%25, .*%0A# Head/,
  );
  expect(rest).toEqual(["2 files changed since HEAD.", ""]);
  expect(markdown + annotation).not.toContain("Secret");
});

test.concurrent("before the first commit everything is new, and outside git there is nothing to compare with", async () => {
  const files = { ...CODE, ...memoryFile("folder", { paths: ["bus/"] }) };
  await using fresh = tempRepo(files);
  expect(await titles(fresh)).toEqual({ memories: ["folder"] });
  await using plain = tempRepo(files, { git: false });
  expect(await plain.run(["review"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no git repository"),
  });
});
