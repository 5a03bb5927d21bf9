// A repository and its user's home. Only the programs under `bin/` there are on PATH.
import { chmodSync, readdirSync, statSync } from "node:fs";
import { version } from "../../package.json";
import { type Files, type Repo, tempRepo } from "../support/repo";

export const PLUGINS = ".local/share/rag-rat";
export const EXECUTABLE = `.cache/rag-rat/bin/${version}/rag-rat`;

export function user(files: Files = {}) {
  const repo = tempRepo();
  const home = repo.at("../home");
  home.write(files);
  for (const path of Object.keys(files)) if (path.startsWith("bin/")) chmodSync(home.path(path), 0o755);
  const env: Record<string, string> = { PATH: home.path("bin") };
  const run = (...args: string[]) => repo.run(args, { env });
  const findings = async () => JSON.parse((await run("doctor", "--json")).stdout).findings;
  const entry = JSON.stringify(home.path(`${PLUGINS}/plugins/opencode`));
  return { repo, home, env, run, findings, entry, [Symbol.asyncDispose]: () => repo[Symbol.asyncDispose]() };
}

/** The text of each file, outside git's directory and the cache. */
export function contentsOf(folder: Repo): Record<string, string> {
  const paths = readdirSync(folder.root, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => !/^\.(git|cache)\//.test(path) && statSync(folder.path(path)).isFile());
  return Object.fromEntries(files.map((path) => [path, folder.read(path)]));
}
