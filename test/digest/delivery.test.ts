// Each way in which a memory reaches the agent, and how much of it does.
import { afterAll, describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { ask, listenerDigest, startListener } from "../support/listener";
import { indexedRepo, tempRepo } from "../support/repo";
import { memoryFile } from "../support/shop";

const LEDGER = `export const OPENING = 0;
export function open() {
  return OPENING;
}

export function settle(due: number, paid: number) {
  const rest = Math.min(due, paid);
  if (rest < 0) throw new Error("overdrawn account");
  return rest;
}
// The end of the books.
`;

/** A memory's title is its name, and its body is the name in capitals. */
const named = (name: string, fields: object, body = `${name.toUpperCase()}.`) => memoryFile(name, fields, body);

const FILES = {
  "src/ledger.ts": LEDGER,
  "src/plain.ts": "export const least = Math.min(1, 2);\n",
  "src/frozen.ts": "export function thaw() {\n  return 'icicle';\n}\n",
  "db/schema.sql": "create table books (id integer);\n",
  "app/[id]/page.tsx": "export const page = 1;\n",
  "app/i/page.tsx": "export const other = 1;\n",
  ...named("settling", { symbols: ["src/ledger.ts::settle"] }),
  ...named("frozen", { paths: ["src/frozen.ts"] }),
  ...named("folder", { paths: ["db/"] }),
  ...named("queries", { paths: ["**/*.sql"] }),
  ...named("route", { paths: ["app/[id]/*.tsx"] }),
  ...named("clock", { triggers: ["Date.now"] }),
};
const repo = await indexedRepo(FILES);
afterAll(() => repo[Symbol.asyncDispose]());

/** The names of the memories, in capitals where the body came too. */
const arrived = (digest: string) =>
  [...digest.matchAll(/^- \[Invariant[^\]]*\] (\w+)(: )?/gm)].map(([, name, body]) =>
    body ? name.toUpperCase() : name,
  );

