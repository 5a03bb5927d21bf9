// A digest reveals no more than the agent asked to see, and text stays text on every way out.
import { afterAll, describe, expect, test } from "bun:test";
import { startServer } from "../support/mcp";
import { indexedRepo, tempRepo } from "../support/repo";
import { memoryFile } from "../support/shop";

describe.concurrent("a secret", async () => {
  const guarded = (name: string, value: string) =>
    `def connect_${value.toLowerCase()}():\n    return open("${name}=SECRET-${value}")\n`;
  const repo = await indexedRepo({
    "src/db.py": guarded("vault_phrase", "A"),
    "src/login.py": 'def log_in(user, password="SECRET-F"):\n    return user\n',
    "src/keys.py": 'SIGNING_KEY = "SECRET-B"\n',
    ".deploy/hidden.py": guarded("hidden_phrase", "C"),
    "private/skipped.py": guarded("skipped_phrase", "D"),
    ".ignore": "private/\n",
  });
  repo.commit();
  repo.write({ "untracked.py": guarded("local_phrase", "E") });
  await repo.ok("index");
  afterAll(() => repo[Symbol.asyncDispose]());

  test.each([
    "rg -l vault_phrase",
    "grep -rq vault_phrase .",
    "rg --count-matches vault_phrase",
    "rg -o vault_phrase",
    "rg vault_phrase | wc -l",
    "rg vault_phrase > /dev/null",
    "rg vault_phrase | cut -d= -f1",
    "rg -v vault_phrase",
    "rg -x vault_phrase",
    "rg '^vault_phrase'",
    "rg 'phrase vault'",
    "rg --max-depth 1 vault_phrase",
    "rg -t unheardof vault_phrase",
    "rg hidden_phrase",
    "rg skipped_phrase",
    "git grep local_phrase",
    "rg -l log_in",
    "rg -l SIGNING_KEY",
    "rg SIGNING_KEY private",
    "rg 'SIGNING_KEY = None'",
  ])("is not printed for %s", async (command) => {
    expect(await repo.digest(command)).not.toContain("SECRET");
  });

  test("is printed where the search itself prints it", async () => {
    const grep = (fields: object) =>
      repo.hook({ tool_name: "Grep", tool_input: { pattern: "SIGNING_KEY", ...fields } });
    expect(await grep({})).toEndWith("SIGNING_KEY (constant) src/keys.py:1");
    expect(await grep({ output_mode: "content" })).toContain("SECRET-B");
    expect(await repo.digest("rg log_in")).toContain("SECRET-F");
    expect(await repo.digest("rg skipped_phrase")).toBe("");
    expect(await repo.digest("rg --hidden hidden_phrase")).toContain("SECRET-C");
    expect(await repo.digest("rg skipped_phrase private/skipped.py")).toContain("SECRET-D");
  });
});

const HIDDEN = "\u{e0041}\u{e007f}\u{e0100}\u202d\u2066\u200b\u200c\u200d\u2063\ufe01\u00ad\u3164\ufeff";
const ESCAPES = "\x1b]0;title\x07\x9b2J";
const VISIBLE =
  "Größe 合計 שלום می\u200cخواهم क्\u200dष 👩\u200d💻 ❤\ufe0f 1\ufe0f\u20e3 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

test.concurrent("what cannot be seen or would be obeyed is left out everywhere, and any script and emoji stay", async () => {
  const odd = HIDDEN + ESCAPES;
  await using repo = await indexedRepo({
    [`src/a${odd}.py`]: `def paint_wall(shade="${odd}"):\n    return mix_paint("${odd}")\n\ndef mix_paint(shade):\n    return shade\n`,
    "rag-rat.toml": `[target_bindings]\npython = ["src", ${JSON.stringify(`no${odd}`)}]\n`,
    ...memoryFile(`Hid${odd}den`, { triggers: ["paint_wall"], tags: [`t${odd}`] }, `A${odd}B ${VISIBLE}`),
    [`.rag-rat/memories/broken${odd}.md`]: "No front matter.\n",
  });
  const commands = [
    "index",
    "doctor",
    "dump",
    "memory list",
    "memory doctor",
    "impact paint_wall",
    "callers mix_paint",
    "query shade",
    "brief",
  ];
  const printed = await Promise.all(
    [
      ...commands.map((command) => command.split(" ")),
      ["explain", `rg '${odd}'`],
      [odd],
      ["memory", "list", "--json"],
    ].map(async (args) => {
      const { stdout, stderr } = await repo.run(args);
      return stdout + stderr;
    }),
  );
  const [{ id, body }] = await repo.json("memory", "list");
  const server = await startServer(repo);
  const whole = [
    await repo.digest("rg paint_wall"),
    await repo.ok("memory", "show", id),
    await server.ok("memory_show", { memory_id: id }),
  ];
  for (const text of whole) expect(text).toContain(VISIBLE);
  for (const text of [...printed, ...whole]) {
    const rest = text.replaceAll(VISIBLE, "");
    expect([...HIDDEN, "\x1b", "\x07", "\x9b"].filter((character) => rest.includes(character))).toEqual([]);
  }
  // JSON spells them out, so a script loses nothing.
  expect(body).toBe(`A${odd}B ${VISIBLE}`);
});

test.concurrent.each([
  ["above the config", { ".ignore": "private/\n" }],
  ["that is very long", { "app/.ignore": `${"# A remark.\n".repeat(4000)}private/\n` }],
])("an ignore file %s keeps a line from being quoted", async (_, rules) => {
  await using repo = tempRepo({
    "rag-rat.toml": null,
    "app/rag-rat.toml": "",
    "app/private/keys.py": 'SIGNING_KEY = "SECRET-F"\n',
    ...rules,
  });
  await repo.run(["index"], { cwd: "app" });
  const digest = (command: string) => repo.digest(command, { cwd: repo.path("app") });
  expect(await digest("rg SIGNING_KEY")).not.toContain("SECRET");
  expect(await digest("rg SIGNING_KEY private/keys.py")).toContain("SECRET");
});
