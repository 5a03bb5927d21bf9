// Python's own parser finds the calls, and pyright's "go to definition" says what each one names.
import { join, relative } from "node:path";
import { $, fileURLToPath } from "bun";
import { cached } from "../../cache";
import { startLanguageServer } from "../../language-server";
import { npmFiles } from "../../registries";
import { filesOf } from "../../source";
import { isCounted, type Judgement, type Site, type Verdict } from "../site";

const PYRIGHT = "pyright@1.1.408";

type Position = [line: number, column: number];
type Location = { path: string; at: Position };
type Binding = { at: Position; verdict: Verdict; renames: Position | null };
type Syntax = { path: string; calls: { name: string; at: Position; ownClassLine?: number }[]; bindings: Binding[] };

const keyOf = ({ path, at }: Location) => `${path}:${at}`;

export async function judge(root: string): Promise<Judgement> {
  const files = filesOf(root, ["py"]);
  const syntax: Syntax[] = await $`python3 ${join(import.meta.dir, "syntax.py")} ${files}`.cwd(root).json();
  const bindings = new Map(
    syntax.flatMap(({ path, bindings }) => bindings.map((binding) => [keyOf({ path, at: binding.at }), binding])),
  );
  const program = join(await installPyright(), "langserver.index.js");
  // With no Python on its path, pyright cannot see the packages that this machine happens to have.
  using pyright = await startLanguageServer(root, [Bun.which("node") ?? "node", program, "--stdio"], { PATH: "" });
  await pyright.open(files, "python");
  const isInRepository = ({ path }: Location) => !path.startsWith("..");

  async function definitionsOf({ path, at: [line, character] }: Location): Promise<Location[]> {
    const found = await pyright.ask("definition", path, { position: { line: line - 1, character } });
    return (found ?? []).map(({ uri, range: { start } }) => ({
      path: relative(root, fileURLToPath(uri)),
      at: [start.line + 1, start.character],
    }));
  }

  async function verdictOn(name: Location): Promise<Pick<Site, "verdict" | "targets">> {
    const definitions = await definitionsOf(name);
    if (definitions.length === 0) return { verdict: "unknown", targets: [] };
    const answers = new Map(definitions.map((location) => [keyOf(location), location]));
    for (const [key, { path }] of answers) {
      const at = bindings.get(key)?.renames;
      for (const renamed of at ? await definitionsOf({ path, at }) : []) answers.set(keyOf(renamed), renamed);
    }
    // The bindings leave out parameters, and the names after `except … as`.
    const verdicts = definitions.filter(isInRepository).map((found) => bindings.get(keyOf(found))?.verdict ?? "local");
    return {
      verdict: verdicts.find(isCounted) ?? verdicts[0] ?? "external",
      targets: [...answers.values()].filter(isInRepository).map(({ path, at }) => ({ path, line: at[0] })),
    };
  }

  const sites: Site[] = [];
  for (const { path, calls } of syntax) {
    const judged = calls.map(async ({ name, at, ownClassLine }): Promise<Site> => {
      const site = { path, line: at[0], name };
      // Like `cls`, `self.__class__` is a method's own name for its class.
      if (ownClassLine) return { ...site, verdict: "local", targets: [{ path, line: ownClassLine }] };
      return name ? { ...site, ...(await verdictOn({ path, at })) } : { ...site, verdict: "unnamed", targets: [] };
    });
    sites.push(...(await Promise.all(judged)));
  }
  return { files, sites };
}

/** An empty source beside each library stub spares pyright a search of the whole project for it, on every answer. */
const installPyright = () =>
  cached(`tools/${PYRIGHT}`, async (folder) => {
    await $`cp -R ${await npmFiles(PYRIGHT)}/. ${folder}`;
    const library = join(folder, "dist/typeshed-fallback/stdlib");
    for (const stub of filesOf(library, ["pyi"])) await Bun.write(join(library, stub.slice(0, -1)), "");
  });
