// `rag-rat agent-hook`. Whatever happens it exits 0, within a second, with nothing on stderr.
import type { HookEvent } from "../digest/event";
import { isSwitchSet } from "../workspace/environment";
import { hostsFor, readPayload } from "./hosts";
import { takeShortcut } from "./shortcut";
import { readStdin } from "./stdin";

/** Leaves time for the listener and then the fallback, whose waits and work are bounded too. */
const STDIN_DEADLINE_MS = 500;

export async function runHook(args: string[]): Promise<never> {
  try {
    const deadline = setTimeout(() => process.exit(0), STDIN_DEADLINE_MS);
    const payload = await readStdin();
    clearTimeout(deadline);
    const heard = payload && readPayload(payload, hostsFor(args));
    if (heard && !isSwitchedOff()) {
      const context = await contextFor(heard.event, configArgument(args));
      if (context) await Bun.write(Bun.stdout, `${heard.host.writeReply(context, heard.event)}\n`);
    }
  } catch {
    // The agent carries on without a digest. `rag-rat explain` shows the cause.
  }
  process.exit(0);
}

async function contextFor(event: HookEvent, configFile: string | undefined): Promise<string | null> {
  const asked = configFile === undefined ? await takeShortcut(event) : undefined;
  if (asked?.outcome) return asked.outcome.context;
  const { answerEvent } = await import("./answer");
  return answerEvent(event, configFile, asked !== undefined);
}

export function isSwitchedOff(): boolean {
  return isSwitchSet("RAG_RAT_OFF");
}

/** Other arguments are ignored: refusing one would block the agent's tool. */
function configArgument(args: string[]): string | undefined {
  for (let at = 0; at < args.length; at++) {
    if (args[at] === "--config") return args[at + 1];
    if (args[at]?.startsWith("--config=")) return args[at]?.slice("--config=".length);
  }
  return undefined;
}
