// The real projects that benchmarks run on.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { $ } from "bun";
import { cached, fingerprint, scratchFolder } from "./cache";
import { debianFiles, npmFiles } from "./registries";

type Corpus = {
  fetch: (spec: string) => Promise<string>;
  spec: string;
  /** The package's files and folders that become the top level of the corpus. */
  take: string[];
  /** Files of the project that its package leaves out. */
  add?: Record<string, string>;
};

const corpora = {
  rxjs: { fetch: npmFiles, spec: "rxjs@7.8.1", take: ["src"] },
  effect: { fetch: npmFiles, spec: "effect@3.22.6", take: ["src"] },
  xterm: {
    fetch: npmFiles,
    spec: "@xterm/xterm@5.5.0",
    take: ["src", "typings"],
    // The source imports through these aliases.
    add: {
      "tsconfig.json": JSON.stringify({
        compilerOptions: {
          experimentalDecorators: true,
          paths: { "common/*": ["./src/common/*"], "browser/*": ["./src/browser/*"] },
        },
      }),
    },
  },
  django: {
    fetch: debianFiles,
    spec: "python3-django=3:3.2.25-0+deb12u7",
    take: ["usr/lib/python3/dist-packages/django"],
  },
  gonet: {
    fetch: debianFiles,
    spec: "golang-1.19-src=1.19.8-2",
    take: ["usr/share/go-1.19/src/net", "usr/share/go-1.19/src/go.mod"],
  },
} satisfies Record<string, Corpus>;

export type CorpusName = keyof typeof corpora;

/** The corpus as a git repository in the cache, with an empty `rag-rat.toml`. It is shared: never write to it. */
export function pristine(name: CorpusName): Promise<string> {
  const { fetch, spec, take, add = {} }: Corpus = corpora[name];
  return cached(`corpora/${name}-${fingerprint(spec, take, add)}`, async (folder) => {
    const files = await fetch(spec);
    for (const path of take) await $`cp -R ${join(files, path)} ${folder}`;
    // Debian links to files of other packages.
    await $`find ${folder} -type l -delete`;
    for (const [path, text] of Object.entries({ ...add, "rag-rat.toml": "" }))
      await Bun.write(join(folder, path), text);
    const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "commit.gpgsign=false"];
    await $`git init -qb main && git add -Af && git ${author} -c gc.auto=0 commit -qm corpus`.cwd(folder).quiet();
  });
}

/** A fresh clone of the corpus, deleted at the end of the block: `await using copy = await workingCopy("rxjs")`. */
export async function workingCopy(name: CorpusName) {
  const origin = await pristine(name);
  const copy = await scratchFolder(tmpdir());
  await $`git clone -q ${origin} ${copy.path}`;
  return copy;
}
