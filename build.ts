// `bun run build` compiles dist/rag-rat for this machine, with `--bytecode` in the form that other platforms get.
// `--release [PLATFORM…]` writes what a release publishes, and `--set-version VERSION` changes the version everywhere.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { description, license, version } from "./package.json";
import opencodeManifest from "./plugins/opencode/package.json";
import { writeAtomically } from "./src/workspace/write";

const root = import.meta.dir;
const dist = join(root, "dist");

/** Nothing to load or warm up, which takes a third off the fallback and off a cold index. The grammars are compiled too. */
const MACHINE_CODE = { bundle: {}, compile: { aot: true } };

const BYTECODE = {
  // Splitting keeps each command's code unloaded until it is imported.
  bundle: { bytecode: true, splitting: true, minChunkSize: 8192 },
  // The hook ends before JIT compiling would pay. `main.ts` restores the normal policy for every other command.
  compile: { jitPolicy: 100 },
};

/** Bun keeps these for the `eval` in tree-sitter's loader, which no grammar reaches. */
const UNUSED_FEATURES = ["bundler", "test", "inspector", "image", "fetch", "serve", "s3", "redis", "websocket"];

/** Bun's compiler is experimental and cannot cross-compile, so it is used only on the platform where every test runs. */
export function codeFor(platform?: Platform): typeof MACHINE_CODE | typeof BYTECODE {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const isProvenHere = process.platform === "linux" && process.arch === "x64" && header.glibcVersionRuntime;
  return isProvenHere && (platform ?? "linux-x64") === "linux-x64" ? MACHINE_CODE : BYTECODE;
}

async function compile(outfile: string, platform?: Platform, code = codeFor(platform)): Promise<void> {
  const executable = {
    ...code.compile,
    outfile,
    ...(platform && { target: `bun-${platform}` as const }),
    // The executable runs inside other people's checkouts, whose configuration must not reach it.
    autoloadBunfig: false,
    autoloadDotenv: false,
    // What `rag-rat install` unpacks.
    assets: [join(root, ".claude-plugin"), join(root, "plugins")],
    // Leaves out most of the runtime. Every build does, so that the tests run what a release ships.
    trim: { locales: ["en"], remove: UNUSED_FEATURES },
  };
  await Bun.build({
    ...code.bundle,
    // A Worker is only embedded when it is an entry point.
    entrypoints: [join(root, "src/main.ts"), join(root, "src/indexer/worker.ts")],
    root: join(root, "src"),
    format: "esm",
    minify: true,
    compile: executable,
  });
  // The compiler writes it piecemeal, which leaves it in the page cache in small pieces and slows each start by 1 ms.
  writeAtomically(outfile, readFileSync(outfile), 0o755);
}

/** Each with the fields by which npm picks its package. */
export const PLATFORMS = {
  "linux-x64": { os: ["linux"], cpu: ["x64"], libc: ["glibc"] },
  "linux-x64-musl": { os: ["linux"], cpu: ["x64"], libc: ["musl"] },
  "linux-arm64": { os: ["linux"], cpu: ["arm64"], libc: ["glibc"] },
  "linux-arm64-musl": { os: ["linux"], cpu: ["arm64"], libc: ["musl"] },
  "darwin-x64": { os: ["darwin"], cpu: ["x64"] },
  "darwin-arm64": { os: ["darwin"], cpu: ["arm64"] },
  "windows-x64": { os: ["win32"], cpu: ["x64"] },
};
type Platform = keyof typeof PLATFORMS;

const MAX_EXECUTABLE_MB = 130;