describe.concurrent("a shell command", () => {
  const rewrite = (from: string, to: string) =>
    `python3 - <<'END'\np = Path("src/ledger.ts")\np.write_text(p.read_text().replace("${from}", "${to}"))\nEND`;
  const patch = (path: string, line: string) =>
    `*** Begin Patch\n*** Update File: ${path}\n@@\n-${line}\n+  return 1;\n*** End Patch`;

  test.each([
    ["cd src && sed -n '1,2p;7,9p' ledger.ts", ["SETTLING"]],
    ["nl -ba src/ledger.ts | sed -n 8,10p", ["SETTLING"]],
    ["awk 'NR>=7 && NR<=9' src/ledger.ts", ["SETTLING"]],
    ["head -n 9 src/ledger.ts | tail -n 2", ["SETTLING"]],
    ['f=src/ledger.ts; cat "$f"', ["SETTLING"]],
    ["for f in src/ledger.ts src/frozen.ts; do cat $f; done", ["SETTLING", "FROZEN"]],
    ["cat src/l*.ts", ["SETTLING"]],
    ["tail -2 src/ledger.ts", ["SETTLING"]],
    ["tail -1 src/ledger.ts; head -2 src/ledger.ts; cat src/plain.ts", []],
    ["wc -l src/ledger.ts; ls src/ledger.ts; git add src/ledger.ts; echo cat src/ledger.ts", []],
    ["rg thaw db; sed -n 7p src/ledger.ts", ["SETTLING", "folder"]],
    ["cat db/schema.sql", ["queries", "folder"]],
    ["cat 'app/[id]/page.tsx'", ["route"]],
    ["cd 'app/[id]' && cat *.tsx", ["route"]],
    ["cat app/i/page.tsx", []],

    ["rg 'Math\\.min'", ["SETTLING"]],
    ["grep -rl 'erdrawn acc' .", ["SETTLING"]],
    ["rg 'end of the books' -B1", ["SETTLING"]],
    ["rg 'end of the books' -A3", []],
    ["rg 'Math\\.min' src/plain.ts; rg 'Math\\.min' -g '!ledger.ts'; rg -t py 'Math\\.min'; rg 'math\\.min'", []],
    ["rg icicle", ["frozen"]],
    ["rg icicle src/frozen.ts", ["FROZEN"]],
    ["rg 'create table'", []],

    ["sed -i 's/Math.min/Math.max/' src/ledger.ts", ["SETTLING"]],
    ["sed -i 's/OPENING/FIRST/' src/ledger.ts", []],
    ["perl -pi -e 's/OPENING/Date.now()/' src/ledger.ts", ["CLOCK"]],
    ["echo '// More.' >> src/ledger.ts", []],
    [rewrite("Math.min(due, paid)", "Date.now()"), ["SETTLING", "CLOCK"]],
    [rewrite("return OPENING;\\n}", "return 1; }"), []],
    [rewrite("0", "1"), ["SETTLING"]],
    [`python3 -c "print(open('src/ledger.ts').read())"`, ["SETTLING"]],
    [`python3 -c "print(open('src/ledger.ts').readlines()[0:4])"`, []],
    [`cd src && apply_patch <<'END'\n${patch("ledger.ts", "  return rest;")}\nEND\nbun test`, ["SETTLING"]],
    [`apply_patch '${patch("src/ledger.ts", "  return OPENING;")}'`, []],
    [
      "git apply <<'END'\n--- a/src/ledger.ts\n+++ b/src/ledger.ts\n@@ -9 +9 @@ settle\n-  return rest;\n+  return Date.now();\nEND",
      ["SETTLING", "CLOCK"],
    ],
    ["echo 'drop table books;' | tee db/new.sql", ["QUERIES", "FOLDER"]],
    ["cat > src/ledger.ts <<'END'\nexport const at = Date.now();\nEND", ["SETTLING", "CLOCK"]],
  ])("%s", async (command, names) => {
    const digest = await repo.digest(command);
    expect(arrived(digest)).toEqual(names);
    if (names.length === 0 && !/\b(rg|grep)\b/.test(command)) expect(digest).toBe("");
  });
});

test.concurrent.each([
  ["Get-Content src\\ledger.ts | Select-Object -Skip 6 -First 2", ["SETTLING"]],
  ["cd src; Select-String -Pattern 'math\\.min' -Path *.ts", ["SETTLING"]],
  ["Set-Content db\\new.sql 'select 1;'", ["QUERIES", "FOLDER"]],
  ["Get-Content src\\ledger.ts -TotalCount 2", []],
])("PowerShell: %s", async (command, names) => {
  expect(arrived(await repo.hook({ tool_name: "PowerShell", tool_input: { command } }))).toEqual(names);
});

test("a read by a pattern brings first the memory of the code that it looks for", async () => {
  await using repo = await indexedRepo({
    "src/ledger.ts": LEDGER,
    ...named("opening", { symbols: ["src/ledger.ts::open"] }),
    ...named("settling", { symbols: ["src/ledger.ts::settle"] }),
  });
  for (const command of ["sed -n '/function settle(/,/^}/p'", "awk '/\\bsettle/,/^}/'"])
    expect(arrived(await repo.digest(`${command} src/ledger.ts`))).toEqual(["SETTLING", "OPENING"]);
});

