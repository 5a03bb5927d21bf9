// What the hook replies to the payloads of plugins that are already installed.
import { factIf, factsOfEach, shapeOf, valuesOf } from "../facts";
import { sampleProject } from "./project";

const before = (tool_name: string, tool_input: object) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
const after = (tool: string, args: object) => ({ hook: "tool.execute.after", input: { tool, sessionID: "s", args } });

const PAYLOADS = {
  "Claude Code's start": { hook_event_name: "SessionStart", source: "startup" },
  "Claude Code's Grep": before("Grep", { pattern: "loadCart" }),
  "Claude Code's Bash": before("Bash", { command: "grep -rn loadCart src" }),
  "Claude Code's Read": before("Read", { file_path: "src/cart.ts" }),
  "Claude Code's Edit": before("Edit", { file_path: "src/cart.ts", old_string: "new Cart()", new_string: "cached" }),
  "Claude Code's Write": before("Write", { file_path: "src/cart.ts", content: "export {};\n" }),
  "Codex's cat": { ...before("Bash", { command: "cat src/cart.ts" }), turn_id: "t" },
  "Codex's patch": {
    ...before("apply_patch", { command: "*** Begin Patch\n*** Delete File: src/cart.ts\n*** End Patch\n" }),
    turn_id: "t",
  },
  "opencode's start": { hook: "session.start", input: { sessionID: "s" } },
  "opencode's grep": after("grep", { pattern: "loadCart" }),
  "opencode's read": after("read", { filePath: "src/cart.ts" }),
};

export async function hookFacts() {
  await using repo = await sampleProject();
  return await factsOfEach(Object.entries(PAYLOADS), async ([name, payload]) => {
    const stdin = JSON.stringify({ ...payload, ["hook" in payload ? "directory" : "cwd"]: repo.root });
    const { stdout, exitCode } = await repo.run(["agent-hook"], { stdin });
    const subject = `hook for ${name}`;
    const exits = `${subject}: exits ${exitCode}`;
    if (!stdout.startsWith("{")) return [exits, ...factIf(stdout, `${subject}: prints plain text`)];
    const reply = JSON.parse(stdout);
    return [
      exits,
      ...shapeOf(subject, reply),
      ...valuesOf(subject, { event: reply.hookSpecificOutput?.hookEventName }),
    ];
  });
}
