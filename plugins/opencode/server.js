// The opencode plugin. It only translates: each event goes to `rag-rat agent-hook opencode`, and the answer to the model.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const HOOKED_TOOLS = new Set(["grep", "bash", "read", "write", "edit", "multiedit", "apply_patch"]);
const HOOK_TIMEOUT_MS = 10_000;
/** These are meant for the user's own Bun programs, and can stop the executable from starting. */
const NO_BUN_SETTINGS = { BUN_OPTIONS: "", BUN_BE_BUN: "" };
const isWindows = process.platform === "win32";

/** The skills and the launcher are those of the other hosts' plugin: inside the released package, or else beside it. */
const [packed, beside] = ["rag-rat", "../rag-rat"].map((path) => fileURLToPath(new URL(path, import.meta.url)));
const shared = existsSync(packed) ? packed : beside;

/** The released package depends on one that holds the executable. Only the one for this platform gets installed. */
function packagedExecutable() {
  const require = createRequire(import.meta.url);
  for (const name of Object.keys(require("./package.json").optionalDependencies ?? {})) {
    if (!name.includes(`-${isWindows ? "windows" : process.platform}-${process.arch}`)) continue;
    try {
      return require.resolve(`${name}/rag-rat${isWindows ? ".exe" : ""}`);
    } catch {}
  }
}

function findCommand() {
  const packaged = !process.env.RAG_RAT_BIN && packagedExecutable();
  if (packaged) return [packaged];
  const launcher = join(shared, "scripts", "rag-rat");
  return isWindows ? [process.env.ComSpec, "/d", "/c", `${launcher}.cmd`] : ["/bin/sh", launcher];
}

/** The text to add, which is empty after any failure. */
function askHook([program, ...args], event) {
  return new Promise((resolve) => {
    const input = JSON.stringify(event);
    const child = spawn(program, [...args, "agent-hook", "opencode"], {
      env: { ...process.env, ...NO_BUN_SETTINGS },
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      resolve("");
    }, HOOK_TIMEOUT_MS);
    const finish = (text) => {
      clearTimeout(timer);
      resolve(text.trim());
    };
    let output = "";
    child.on("error", () => finish(""));
    child.on("close", (status) => finish(status === 0 ? output : ""));
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      output += chunk;
    });
    child.stdin.on("error", () => {}).end(input);
  });
}

function hooksFor(directory) {
  const command = findCommand();
  const ask = (hook, input, rest) => askHook(command, { hook, directory, input, ...rest });
  const started = new Set();
  /** By session: the digest that has yet to reach the model. opencode has no hook that starts a session. */
  const pending = new Map();
  const start = (sessionID, source) => {
    started.add(sessionID);
    const digest = ask("session.start", { sessionID }, { source }).catch(() => "");
    pending.set(sessionID, digest);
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
      const skills = join(shared, "skills");
      if (existsSync(skills)) config.skills = { ...config.skills, paths: [...(config.skills?.paths ?? []), skills] };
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

export default {
  id: "rag-rat",
  async server(context) {
    if (globalThis[SERVED].has(context)) return {};
    globalThis[SERVED].add(context);
    const hooks = Object.entries(hooksFor(context.directory));
    return Object.fromEntries(hooks.map(([name, hook]) => [name, neverThrowing(hook)]));
  },
};
