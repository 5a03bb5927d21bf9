// Picks one command and imports only that.
import { runHook } from "./hook/client";

const args = process.argv.slice(2);
const command = args[args[0] === "--config" ? 2 : args[0]?.startsWith("--config=") ? 1 : 0];
if (command === "agent-hook" && !args.includes("--help")) await runHook(args);
if (command === "index" || command === "init") (await import("./indexer/engine")).restartWithEngineSettings(args);

Bun.unsafe.setJITPolicy(1);
const { runCli } = await import("./cli/run");
process.exit(await runCli(args));
