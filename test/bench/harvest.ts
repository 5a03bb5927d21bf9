// What `memory harvest` costs on 500 MB of one repository's sessions, nearly all of it tool results.
import { join } from "node:path";
import { claudeFile, claudeUser, codexItem, codexLine, opencodeDatabase, writeLines } from "../harvest/stores";
import { EXECUTABLE, type Repo, tempRepo } from "../support/repo";
import { costOf, mibOnDisk } from "./indexing/measure";
import { chosen, report } from "./report";

const [SESSIONS, TURNS] = [100, 200];
/** Of many sizes, and not all ASCII, which would be quicker to decode. */
const resultOf = (turn: number) => '  const total = "…" + sum(items);\n'.repeat(turn === 0 ? 50_000 : 20 * (turn % 40));
const turnsOf = <Turn>(session: number, make: (prompt: string, result: string) => Turn[]) =>
  Array.from({ length: TURNS }, (_, turn) =>
    make(`Turn ${turn} of ${session}. ${"Keep the totals in cents, and round once. ".repeat(8)}`, resultOf(turn)),
  ).flat();

const STORES: Record<string, (repo: Repo) => void> = {
  claude({ root, env }) {
    for (let id = 0; id < SESSIONS; id++) {
      const records = turnsOf(id, (prompt, content) => [
        claudeUser(root, prompt),
        claudeUser(root, [{ type: "tool_result", content }]),
      ]);
      writeLines(claudeFile(env.HOME, root, String(id)), records);
    }
  },
  codex({ root, env }) {
    for (let id = 0; id < SESSIONS; id++) {
      const records = turnsOf(id, (prompt, output) => [
        codexItem("UserMessage", prompt),
        codexLine("response_item", { type: "function_call_output", output }),
      ]);
      writeLines(join(env.HOME, `.codex/sessions/rollout-${id}.jsonl`), [
        codexLine("session_meta", { cwd: root }),
        ...records,
      ]);
    }
  },
  opencode({ root, env }) {
    using database = opencodeDatabase(join(env.HOME, ".local/share/opencode/opencode.db"));
    for (let id = 0; id < SESSIONS; id++) {
      database.addSession(
        root,
        turnsOf<[string, object]>(id, (text, output) => [
          ["user", { type: "text", text }],
          ["assistant", { type: "tool", tool: "read", state: { output } }],
        ]),
      );
    }
  },
};

export async function run(args: string[]) {
  for (const [host, fill] of chosen(STORES, args)) {
    await using repo = tempRepo();
    fill(repo);
    const flags = ["memory", "harvest", "--all"];
    const { cpuSeconds, peakMib } = await costOf({
      cmd: [EXECUTABLE, ...flags, "--json"],
      cwd: repo.root,
      env: repo.env,
    });
    report(`${host}: size of the store`, (await mibOnDisk(repo.env.HOME)) * 1.048576, { unit: " MB", atLeast: 500 });
    report(`${host}: prompts listed`, (await repo.json(...flags)).length, { digits: 0, atLeast: SESSIONS * TURNS });
    report(`${host}: CPU time`, cpuSeconds, { unit: " s", atMost: 10 });
    report(`${host}: peak memory`, peakMib * 1.048576, { unit: " MB", atMost: 200 });
  }
}