describe.concurrent("an edit", () => {
  const edit = async (path: string, old_string: string, new_string: string) =>
    arrived(await repo.hook({ tool_name: "Edit", tool_input: { file_path: repo.path(path), old_string, new_string } }));

  test("brings the bodies of its folders and globs, also for a new file", async () => {
    expect(await edit("db/schema.sql", "books", "ledgers")).toEqual(["QUERIES", "FOLDER"]);
    expect(await edit("tools/new.sql", "", "select 1;")).toEqual(["QUERIES"]);
  });

  test("brings a trigger only if the new text brings it in", async () => {
    expect(await edit("src/plain.ts", "2", "Date.now()")).toEqual(["CLOCK"]);
    expect(await edit("src/plain.ts", ";", "; // Up to date now, unlike myDate.nowhere.")).toEqual([]);
    await using clocked = await indexedRepo({ ...FILES, "src/plain.ts": "export const at = Date.now() + 1;\n" });
    const tool_input = { file_path: clocked.path("src/plain.ts"), old_string: "1", new_string: "2" };
    expect(await clocked.hook({ tool_name: "Edit", tool_input })).toBe("");
  });
});

test.concurrent("a function that has changed and moved since it was indexed is met where it is now", async () => {
  await using repo = await indexedRepo(FILES);
  repo.write({ "src/ledger.ts": "// A notice.\n".repeat(30) + LEDGER.replace("min", "max") });
  const tool_input = { file_path: repo.path("src/ledger.ts"), old_string: "return rest", new_string: "return 1" };
  const digests = await Promise.all([
    repo.digest("sed -n 37,38p src/ledger.ts"),
    repo.digest("rg overdrawn"),
    repo.hook({ tool_name: "Edit", tool_input }),
    repo.digest("sed -n 5,9p src/ledger.ts"),
  ]);
  expect(digests.map(arrived)).toEqual([["SETTLING"], ["SETTLING"], ["SETTLING"], []]);
});

describe.concurrent("a config in a subfolder, with a root below it", async () => {
  const memories = Object.entries(named("settling", { symbols: ["src/ledger.ts::settle"] }));
  const nested = tempRepo({
    "rag-rat.toml": null,
    "pkg/rag-rat.toml": '[index]\nroot = "lib"\n',
    "pkg/lib/src/ledger.ts": LEDGER,
    ...Object.fromEntries(memories.map(([path, text]) => [`pkg/${path}`, text])),
  });
  await nested.run(["index"], { cwd: "pkg" });
  afterAll(() => nested[Symbol.asyncDispose]());

  test.each([
    ["cat */src/ledger.ts", ["SETTLING"]],
    ["rg overdrawn *", ["SETTLING"]],
    ["rg overdrawn *.toml; cat *", []],
  ])("a glob that starts above the root: %s", async (command, names) => {
    expect(arrived(await nested.digest(`cd pkg; ${command}`))).toEqual(names);
  });

  test.each([
    ["Read", {}],
    ["Edit", { old_string: "return rest", new_string: "return 1" }],
    ["Bash", { command: "cat pkg/lib/src/ledger.ts" }],
    ["Grep", { pattern: "overdrawn", path: "pkg" }],
  ])("%s from the top of the repository", async (tool_name, input) => {
    const tool_input = { file_path: nested.path("pkg/lib/src/ledger.ts"), ...input };
    expect(arrived(await nested.hook({ tool_name, tool_input }))).toEqual(["SETTLING"]);
  });
});

test.concurrent("the command that lists what is left out quotes its path", async () => {
  const six = [..."abcdef"].map((name) => named(name, { paths: ["app/[id]/page.tsx"] }, "A reason. ".repeat(40)));
  await using repo = await indexedRepo(Object.assign({ "app/[id]/page.tsx": "" }, ...six));
  expect(await repo.digest("cat app/*/page.tsx")).toEndWith("`rag-rat memory search --path 'app/[id]/page.tsx'` shows");
});

test.concurrent("a glob is taken by flags, and a literal path wins over it", async () => {
  await using repo = await indexedRepo({ "a/what?.ts": "", "a/whats.ts": "", "b/x.test.ts": "", "b/x.ts": "" });
  const add = (title: string, path: string) =>
    repo.json("memory", "add", "--kind", "Risk", "--title", title, "--path", path);
  expect((await add("Tests", "*.{test,spec}.ts")).anchors).toMatchObject([
    { target: "*.{test,spec}.ts", state: "current" },
  ]);
  await add("Literal", "a/what?.ts");
  const titles = async (path: string) =>
    (await repo.json("memory", "search", "--path", path)).map(({ title }) => title);
  expect(await Promise.all(["b/x.test.ts", "b/x.ts", "a/what?.ts", "a/whats.ts"].map(titles))).toEqual([
    ["Tests"],
    [],
    ["Literal"],
    [],
  ]);
  expect(await repo.ok("memory", "doctor")).toContain("no problems");
});

