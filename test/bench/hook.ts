// Times the whole hook process, taking turns with an empty compiled Bun program so that both meet the same machine.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../package.json";
import { scratchFolder } from "./cache";
import { workingCopy } from "./corpora";
import { dumpIn, executable, indexIn, listenerIn } from "./product";
import { report } from "./report";
import { type Contender, emptyProgram, hookOn, race, runOnce, serving } from "./timing";

const ROUNDS = 200;
const HIT = "grep -rn 'def get_order_by' django/db";
/** It names no symbol, and lands in the function that the hit names. */
const LANDING = "rg 'ORDER BY term does not match' django";
const READ = "sed -n '280,330p' django/db/models/sql/compiler.py";
const EDITED = "django/db/models/sql/compiler.py";
/** The imports of a file whose functions have memories. */
const IDLE_READ = `head -n 10 ${EDITED}`;
const NO_SEARCH = "python -m pytest -x tests/queries";
const MANY_MEMORIES = 10_000;

export async function run() {
  await using scratch = await scratchFolder();
  await using served = await workingCopy("django");
  await using alone = await workingCopy("django");
  const empty = await emptyProgram(scratch.path);
  const launcher = installedLauncher(scratch.path);

  for (const memories of [0, MANY_MEMORIES]) {
    for (const { path } of [served, alone]) {
      await indexIn(path);
      if (memories === 0) continue;
      await writeMemories(path, memories);
      await indexIn(path);
    }
    await using _server = await serving(served.path);
    const times = race(ROUNDS, {
      empty,
      listener: hookOn(served.path, HIT, "get_order_by"),
      fallback: hookOn(alone.path, HIT, "get_order_by"),
      landing: hookOn(served.path, LANDING, memories ? "Note 0 on" : "get_order_by"),
      read: hookOn(served.path, READ, memories ? "Note 0 on" : undefined),
      bodyEdit: hookOn(
        served.path,
        editOf(served.path, "order_by = []", "order_by = list()"),
        memories ? "Note 0 on" : "",
      ),
      headEdit: hookOn(
        served.path,
        editOf(served.path, "get_order_by(self)", "get_order_by(self, query)"),
        "gains a required",
      ),
      idleRead: hookOn(alone.path, IDLE_READ),
      other: hookOn(served.path, NO_SEARCH),
      // The launcher never reads the payload, so it is timed on the one whose own time varies least.
      launched: { ...hookOn(served.path, NO_SEARCH), ...launcher },
    });
    console.log(` with ${memories} memories`);
    report("empty program", times.empty.medianMs, { unit: " ms", digits: 2 });
    const ratio = (label: string, { medianMs }: { medianMs: number }, atMost: number) =>
      report(label, medianMs / times.empty.medianMs, {
        unit: "×",
        digits: 2,
        atMost,
        note: `${medianMs.toFixed(2)} ms`,
      });
    ratio("hit through the listener", times.listener, 2);
    ratio("search that lands, through the listener", times.landing, 2);
    ratio("shell read through the listener", times.read, 2);
    ratio("edit of a body, through the listener", times.bodyEdit, 2.5);
    ratio("edit of a signature, through the listener", times.headEdit, 2.5);
    ratio("hit through the fallback", times.fallback, 2.5);
    ratio("read without a memory, through the fallback", times.idleRead, 2.5);
    ratio("command that touches no file", times.other, 1.4);
    const addedMs = times.launched.medianMs - times.other.medianMs;
    report("added by the launcher", addedMs, { unit: " ms", digits: 2, atMost: 2 });
    report("peak memory, listener", times.listener.peakMb, { unit: " MB", atMost: 30 });
    report("peak memory, fallback", times.fallback.peakMb, { unit: " MB", atMost: 30 });
  }
  report("slowest on bad input", await slowestOnBadInput(alone.path), { unit: " ms", digits: 0, atMost: 1000 });
}

function editOf(root: string, old_string: string, new_string: string) {
  return { tool_name: "Edit", tool_input: { file_path: join(root, EDITED), old_string, new_string } };
}

/** The plugin's launcher, with this very file as the executable in its cache. */
function installedLauncher(home: string) {
  const cache = join(home, ".cache/rag-rat/bin", version);
  mkdirSync(cache, { recursive: true });
  symlinkSync(executable, join(cache, "rag-rat"));
  return {
    command: [join(import.meta.dir, "../../plugins/rag-rat/scripts/rag-rat"), "agent-hook"],
    env: { HOME: home },
  };
}

/** Bound to every second symbol, to files and to triggers, with text that shares the code's words. */
async function writeMemories(root: string, count: number) {
  const symbols = (await dumpIn(root)).symbols.filter(({ path }) => path.endsWith(".py"));
  const hit = symbols.find(({ name }) => name === "get_order_by");
  const folder = join(root, ".rag-rat/memories");
  mkdirSync(folder, { recursive: true });
  for (let n = 0; n < count; n++) {
    const { path, qualified, name } = n === 0 ? hit : symbols[Math.floor((n * symbols.length) / count)];
    const binding =
      n % 10 < 8
        ? `symbols = ["${path}::${qualified}"]`
        : n % 10 === 8 && path !== EDITED
          ? `paths = ["${path}"]`
          : `triggers = ["${name}"]`;
    const body = `The order in which ${qualified} gets its arguments matters to ${path}. `.repeat(3);
    writeFileSync(
      join(folder, `note-${n}.md`),
      `+++\nkind = "Invariant"\ntitle = "Note ${n} on ${name}"\n${binding}\n+++\n${body}\n`,
    );
  }
}

async function slowestOnBadInput(root: string) {
  const manyNames = Array.from(
    { length: 16 },
    () => "rg -i '(get|name|__init__|as_sql|value)(|_a|_b)(|_c|_d)|the of a|self .* if' . django docs",
  ).join(";");
  const inputs: Contender[] = [
    hookOn(root, "x".repeat(50 << 20)),
    hookOn(root, `rg '${"(a|b|c)".repeat(250)}'`, ""),
    hookOn(root, manyNames, ""),
    hookOn(
      root,
      "rg -C99 '(.*a.*)+(.{1,99}){1,20}query_x' django; cat django/*/*/*.py; sed -i 's/(x*)*y//' django/*/*/*.py",
      "",
    ),
  ];
  const times = inputs.map((input) => runOnce(input).ms);

  // The two waits together: stdin that is nearly too late, and then a listener that never replies.
  const { socket } = await listenerIn(root);
  mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
  using _silent = Bun.listen({ unix: socket, socket: { data() {} } });
  for (const delayMs of [450, undefined]) {
    const start = performance.now();
    const hook = Bun.spawn([executable, "agent-hook"], { stdin: "pipe", stdout: "ignore" });
    if (delayMs) await Bun.sleep(delayMs).then(() => hook.stdin.write(hookOn(root, HIT).stdin(0)));
    await hook.exited;
    times.push(performance.now() - start);
  }
  return Math.max(...times);
}
