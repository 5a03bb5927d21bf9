// The files that usually change with an edited one, from git's history.
import { expect, test } from "bun:test";
import { ask, startListener } from "../support/listener";
import { eventually, type Repo, tempRepo } from "../support/repo";

const [RATES, TEST, TABLE] = ["src/rates.py", "tests/test_rates.py", "docs/rates.md"];
let version = 0;

function commitTo(repo: Repo, paths: string[], times = 1) {
  for (let n = 0; n < times; n++) {
    repo.write(Object.fromEntries(paths.map((path) => [path, `# ${path} ${++version}\n`])));
    repo.commit();
  }
}

/** The rates change seven times: five of them with their test, and all with their table, a lock file and the changelog. */
function repoWithHistory() {
  const repo = tempRepo();
  commitTo(repo, [RATES, TEST, TABLE, "src/other.py"]);
  commitTo(repo, [RATES, TEST, TABLE, "poetry.lock", "CHANGELOG.md"], 5);
  commitTo(repo, [RATES, TABLE, "poetry.lock", "CHANGELOG.md"], 2);
  return repo;
}

const linesIn = (digest: string) => digest.split("Often changed with this file:\n")[1]?.split("\n") ?? [];
const named = async (repo: Repo, path = RATES) => {
  await repo.ok("index");
  return linesIn(
    await repo.hook({ tool_name: "Write", tool_input: { file_path: repo.path(path), content: "x = 1\n" } }),
  );
};
const BOTH = [`- ${TEST} (5 of 7 commits)`, `- ${TABLE} (7 of 7 commits)`];

test.concurrent("an edit names the usual test and partner, and nothing that has gone or is switched off", async () => {
  await using repo = repoWithHistory();
  expect(await named(repo)).toEqual(BOTH);
  expect(await named(repo, "src/other.py")).toEqual([]);
  expect(linesIn(await repo.digest(`echo x >> ${RATES}; echo y >> ${TEST}`))).toEqual([
    `- ${TABLE} (7 of 7 commits of ${RATES})`,
  ]);
  repo.write({ [TABLE]: null });
  expect(await named(repo)).toEqual(BOTH.slice(0, 1));
  repo.write({ "rag-rat.toml": "[hook]\npartner_files = false\n" });
  expect(await named(repo)).toEqual([]);
});

test.concurrent("review lists the partners that a change leaves untouched, and impact all of a file's", async () => {
  await using repo = repoWithHistory();
  repo.write({ [RATES]: "x = 1\n", [TEST]: "y = 1\n" });
  expect((await repo.json("review")).partners).toMatchObject([{ path: TABLE, of: RATES, together: 7, commits: 7 }]);
  expect(await repo.ok("impact", RATES)).toContain(`Often changed with this file (2):\n${BOTH.join("\n")}`);
});

test.concurrent("it follows commits, renames and rewritten history as a rebuild does, and skips sweeps", async () => {
  await using repo = repoWithHistory();
  await repo.ok("index");
  commitTo(repo, [RATES, ...Array.from({ length: 30 }, (_, n) => `src/swept${n}.py`)]);
  commitTo(repo, [RATES], 4);
  expect(await named(repo)).toEqual([`- ${TEST} (5 of 5 commits that changed a test)`]);
  repo.git("reset", "-q", "--hard", "HEAD~5");
  expect(await named(repo)).toEqual(BOTH);
  repo.git("mv", RATES, "src/tariffs.py");
  repo.commit();
  expect(await named(repo, "src/tariffs.py")).toEqual(BOTH);
  repo.git("reset", "-q", "--hard", "HEAD~1");
  expect(await named(repo)).toEqual(BOTH);
  repo.git("worktree", "add", "-q", "../linked", "HEAD~2");
  expect(await named(repo.at("../linked"))).toEqual([`- ${TEST} (5 of 5 commits)`, `- ${TABLE} (5 of 5 commits)`]);
});

test.concurrent("shallow and partial clones give what they have, and fetch nothing", async () => {
  await using repo = repoWithHistory();
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = (name: string, option: string) => {
    repo.git("clone", "-q", option, `file://${repo.root}`, `../${name}`);
    return repo.at(`../${name}`);
  };
  const [shallow, blobless, treeless] = [
    clone("a", "--depth=1"),
    clone("b", "--filter=blob:none"),
    clone("c", "--filter=tree:0"),
  ];
  const objects = treeless.git("count-objects", "-v");
  expect(await Promise.all([shallow, blobless, treeless].map((each) => named(each)))).toEqual([[], BOTH, []]);
  expect(treeless.git("count-objects", "-v")).toBe(objects);
  shallow.git("fetch", "-q", "--unshallow");
  expect(await named(shallow)).toEqual(BOTH);
});

test.concurrent("a server takes in new commits, and names a file once, unless the reader has edited it", async () => {
  await using repo = repoWithHistory();
  const { socket } = await startListener(repo);
  const edit = async (session_id: string, path: string) => {
    const request = { kind: "file_edit", session_id, cwd: repo.root, path, content: "", sent_at: Date.now() + 60_000 };
    return linesIn((await ask(socket, request)).context ?? "");
  };
  commitTo(repo, [RATES, TABLE]);
  await eventually(async () => (await edit(crypto.randomUUID(), RATES)).includes(`- ${TABLE} (8 of 8 commits)`));
  await edit("s", TEST);
  expect(await edit("s", RATES)).toEqual([]);
  await edit("t", "src/other.py");
  expect([await edit("t", RATES), await edit("t", RATES)].map(({ length }) => length)).toEqual([2, 0]);
});