describe.concurrent("among many memories", () => {
  const numbers = Array.from({ length: 80 }, (_, n) => n);
  const many = (count: number) =>
    indexedRepo(
      Object.assign(
        {},
        ...numbers.slice(0, count).map((n) => ({
          [`src/m${n}.py`]: `def step${n}(cart):\n    return cart.lookupRate${n}x + ${n}.5\n`,
          ...named(`m${n}`, { symbols: [`src/m${n}.py::step${n}`] }),
        })),
      ),
    );

  test.each([20, 80])("a search of %d files lands on the one, and a broad search on none", async (count) => {
    await using repo = await many(count);
    const commands = ["rg 'lookupRate17x \\+'", "rg 'Rate17'", "rg ' 17\\.5' src/m17.py", "rg 'return cart'"];
    const digests = await Promise.all(commands.map((command) => repo.digest(command)));
    expect(digests.map(arrived)).toEqual([["M17"], ["M17"], ["M17"], []]);
    const { memory } = await repo.json("explain", "rg 'return cart'", "--memory", digests[0].match(/mem_\w+/)[0]);
    expect(memory).toMatchObject({ shown: false, reason: expect.stringContaining("too broad") });
  });
});

describe.concurrent("seen means printed", () => {
  test("a title does not use up the body, and a change of the code is news once", async () => {
    await using repo = await indexedRepo(FILES);
    const { socket } = await startListener(repo);
    const run = async (command: string) => arrived(await listenerDigest(repo, socket, command));
    expect([await run("rg icicle"), await run("rg icicle")]).toEqual([["frozen"], []]);
    expect([await run("cat src/frozen.ts"), await run("cat src/frozen.ts")]).toEqual([["FROZEN"], []]);

    await repo.ok("memory", "confirm", (await repo.json("memory", "search", "settling"))[0].id);
    expect(await run("cat src/ledger.ts")).toEqual(["SETTLING"]);
    repo.write({ "src/ledger.ts": LEDGER.replace("min", "max") });
    expect(await listenerDigest(repo, socket, "cat src/ledger.ts")).toContain(
      "[Invariant, code changed since] settling",
    );
    await repo.ok("index");
    expect(await run("cat src/ledger.ts")).toEqual([]);
    const { stats } = await ask(socket, { kind: "stats" });
    expect(stats.arrivals).toEqual({ hit: 1, read: 3 });
    expect(await repo.ok("stats")).toContain("where a search lands: 1");
  });

  test("what is left out is counted, and every body arrives whole in the end", async () => {
    const body = (n: number) => `${"It was learned the hard way. ".repeat(n % 2 ? 30 : 3)}End ${n}.`;
    const seven = Array.from({ length: 7 }, (_, n) => named(`m${n}`, { symbols: ["src/ledger.ts::settle"] }, body(n)));
    await using repo = await indexedRepo(Object.assign({ "src/ledger.ts": LEDGER }, ...seven));
    const { socket } = await startListener(repo);
    const digests = [await listenerDigest(repo, socket, "cat src/ledger.ts")];
    expect(digests[0]).toEndWith("\n  3 more, which `rag-rat memory search --path src/ledger.ts` shows");
    while (digests.at(-1) !== "" && digests.length < 9)
      digests.push(await listenerDigest(repo, socket, "cat src/ledger.ts"));
    expect(digests.at(-1)).toBe("");
    expect(
      digests
        .join()
        .match(/End \d/g)
        .sort(),
    ).toEqual(seven.map((_, n) => `End ${n}`));
  });
});

