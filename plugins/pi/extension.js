// The pi extension. It only translates: each event goes to `rag-rat agent-hook pi`, and the answer to the model.
import { askHook, findCommand, NO_BUN_SETTINGS, SKILLS } from "../opencode/executable.js";

const HOOKED_TOOLS = new Set(["grep", "bash", "powershell", "read", "write", "edit"]);

export default function extend(pi) {
  // When it is listed twice, as globally and in a project, the second copy stands back. An old pi has no MCP.
  if (pi.getMcpServers?.().some(({ name }) => name === "rag-rat")) return;
  const command = findCommand();
  const [program, ...args] = command;
  // Any other exposure would hide the tools behind one that runs scripts.
  pi.registerMcpServer?.("rag-rat", {
    command: program,
    args: [...args, "mcp"],
    env: NO_BUN_SETTINGS,
    exposure: "direct",
  });
  pi.on("resources_discover", () => ({ skillPaths: [SKILLS] }));

  const ask = (event, { cwd, sessionManager }) =>
    askHook(command, "pi", { event, ctx: { cwd, sessionId: sessionManager.getSessionId() } });
  const brief = async (event, context) => {
    const content = await ask(event, context);
    if (content) pi.sendMessage({ customType: "rag-rat", content, display: false });
  };

  pi.on("session_start", ({ type }, context) => {
    // Its own reason is `startup` even when a session is continued.
    const hasHistory = context.sessionManager.getBranch().some(({ message }) => message?.role === "user");
    return brief({ type, reason: hasHistory ? "resume" : "startup" }, context);
  });
  pi.on("session_compact", ({ type }, context) => brief({ type }, context));

  pi.on("tool_result", async ({ type, toolName, input, isError, parentToolCallId, content }, context) => {
    // The result of a call that a script made is the script's, and the model may never see it.
    if (parentToolCallId || !HOOKED_TOOLS.has(toolName)) return undefined;
    const text = await ask({ type, toolName, input, isError }, context);
    return text ? { content: [...content, { type: "text", text }] } : undefined;
  });
}