/** Clients read these straight from a clone, so they cannot be generated. */
export const VERSIONED_FILES = [
  "package.json",
  ...new Bun.Glob("plugins/**/{package.json,plugin.json,*-extension.json,release.conf}").scanSync({
    cwd: root,
    dot: true,
  }),
];
export const VERSION_MENTION = /(?<="version": "|^version=|\/rag-rat\/)\d+\.\d+\.\d+[\w.-]*/gm;

function setVersion(next: string): void {
  if (!/^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(next)) fail(`"${next}" is no version. Write one like 1.2.3 or 1.2.3-rc.1.`);
  for (const path of VERSIONED_FILES) {
    writeFileSync(join(root, path), String(read(path)).replace(VERSION_MENTION, next));
  }
}

type Files = Record<string, Buffer>;

async function release(platforms: Platform[]): Promise<void> {
  const stray = VERSIONED_FILES.find((path) =>
    String(read(path))
      .match(VERSION_MENTION)
      ?.some((v) => v !== version),
  );
  if (stray) fail(`${stray} is not at version ${version}. Run \`bun run build --set-version ${version}\`.`);
  mkdirSync(dist, { recursive: true });
  for (const name of new Bun.Glob("{*rag-rat-*,SHA256SUMS}").scanSync(dist)) rmSync(join(dist, name));

  const sums: string[] = [];
  const publish = (name: string, content: Uint8Array): void => {
    writeFileSync(join(dist, name), content);
    sums.push(`${Bun.CryptoHasher.hash("sha256", content, "hex")}  ${name}\n`);
    console.log(`${name.padEnd(40)} ${(content.length / 1e6).toFixed(1).padStart(6)} MB`);
  };

  for (const platform of platforms) {
    const name = `rag-rat-${platform}`;
    const suffix = platform.startsWith("windows") ? ".exe" : "";
    await compile(join(dist, name + suffix), platform);
    const executable = read(`dist/${name}${suffix}`);
    publish(name + suffix, executable);
    if (executable.length > MAX_EXECUTABLE_MB * 1e6) fail(`${name} is over the limit of ${MAX_EXECUTABLE_MB} MB.`);

    const files = { [`rag-rat${suffix}`]: executable, LICENSE: read("LICENSE") };
    if (suffix) publish(`${name}.zip`, zipSync(files, { mtime: ARCHIVE_TIME }));
    else publish(`${name}.tar.gz`, await tarball(files));
    const manifest = { name, version, description, license, bin: { "rag-rat": `rag-rat${suffix}` } };
    publish(`${name}-${version}.tgz`, await npmPackage({ ...manifest, ...PLATFORMS[platform] }, files));
  }

  const optionalDependencies = Object.fromEntries(Object.keys(PLATFORMS).map((name) => [`rag-rat-${name}`, version]));
  const files: Files = { LICENSE: read("LICENSE") };
  for (const name of [...new Bun.Glob("*.js").scanSync(join(root, "plugins/opencode"))].sort()) {
    files[name] = read(`plugins/opencode/${name}`);
  }
  for (const path of [...new Bun.Glob("rag-rat/{skills,scripts}/**").scanSync(join(root, "plugins"))].sort()) {
    files[path.replaceAll("\\", "/")] = read(`plugins/${path}`);
  }
  publish(
    `${opencodeManifest.name}-${version}.tgz`,
    await npmPackage({ ...opencodeManifest, optionalDependencies }, files),
  );
  writeFileSync(join(dist, "SHA256SUMS"), sums.join(""));
}

/** Fixed, so that the same files give the same archive. Zip cannot say anything before 1980. */
const ARCHIVE_TIME = new Date("2000-01-01T00:00:00Z");

async function tarball(files: Files, folder = ""): Promise<Uint8Array> {
  const entries = Object.entries(files).map(([path, body]) => {
    const mode = /(^|\/)rag-rat(\.exe)?$/.test(path) || body.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644;
    return { header: { name: folder + path, size: body.length, mode, mtime: ARCHIVE_TIME }, body };
  });
  return Bun.gzipSync(await packTar(entries), { library: "libdeflate" });
}

function npmPackage(manifest: object, files: Files): Promise<Uint8Array> {
  return tarball({ "package.json": Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), ...files }, "package/");
}

function read(path: string): Buffer {
  return readFileSync(join(root, path));
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    options: { bytecode: { type: "boolean" }, release: { type: "boolean" }, "set-version": { type: "string" } },
    allowPositionals: true,
  });
  const known = Object.keys(PLATFORMS);
  const unknown = positionals.find((name) => !values.release || !known.includes(name));
  if (unknown) fail(`"${unknown}" is not understood. --release takes any of ${known.join(", ")}.`);
  if (values["set-version"] !== undefined) setVersion(values["set-version"]);
  else if (values.release) await release((positionals.length > 0 ? positionals : known) as Platform[]);
  else await compile(join(dist, "rag-rat"), undefined, values.bytecode ? BYTECODE : undefined);
}
