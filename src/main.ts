// Picks one command and imports only that.
const args = process.argv.slice(2);
const cwd = process.cwd();
// Bun looks in the working directory for Workers and packages that are not embedded, and a checkout is only data.
process.chdir("/");
const { runCli } = await import("./cli/run");
process.exit(await runCli(args, cwd));

export {};
