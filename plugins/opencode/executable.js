// Finds and asks the executable, for the plugins that run inside their host.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const HOOK_TIMEOUT_MS = 10_000;
/** These are meant for the user's own Bun programs, and can stop the executable from starting. */
export const NO_BUN_SETTINGS = { BUN_OPTIONS: "", BUN_BE_BUN: "" };
const isWindows = process.platform === "win32";

/** The skills and the launcher are those of the other hosts' plugin: inside the released package, or else beside it. */
const [packed, beside] = ["rag-rat", "../rag-rat"].map((path) => fileURLToPath(new URL(path, import.meta.url)));
const shared = existsSync(packed) ? packed : beside;
export const SKILLS = join(shared, "skills");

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

export function findCommand() {
  const packaged = !process.env.RAG_RAT_BIN && packagedExecutable();
  if (packaged) return [packaged];
  const launcher = join(shared, "scripts", "rag-rat");
  return isWindows ? [process.env.ComSpec, "/d", "/c", `${launcher}.cmd`] : ["/bin/sh", launcher];
}

/** The text to add, which is empty after any failure. */
export function askHook([program, ...args], host, event) {
  return new Promise((resolve) => {
    const input = JSON.stringify(event);
    const child = spawn(program, [...args, "agent-hook", host], {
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
  }).catch(() => "");
}
