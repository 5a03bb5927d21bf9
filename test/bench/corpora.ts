// The real projects that benchmarks run on.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { $ } from "bun";
import { cached, fingerprint, scratchFolder } from "./cache";
import { debianFiles, debianSource, npmFiles } from "./registries";

type Corpus = {
  fetch: (spec: string) => Promise<string>;
  spec: string;
  /** The package's files and folders that become the top level of the corpus. */
  take: string[];
  /** Files of the project that its package leaves out. */
  add?: Record<string, string>;
};

/** Options with which git can commit on any machine. */
export const AUTHOR = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "commit.gpgsign=false"];

const LINUX = "linux-source-6.1=6.1.195-1";

/** Every `step`th of the kernel's C files, in the order of their paths. */
const kernelFiles = (step: number) => (spec: string) =>
  cached(`kernel/${spec}-${step}`, async (folder) => {
    const archive = join(await debianFiles(spec), "usr/src/linux-source-6.1.tar.xz");
    await $`tar xf ${archive} -C ${folder} --strip-components=1 --wildcards ${"*.[ch]"}`;
    const paths = [...new Bun.Glob("**").scanSync({ cwd: folder, absolute: true })].sort();
    for (const [at, path] of paths.entries()) if ((at + 1) % step !== 0) rmSync(path);
  });

/** A Rust project that is published crate by crate, put back into the folders of its repository. */
const withCrates = (fetchRoot: (spec: string) => Promise<string>, crates: Record<string, string>) => (spec: string) =>
  cached(`crates/${spec}-${fingerprint(crates)}`, async (folder) => {
    await $`cp -R ${`${await fetchRoot(spec)}/.`} ${folder}`;
    // Publishing a crate rewrites its manifest.
    if (existsSync(join(folder, "Cargo.toml.orig"))) await $`mv Cargo.toml.orig Cargo.toml`.cwd(folder);
    for (const [path, crate] of Object.entries(crates))
      await $`mkdir -p ${path} && cp -R ${`${await crateFiles(crate)}/.`} ${path}`.cwd(folder);
  });

