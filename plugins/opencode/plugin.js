// The plugin of opencode and its forks. It only translates: each event goes to `rag-rat agent-hook HOST`, and the answer
// to the model.
import { existsSync } from "node:fs";
import { askHook, findCommand, NO_BUN_SETTINGS, SKILLS } from "./executable.js";

const HOOKED_TOOLS = new Set(["grep", "bash", "read", "write", "edit", "multiedit", "apply_patch"]);

function hooksFor(host, directory) {
  const command = findCommand();
  const ask = (hook, input, rest) => askHook(command, host, { hook, directory, input, ...rest });
  const started = new Set();
  /** By session: the digest that has yet to reach the model. opencode has no hook that starts a session. */
  const pending = new Map();
  const start = (sessionID, source) => {
    started.add(sessionID);
    pending.set(sessionID, ask("session.start", { sessionID }, { source }));
  };
  const takeDigest = (sessionID) => {
    const digest = pending.get(sessionID);
    pending.delete(sessionID);
    return digest;
  };

  return {
    config(config) {
      config.mcp ??= {};
      // The first start may have to download the executable.
      config.mcp["rag-rat"] ??= {
        type: "local",
        command: [...command, "mcp"],
        environment: NO_BUN_SETTINGS,
        timeout: 120_000,
      };
      const paths = config.skills?.paths ?? [];
      if (existsSync(SKILLS) && !paths.includes(SKILLS))
        config.skills = { ...config.skills, paths: [...paths, SKILLS] };
    },

    event({ event }) {
      if (event.type === "session.compacted") start(event.properties.sessionID, "compact");
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      if (!started.has(sessionID)) start(sessionID, "startup");
      const text = await takeDigest(sessionID);
      if (!text) return;
      // Parts are ordered by id.
      const id = `${parts.at(-1).id}r`;
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    async "tool.execute.after"(input, result) {
      if (!HOOKED_TOOLS.has(input.tool) || typeof result.output !== "string") return;
      // A compaction in the middle of a turn is followed by no message, so its digest comes with the next result.
      const texts = [await takeDigest(input.sessionID), await ask("tool.execute.after", input)];
      for (const text of texts) if (text) result.output += `\n\n${text}`;
    },
  };
}

/** An error that escaped a hook would replace the tool's result. */
const neverThrowing =
  (hook) =>
  async (...args) => {
    try {
      await hook(...args);
    } catch {}
  };

// When the plugin is listed twice, as globally and in a project, both copies get the same context and one stands back.
const SERVED = Symbol.for("rag-rat.served");
globalThis[SERVED] ??= new WeakSet();

export const pluginFor = (host) => ({
  id: "rag-rat",
  async server(context) {
    if (globalThis[SERVED].has(context)) return {};
    globalThis[SERVED].add(context);
    const hooks = Object.entries(hooksFor(host, context.directory));
    return Object.fromEntries(hooks.map(([name, hook]) => [name, neverThrowing(hook)]));
  },
});
