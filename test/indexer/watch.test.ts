// A server keeps the index fresh without being asked.
import { describe, expect, test } from "bun:test";
import {
  appendFileSync,
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { CODE } from "../../src/store/schema";
import { lockForWriting } from "../../src/store/write";
import { textOf } from "../../src/workspace/files";
import { listening } from "../support/listener";
import { startServer } from "../support/mcp";
import { EXECUTABLE, eventually, tempRepo } from "../support/repo";
import { memoryFile, titlesIn } from "../support/shop";
import {
  caughtUp,
  childrenOf,
  defining,
  IS_LINUX,
  lookUp,
  namesIn,
  siteIn,
  spawnBehind,
  startWatching,
  statusOf,
  untilNames,
  watchesOf,
} from "./support";

const onLinux = test.concurrent.if(IS_LINUX);

describe.each([
  ["one watch for each directory", {}],
  ["one recursive watch", { RAG_RAT_RECURSIVE_WATCH: "1" }],
])("with %s", (kind, env) => {
  test.concurrent("saves, new, moved and replaced directories, ignore files and the config take effect", async () => {
    await using repo = tempRepo({ "src/a.py": defining("first") });
    mkdirSync(repo.path("empty/inner"), { recursive: true });
    await startWatching(repo, { env });
    repo.write({
      "src/a.py.tmp": defining("saved"),
      "empty/inner/b.py": defining("filled"),
      "new/deep/c.py": defining("made"),
    });
    renameSync(repo.path("src/a.py.tmp"), repo.path("src/a.py"));
    await untilNames(repo, "saved", "filled", "made");

    renameSync(repo.path("new"), repo.path("moved"));
    repo.write({ src: null, empty: null });
    repo.write({ "src/a.py": defining("replaced") });
    await untilNames(repo, "replaced", "made");
    repo.write({ "src/a.py": defining("edited"), "moved/deep/c.py": defining("followed") });
    await untilNames(repo, "edited", "followed");

    repo.write({ ".gitignore": "deep/\n" });
    await untilNames(repo, "edited");
    repo.write({ ".gitignore": "", "rag-rat.toml": '[index]\nexclude = ["src"]\n' });
    await untilNames(repo, "followed");
    repo.write({ ".git/info/exclude": "moved\n" });
    await untilNames(repo);
    repo.git("add", "-f", "moved");
    await untilNames(repo, "followed");
  });

  test.concurrent("an edit in a submodule is seen, and a checkout that appears inside is left out", async () => {
    await using repo = tempRepo({ "../lib/a.py": defining("first"), "../lib/.gitignore": "out/\n" });
    const lib = repo.at("../lib");
    lib.git("init", "-q");
    lib.commit();
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", lib.root, "lib");
    repo.write({ "nested/a.py": defining("nested") });
    await startWatching(repo, { env });
    repo.write({
      "lib/a.py": defining("second"),
      "lib/out/a.py": defining("output"),
      "lib/new/a.py": defining("added"),
    });
    repo.git("init", "-q", "nested");
    await untilNames(repo, "second", "added");
  });

  test.concurrent("a hand-edited memory does not wait for a pass over the code", async () => {
    await using repo = tempRepo({ "src/a.py": defining("first") });
    await startWatching(repo, { env });
    using _longPass = await lockForWriting(siteIn(repo), CODE);
    const [[shared, text]] = Object.entries(memoryFile("Shared", { paths: ["src"] }));
    const [hidden] = Object.values(memoryFile("Private", { paths: ["src"] }));
    const untilTitles = (...titles: string[]) =>
      eventually(async () =>
        Bun.deepEquals(titlesIn(await repo.digest("rg x src", { session_id: "" })).sort(), titles),
      );
    repo.write({ "src/a.py": defining("second"), [shared]: text, ".git/rag-rat/memories/mine.md": hidden });
    await untilTitles("Private", "Shared");
    repo.write({ [shared]: text.replace("Shared", "Edited") });
    await untilTitles("Edited", "Private");
    expect(namesIn(repo)).toEqual(["first"]);
  });

  test.concurrent("a tool sees what was saved just before, in the elected server and in another", async () => {
    await using repo = tempRepo({ "rag-rat.toml": "[watch]\ndebounce_ms = 600000\n", "a.py": defining("cold") });
    const servers = [await startServer(repo, { env }), await startServer(repo, { env })];
    expect(await lookUp(servers[1], "cold")).toContain("a.py:1");
    for (const [at, server] of [...servers, ...servers].entries()) {
      repo.write({ [`new${at}/a.py`]: defining(`saved${at}`) });
      expect(await lookUp(server, `saved${at}`)).toContain(`new${at}/a.py:1`);
    }
  });

  onLinux("a pass asks about no more than has changed, and ignored folders cause none", async () => {
    const ignored = ["node_modules/a/b/c.js", "out/a/b.py", "vendor/a/b.py", "src/debug.txt"];
    await using repo = tempRepo({
      ...Object.fromEntries(ignored.map((path) => [path, ""])),
      "rag-rat.toml": '[index]\nexclude = ["vendor"]\n',
      ".gitignore": "out/\ndebug.txt\n",
      "src/a.py": defining("first"),
      "../bin/git": `#!/bin/sh\necho "$*" >> "$HOME/asked"\nexec ${Bun.which("git")} "$@"\n`,
    });
    chmodSync(repo.path("../bin/git"), 0o755);
    const { server, socket } = await startWatching(repo, { env: { ...env, PATH: repo.path("../bin") } });
    if (kind === "one watch for each directory") expect(watchesOf(server.pid)).toBe(2);
    const askedAfter = async (change: () => void) => {
      await caughtUp(socket);
      repo.write({ "../home/asked": "" });
      change();
      await caughtUp(socket);
      return [...new Set(repo.read("../home/asked").match(/(?<= --)(?: .*)?$/gm))];
    };
    expect(await askedAfter(() => repo.write({ "src/a.py": defining("second") }))).toEqual([" src/a.py"]);
    const log = () => appendFileSync(repo.path("src/debug.txt"), "line\n");
    expect(await askedAfter(log)).toEqual([" src/debug.txt"]);
    expect(await askedAfter(log)).toEqual([]);
    expect(await askedAfter(() => repo.write({ "out/a/b.py": "1", "node_modules/a/new.js": "" }))).toEqual([]);
  });

  onLinux("after more events than the system can queue, everything is looked at", async () => {
    await using repo = tempRepo({ "src/a.py": defining("first"), "one.log": "", "two.log": "" });
    const { server } = await startWatching(repo, { env });
    const queueLength = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    server.kill("SIGSTOP");
    for (let at = 0; at < queueLength + 5000; at++) {
      chmodSync(repo.path(at % 2 ? "one.log" : "two.log"), 0o644);
      // The other tests share this thread.
      if (at % 500 === 0) await Bun.sleep(0);
    }
    repo.write({ src: null });
    repo.write({ "src/a.py": defining("unheard") });
    server.kill("SIGCONT");
    await untilNames(repo, "unheard");
    repo.write({ "src/a.py": defining("heard") });
    await untilNames(repo, "heard");
  });

  test.concurrent("in a linked worktree, code and private memories are watched", async () => {
    await using repo = tempRepo({ "src/a.py": defining("first"), ".git/rag-rat/memories/README.md": "" });
    repo.commit();
    repo.git("worktree", "add", "-q", "--detach", "../task");
    const worktree = repo.at("../task");
    const { socket } = await startWatching(worktree, { env });
    expect(await eventually(async () => (await statusOf(socket)).watches)).toEqual({ open: 3, refused: 0 });
    worktree.write({ "src/a.py": defining("second") });
    repo.write({ ".git/rag-rat/memories/mine.md": Object.values(memoryFile("Private", { paths: ["src"] }))[0] });
    await untilNames(worktree, "second");
    await eventually(async () => titlesIn(await worktree.digest("rg x src", { session_id: "" })).includes("Private"));
  });
});

test.concurrent.each([
  [{ "rag-rat.toml": "[watch]\nenabled = false\n" }, {}],
  [{}, { RAG_RAT_NO_WATCH: "1" }],
])("with the watcher off (%j %j), only the start and a tool call index", async (files, env) => {
  await using repo = tempRepo({ ...files, "a.py": defining("first") });
  const server = await startServer(repo, { env });
  await caughtUp(await listening(repo));
  repo.write({ "a.py": defining("second") });
  await eventually(async () => (await repo.ok("doctor")).includes("not watching"));
  await Bun.sleep(400);
  expect(namesIn(repo)).toEqual(["first"]);
  expect(await lookUp(server, "second")).toContain("a.py:1");
});

test.concurrent("a failed pass shows in doctor until one succeeds", async () => {
  await using repo = tempRepo({ "a.py": defining("first") });
  const { socket } = await startWatching(repo);
  // A folder where the write lock's file belongs.
  const lock = `.git/rag-rat-cache/index/code-v${CODE.version}.lock`;
  repo.write({ [lock]: null });
  repo.write({ [`${lock}/x`]: "", "a.py": defining("second") });
  await eventually(async () => (await statusOf(socket)).failure);
  await eventually(async () =>
    /fault +listener +Its last indexing pass failed/.test((await repo.run(["doctor"])).stdout),
  );
  repo.write({ [lock]: null });
  await untilNames(repo, "second");
  await eventually(async () => !(await statusOf(socket)).failure);
});

// In a user namespace of its own, the limit binds only this server.
const WITH_TWO_WATCHES = [
  "unshare",
  "-Ur",
  "sh",
  "-c",
  'echo 2 > /proc/sys/user/max_inotify_watches && exec "$@"',
  "-",
];
const canLimitWatches = Bun.which("unshare") !== null && Bun.spawnSync([...WITH_TWO_WATCHES, "true"]).success;

test.concurrent.if(canLimitWatches)("at the watch limit it keeps working, and doctor says so", async () => {
  await using repo = tempRepo({ "a/b/c/d.py": defining("first") });
  spawnBehind(repo, WITH_TWO_WATCHES, ["mcp"]);
  await caughtUp(await listening(repo));
  repo.write({ "a/b/c/d.py": defining("second") });
  await eventually(async () => (await repo.ok("doctor")).includes("watch limit leaves 2 directories unwatched"));
  await untilNames(repo, "second");
});

const isRunning = (pid: number) => /^State:\s+[^ZX]/m.test(textOf(`/proc/${pid}/status`) ?? "");

onLinux("indexing goes on after an upgrade, ends when idle, and dies with its server", async () => {
  await using repo = tempRepo({ "a.py": defining("first") });
  const installed = repo.path("../rag-rat");
  copyFileSync(EXECUTABLE, installed, constants.COPYFILE_FICLONE);
  const server = spawnBehind(repo, [], ["mcp"], installed);
  await caughtUp(await listening(repo));
  await eventually(() => childrenOf(server.pid).length === 0);

  rmSync(installed);
  writeFileSync(installed, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  repo.write({ "a.py": defining("second") });
  await untilNames(repo, "second");

  // Stopped, it cannot notice anything itself, as in the middle of a long query.
  const [child] = childrenOf(server.pid);
  process.kill(child, "SIGSTOP");
  server.kill("SIGKILL");
  await eventually(() => !isRunning(child));
});
