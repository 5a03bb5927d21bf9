// `bun run demo [PATH]`: the main job, on a temporary copy of this repository or of another.
import { cpSync, existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { startListener } from "./support/listener";
import { tempRepo } from "./support/repo";

const source = resolve(process.argv[2] ?? join(import.meta.dir, ".."));
if (!existsSync(source) || !statSync(source).isDirectory()) {
  console.error(`${source} is no folder. Name a repository, or nothing for this one.`);
  process.exit(2);
}

await using repo = tempRepo({ "rag-rat.toml": null }, { git: false });
cpSync(source, repo.root, {
  recursive: true,
  filter: (path) => !/[\\/](?:\.git|node_modules|dist|target|\.cache|\.venv)$/.test(path.slice(source.length)),
});
const show = (heading: string, text: string) => console.log(`\n${heading}\n${text.trimEnd().replace(/^/gm, "    ")}`);

const { digest } = await repo.json("init", "--yes");
show(`Indexed a copy of ${source}`, (await repo.ok("doctor")).match(/\d+ symbols? in .*/)?.[0] ?? "");
const [, qualified, path] = /^- (\S+) \(\w+\) (.+?):\d+/m.exec(digest ?? "") ?? [];
if (!qualified) throw new Error(`${source} holds no source code that rag-rat can parse.`);

const note = ["--title", "Much depends on this", "--body", "A demo memory. A real one says what the code cannot."];
show(
  "$ rag-rat memory add …",
  await repo.ok("memory", "add", "--kind", "Invariant", ...note, "--symbol", `${path}::${qualified}`),
);

const grep = `grep -rn ${qualified.split(".").at(-1)} .`;
await startListener(repo);
show(`With a listener running, an agent runs \`${grep}\` and is also told:`, await repo.digest(grep));
show(
  "It runs the same grep again:",
  (await repo.digest(grep)) || "(nothing: the listener knows that it has all of this)",
);