async function crateFiles(spec: string) {
  const registry = join(await debianFiles(`librust-${spec.replace("=", "-dev=")}`), "usr/share/cargo/registry");
  return join(registry, readdirSync(registry)[0]);
}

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
  sphinx: { fetch: debianFiles, spec: "python3-sphinx=5.3.0-4", take: ["usr/lib/python3/dist-packages/sphinx"] },
  gonet: {
    fetch: debianFiles,
    spec: "golang-1.19-src=1.19.8-2",
    take: ["usr/share/go-1.19/src/net", "usr/share/go-1.19/src/go.mod"],
  },
  mobx: { fetch: npmFiles, spec: "mobx@6.13.5", take: ["src"] },
  tldraw: { fetch: npmFiles, spec: "@tldraw/editor@3.7.0", take: ["src"] },
  gostd: {
    fetch: debianFiles,
    spec: "golang-1.19-src=1.19.8-2",
    take: ["archive", "database", "encoding", "text", "go.mod"].map((path) => `usr/share/go-1.19/src/${path}`),
  },
  mongoose: { fetch: npmFiles, spec: "mongoose@8.9.5", take: ["lib", "index.js"] },
  rayon: {
    fetch: debianFiles,
    spec: "librust-rayon-dev=1.6.1-1",
    take: ["usr/share/cargo/registry/rayon-1.6.1/src", "usr/share/cargo/registry/rayon-1.6.1/Cargo.toml"],
  },
  "commons-lang": { fetch: debianSource, spec: "libcommons-lang3-java=3.12.0-2+deb12u1", take: ["src/main/java"] },
  "expo-android": { fetch: npmFiles, spec: "expo-modules-core@2.5.0", take: ["android/src/main/java"] },
  libuv: { fetch: debianSource, spec: "libuv1=1.44.2-1+deb12u1", take: ["src", "include"] },
  leveldb: { fetch: debianSource, spec: "leveldb=1.23-4", take: ["db", "include", "port", "table", "util"] },
  "libuv-whole": { fetch: debianSource, spec: "libuv1=1.44.2-1+deb12u1", take: ["src", "include", "test"] },
  "leveldb-whole": {
    fetch: debianSource,
    spec: "leveldb=1.23-4",
    take: ["db", "helpers", "include", "port", "table", "util"],
  },
  lua: { fetch: debianSource, spec: "lua5.4=5.4.4-3+deb12u1", take: ["src"] },
  mimalloc: { fetch: debianSource, spec: "mimalloc=2.0.9+ds-2", take: ["src", "include"] },
  ninja: { fetch: debianSource, spec: "ninja-build=1.11.1-2~deb12u1", take: ["src"] },
  re2: { fetch: debianSource, spec: "re2=20220601+dfsg-1", take: ["re2", "util"] },
  "rayon-whole": {
    fetch: withCrates(crateFiles, { "rayon-core": "rayon-core=1.10.1-1" }),
    spec: "rayon=1.6.1-1",
    take: ["Cargo.toml", "src", "tests", "rayon-core"],
  },
  ripgrep: {
    fetch: withCrates(debianSource, {
      "crates/globset": "globset=0.4.9-1",
      "crates/ignore": "ignore=0.4.18-2+b1",
      "crates/grep": "grep=0.2.10-1",
      "crates/cli": "grep-cli=0.1.6-2",
      "crates/matcher": "grep-matcher=0.1.5-2",
      "crates/printer": "grep-printer=0.1.6-1",
      "crates/regex": "grep-regex=0.1.10-1",
      "crates/searcher": "grep-searcher=0.1.10-1",
    }),
    spec: "rust-ripgrep=13.0.0-4",
    take: ["Cargo.toml", "crates", "tests"],
  },
  "react-windows": { fetch: npmFiles, spec: "react-native-windows@0.57.2", take: ["ReactWindows/ReactNative.Shared"] },
  rack: {
    fetch: debianFiles,
    spec: "ruby-rack=2.2.22-0+deb12u2",
    take: ["usr/share/rubygems-integration/all/gems/rack-2.2.22/lib"],
  },
  twig: { fetch: debianFiles, spec: "php-twig=3.5.1-1+deb12u3", take: ["usr/share/php/Twig"] },
  lottie: { fetch: npmFiles, spec: "lottie-ios@4.6.1", take: ["Sources"] },
  linux: { fetch: kernelFiles(1), spec: LINUX, take: ["."] },
  "linux-tenth": { fetch: kernelFiles(10), spec: LINUX, take: ["."] },
} satisfies Record<string, Corpus>;

export type CorpusName = keyof typeof corpora;

/** The corpus as a git repository in the cache, with an empty `rag-rat.toml`. It is shared: never write to it. */
export function pristine(name: CorpusName): Promise<string> {
  const { fetch, spec, take, add = {} }: Corpus = corpora[name];
  return cached(`corpora/${name}-${fingerprint(spec, take, add)}`, async (folder) => {
    const files = await fetch(spec);
    for (const path of take) await $`cp -R ${`${files}/${path}`} ${folder}`;
    // Debian links to files of other packages.
    await $`find ${folder} -type l -delete`;
    for (const [path, text] of Object.entries({ ...add, "rag-rat.toml": "" }))
      await Bun.write(join(folder, path), text);
    await $`git init -qb main && git add -Af && git ${AUTHOR} -c gc.auto=0 commit -qm corpus`.cwd(folder).quiet();
  });
}

/** A fresh clone of the corpus, deleted at the end of the block: `await using copy = await workingCopy("rxjs")`. */
export async function workingCopy(name: CorpusName) {
  const origin = await pristine(name);
  const copy = await scratchFolder(tmpdir());
  await $`git clone -q ${origin} ${copy.path}`;
  return copy;
}