test.concurrent("explain says why a memory did or did not come up", async () => {
  const [{ id }] = await repo.json("memory", "search", "settling");
  const why = async (command: string) => (await repo.json("explain", command, "--memory", id)).memory.reason;
  expect(await why("rg 'Math\\.min'")).toBe("shown whole (src/ledger.ts::settle, where a search lands)");
  expect(await why("head -2 src/ledger.ts")).toEndWith(
    "settle is at lines 6-10, and only lines 1-2 of that file are read",
  );
  expect(await why("rg 'Math\\.min' db")).toEndWith("the search's paths and filters leave that file out");
  expect(await why("rg icicle")).toEndWith("the search neither names it nor matches a line of it");
  expect(await repo.ok("explain", "sed -n 7,9p src/ledger.ts > db/copy.sql; cat src/frozen.ts")).toMatch(
    /Read: +src\/frozen.ts\nWrite: +db\/copy.sql\n[\s\S]*Memory: +mem_\w+ is shown whole \(db\/, edited\)/,
  );
});

test("no shell command makes the hook fail, print to stderr or say too much", async () => {
  const word = fc.constantFrom(
    ..."cat sed -n -i awk head tail tee rg grep -A -C -v -o -P perl -e cd for f in do done xargs find -exec bash -c".split(
      " ",
    ),
    ..."| ; && > >> < << ( ) { } $( ` ' \" \\ \n $f f=src/* src src/ledger.ts src/**/*.{ts,tsx} /dev/zero / .. ~ *".split(
      " ",
    ),
    ...[
      "99999999999",
      "1,$p",
      "s/(a*)*b/x/g",
      "'(.*)*(.+)+\\1z'",
      "'(x{999}){999}'",
      "'NR>=1e99'",
      "[a-",
      "\0",
      "\ud800",
    ],
  );
  const commands = await fc.sample(fc.array(word, { minLength: 2, maxLength: 14 }), { seed: 12, numRuns: 60 });
  const starts = ["cat", "rg", "sed -i", "sed -n", "echo x >"];
  for (const [at, words] of commands.entries()) {
    // `digest` throws on any other exit status, and on anything on stderr. Past its time limit the hook would be killed.
    const digest = await repo.digest(`${starts[at % starts.length]} ${words.join(" ")} src/ledger.ts`);
    expect(digest.length).toBeLessThanOrEqual(1500);
  }
});

describe.each([".claude/worktrees/side", "../side"])(
  "a file of the worktree %s brings that worktree's memories",
  (side) => {
    const path = `${side}/src/ledger.ts`;
    const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-  return rest;\n+  return 1;\n*** End Patch`;

    test.each([false, true])("with a listener in the main one: %p", async (isServed) => {
      await using repo = await indexedRepo({ "src/ledger.ts": LEDGER, ...named("main", { paths: ["src/ledger.ts"] }) });
      repo.commit();
      repo.git("worktree", "add", "-q", side);
      repo.at(side).git("rm", "-rq", ".rag-rat");
      repo.at(side).write(named("side", { symbols: ["src/ledger.ts::settle"] }));
      await repo.at(side).ok("index");
      if (isServed) await startListener(repo);
      const calls = [
        { tool_name: "Read", tool_input: { file_path: repo.path(path) } },
        { tool_name: "Grep", tool_input: { pattern: "overdrawn", path: repo.path(side) } },
        { tool_name: "Bash", tool_input: { command: `cat ${path}` } },
        { tool_name: "apply_patch", tool_input: { command: patch } },
      ];
      for (const call of calls)
        expect(arrived(await repo.hook({ ...call, session_id: call.tool_name })), call.tool_name).toEqual(["SIDE"]);
      expect(arrived(await repo.digest("cat src/ledger.ts"))).toEqual(["MAIN"]);
    });
  },
);
