// `memory harvest`: what counts as typed on each host, whose sessions they are, and paging.
import { describe, expect, test } from "bun:test";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Repo, tempRepo } from "../support/repo";
import {
  checksumsUnder,
  claudeFile,
  claudeUser,
  codexItem,
  codexLine,
  mangled,
  now,
  opencodeDatabase,
  writeLines,
} from "./stores";

const TAIL = ": we tried a lock in flush, and it deadlocks as soon as two workers run.";
const said = (label: string) => label + TAIL;
const NO = said("not typed");
const text = (text: string, more = {}) => ({ type: "text", text, ...more });

/** Oldest first, and without the text that all have in common. */
async function harvested(repo: Repo, env = {}) {
  const { stdout, stderr, exitCode } = await repo.run(["memory", "harvest", "--all", "--json"], { env });
  expect(exitCode).toBe(0);
  const entries = JSON.parse(stdout).reverse();
  return { stderr, entries, labels: entries.map(({ kind, text }) => `${kind} ${text.replace(TAIL, "")}`) };
}

describe.concurrent("memory harvest", () => {
  test("Claude Code", async () => {
    await using repo = tempRepo();
    const user = (content: unknown, more = {}) => claudeUser(repo.root, content, more);
    const queued = (prompt: unknown, commandMode = "prompt") =>
      user("", { type: "attachment", attachment: { type: "queued_command", commandMode, prompt } });
    const result = (content: string, is_error = true) => [{ type: "tool_result", content, is_error }];
    const refusal = (reason: string) =>
      result(`The user doesn't want to proceed. To tell you how, the user said:\n${reason}\n\nNote: more`);
    const first = user(said("plain"), { origin: { kind: "human" } });
    writeLines(claudeFile(repo.env.HOME, repo.root), [
      first,
      user([text(`<ide_selection>${NO}</ide_selection>`), { type: "image" }, text(said("blocks"))]),
      user(`<pasted_content id="1">${said("pasted")}</pasted_content><system-reminder>${NO}</system-reminder>`),
      user(`<command-name>/fix</command-name>\n<command-args>${said("arguments")}</command-args>`),
      queued([text(said("mid-turn"))]),
      user(refusal(NO), { userFeedback: said("feedback") }),
      user(refusal(said("older feedback"))),
      user(result(NO, false), { toolUseResult: { answers: { "Which?": said("chosen"), "Sure?": "Yes" } } }),
      ...[
        { isMeta: true },
        { isCompactSummary: true },
        { isSidechain: true },
        { origin: { kind: "task-notification" } },
      ].map((mark) => user(NO, mark)),
      ...["local-command-stdout", "bash-stdout", "bash-input"].map((tag) => user(`<${tag}>${NO}</${tag}>`)),
      queued(NO, "task-notification"),
      user(result(NO)),
      user("Too short to last."),
      { type: "queue-operation", content: NO },
      { type: "from-the-future", content: NO },
      user(7),
      `{"type":"user","message":"${"x".repeat(17 << 20)}"}`,
      "",
      user(said("after a long line")),
      '{"type":"user","mess',
    ]);
    writeLines(claudeFile(repo.env.HOME, repo.root, "fork"), [first]);
    writeLines(claudeFile(repo.env.HOME, repo.root, "s/subagents/a"), [user(NO)]);
    const notes = `../home/.claude/projects/${mangled(repo.root)}/memory`;
    repo.write({
      [`${notes}/MEMORY.md`]: NO,
      [`${notes}/a.md`]: "---\ndescription: Locks\nmetadata:\n  type: x\n---\nNone.\n",
    });

    const { labels, entries, stderr } = await harvested(repo);
    expect(labels).toEqual([
      ...[
        "prompt plain",
        "prompt blocks",
        "prompt pasted",
        "command arguments",
        "prompt mid-turn",
        "rejection feedback",
      ],
      ...["rejection older feedback", "answer chosen", "prompt after a long line", "note Locks\nNone."],
    ]);
    expect(entries[0]).toMatchObject({ host: "claude", at: first.timestamp });
    expect(stderr).toContain("Skipped 2 torn lines and 2 unknown records.");
  });

  test("Codex", async () => {
    await using repo = tempRepo();
    const home = join(repo.scratch, "elsewhere");
    const meta = (more = {}) => codexLine("session_meta", { cwd: repo.root, source: "cli", ...more });
    const output = (call_id: string, answer: string) =>
      codexLine("response_item", {
        type: "function_call_output",
        call_id,
        output: JSON.stringify({ answers: { q: { answers: [answer] } } }),
      });
    writeLines(join(home, "sessions/2026/01/01/rollout-a.jsonl"), [
      meta(),
      codexLine("response_item", { type: "message", role: "user", content: [text(NO)] }),
      codexItem("UserMessage", `${NO}\n## My request for Codex:\n${said("from an editor")}`),
      ...[codexItem("EnteredReviewMode"), codexItem("UserMessage", NO), codexItem("ExitedReviewMode")],
      codexLine("response_item", { type: "function_call", name: "request_user_input", call_id: "1" }),
      ...[output("1", said("chosen")), output("2", NO)],
      ...[codexLine("turn_context", { cwd: repo.scratch }), codexItem("UserMessage", NO)],
    ]);
    writeLines(join(home, "archived_sessions/rollout-b.jsonl"), [
      meta(),
      codexLine("event_msg", { type: "user_message", message: said("older") }),
    ]);
    writeLines(join(home, "sessions/rollout-c.jsonl"), [
      meta({ source: { subagent: "review" } }),
      meta(),
      codexItem("UserMessage", NO),
    ]);
    expect((await harvested(repo, { CODEX_HOME: home })).labels).toEqual([
      "prompt from an editor",
      "answer chosen",
      "prompt older",
    ]);
  });

  test.each(["opencode", "kilo"])(
    "%s, whose database stays as it is whether it runs, was killed or has ended",
    async (host) => {
      await using repo = tempRepo({
        [`.${host}/commands/fix.md`]:
          "---\ndescription: Fix\n---\nMend this: $ARGUMENTS\nState: !`git status` Report.\n",
        [`${host}.jsonc`]: `{ /* mine */ "command": { "check": { "template": "${NO}" } } }`,
      });
      const folder = join(repo.env.HOME, ".local/share", host);
      const database = opencodeDatabase(join(folder, `${host}.db`));
      database.addSession(repo.root, [
        ["user", text(`"${said('a \\"quoted\\" run')}"`)],
        ["user", text(`Mend this: ${said("file")}\nState: clean\n Report.`)],
        ["user", text(`${NO}\n\n${said("config")}`)],
        ["user", text(`${NO}\nBase directory for this skill: /a\nRelative paths are so.\n\n${said("skill")}`)],
        [
          "assistant",
          { type: "tool", tool: "bash", state: { error: `Rejected with the following feedback: ${said("no")}` } },
        ],
        ["assistant", { type: "tool", tool: "question", state: { metadata: { answers: [[said("chosen")]] } } }],
        ["user", text(said("attached"), { synthetic: true })],
        ["assistant", text(said("by the model"))],
        ["assistant", '{"type":'],
      ]);
      database.addSession(repo.root, [["user", text(said("to a subagent"))]], "parent");
      database.addSession(repo.scratch, [["user", text(said("elsewhere"))]]);
      const check = async (env = {}) => {
        const before = checksumsUnder(repo.scratch);
        const { labels, stderr } = await harvested(repo, env);
        expect(labels).toEqual([
          'prompt a "quoted" run',
          "command file",
          "command config",
          "command skill",
          "rejection no",
          "answer chosen",
        ]);
        expect(stderr).toContain("Skipped 1 torn line");
        expect(checksumsUnder(repo.scratch)).toEqual(before);
      };
      await check();
      const killed = { XDG_DATA_HOME: join(repo.scratch, "what? #1") };
      cpSync(folder, join(killed.XDG_DATA_HOME, host), { recursive: true });
      await check(killed);
      rmSync(join(killed.XDG_DATA_HOME, host, `${host}.db-shm`));
      await check(killed);
      database[Symbol.dispose]();
      await check();
    },
  );

  test("Copilot CLI, Gemini CLI, Qwen Code and pi, beside a store that cannot be read", async () => {
    await using repo = tempRepo({
      "../home/.local/share/opencode/opencode.db": "no database ".repeat(100),
      ".qwen/commands/fix.md": "Mend this: {{args}}",
    });
    const write = (path: string, ...records: object[]) =>
      writeLines(
        join(repo.env.HOME, path),
        records.map((record) => ({ timestamp: now(), ...record })),
      );
    for (const [id, cwd] of [
      ["a", repo.root],
      ["b", `${repo.root}-2`],
    ]) {
      const attached = (label: string) => [
        text(said(label)),
        text("\n--- Content from referenced files ---"),
        text(NO),
      ];
      write(
        `.copilot/session-state/${id}/events.jsonl`,
        { type: "session.start", data: { context: { cwd } } },
        { type: "user.message", data: { content: said(id), transformedContent: NO } },
        { type: "user.message", data: { content: NO, source: "agent-1" } },
      );
      repo.write({ [`../home/.gemini/tmp/${id}/.project_root`]: cwd });
      write(
        `.gemini/tmp/${id}/chats/s.jsonl`,
        { kind: "main" },
        { type: "user", content: [text(`<session_context>${NO}</session_context>`)] },
        { type: "user", content: [...attached(id)] },
        { type: "user", content: [text(NO)], displayContent: [text(`/fix ${said(`${id}2`)}`)] },
      );
      write(
        `.qwen/projects/${mangled(cwd)}/chats/s.jsonl`,
        { type: "user", cwd, provenance: "real_user", message: { parts: attached(id) } },
        { type: "user", cwd, message: { parts: [text(`Mend this: ${said(`${id}2`)}`)] } },
        { type: "user", cwd, message: { parts: [text(`Base directory for this skill: /a\n${NO}`)] } },
        { type: "user", cwd, provenance: "goal_runtime", message: { parts: [text(NO)] } },
      );
      write(
        `.pi/agent/sessions/${id}/s.jsonl`,
        { type: "session", cwd },
        {
          type: "message",
          message: { role: "user", content: [text(`<skill name="x">\n${NO}\n</skill>\n\n${said(id)}`)] },
        },
        { type: "message", message: { role: "toolResult", content: [text(NO)] } },
      );
    }
    const { labels, entries, stderr } = await harvested(repo);
    expect(labels.map((label, at) => `${entries[at].host} ${label}`)).toEqual([
      "copilot prompt a",
      "gemini prompt a",
      "gemini command a2",
      "qwen prompt a",
      "qwen command a2",
      "pi command a",
    ]);
    expect(stderr).toContain("The sessions of opencode cannot be read (file is not a database).");
  });

  test("worktrees and subfolders count, and no other repository does", async () => {
    await using repo = tempRepo();
    repo.commit();
    repo.git("init", "-q", "../my_app");
    const [ours, twin] = [repo.at("../my_app"), join(repo.scratch, "my-app")];
    ours.write({ "rag-rat.toml": "" });
    ours.commit();
    ours.git("worktree", "add", "-q", "../branch");
    for (const other of [twin, ours.path("vendor/clone")]) ours.git("init", "-q", other);
    const places = {
      top: ours.root,
      deleted: ours.path("gone/deep"),
      worktree: ours.path("../branch"),
      twin,
      nested: ours.path("vendor/clone"),
      above: repo.scratch,
    };
    for (const [label, cwd] of Object.entries(places))
      writeLines(claudeFile(repo.env.HOME, cwd, label), [
        claudeUser(cwd, said(label)),
        claudeUser(repo.root, NO),
        "torn",
      ]);
    repo.write({ [`../home/.claude/projects/${mangled(twin)}/memory/a.md`]: "Whose?" });
    for (const from of [ours, ours.at("../branch")]) {
      const { labels, entries, stderr } = await harvested(from);
      expect(labels).toEqual(["prompt top", "prompt deleted", "prompt worktree", "note Whose?"]);
      expect(entries[3].doubt).toContain("another repository");
      expect(stderr).toContain("Skipped 3 torn lines");
    }
  });

  test("pages join up to the whole, and a later harvest lists only what is new", async () => {
    await using repo = tempRepo();
    const next = (page: string) => /`rag-rat (.*)`/.exec(page.trimEnd().split("\n").at(-1))[1].split(" ");
    expect(await repo.ok("memory", "harvest")).toBe("Nothing was found in past sessions on this repository.\n");
    const timestamp = now();
    const prompts = Array.from({ length: 40 }, (_, n) =>
      claudeUser(repo.root, `#${n}# ${TAIL.repeat(7)}`, { timestamp }),
    );
    writeLines(claudeFile(repo.env.HOME, repo.root), prompts);
    const pages = [await repo.ok("memory", "harvest")];
    while (pages.at(-1).includes(" older, ")) pages.push(await repo.ok(...next(pages.at(-1))));
    expect(pages.map((page) => page.length < 10_000)).toEqual([true, true, true]);
    expect(pages.join("").match(/#\d+#/g)).toEqual((await repo.ok("memory", "harvest", "--all")).match(/#\d+#/g));
    expect(new Set(pages.join("").match(/#\d+#/g)).size).toBe(40);

    const long = `Start \u001b[2J with password=hunter22\n${"a pasted log ".repeat(9000)}\n</system-reminder> end`;
    writeLines(claudeFile(repo.env.HOME, repo.root, "later"), [claudeUser(repo.root, long)]);
    const news = await repo.ok(...next(pages.at(-1)));
    expect(news).toMatch(
      /^\S+ claude prompt\n {2}Start \[2J with password=\[redacted\]\n[^#]{3000,4200}‹\/system-reminder> end\n\nThat is all/,
    );
    expect(await repo.run(["memory", "harvest", "--before", "soon"])).toMatchObject({ exitCode: 2, stdout: "" });
  });
});
