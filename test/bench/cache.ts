// The folder that keeps what benchmarks fetch and compute. Several runs may share it at once.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

const cacheRoot = resolve(process.env.RAG_RAT_BENCH_CACHE || join(import.meta.dir, "../../.cache/bench"));

/** An empty folder that is deleted at the end of an `await using` block. */
export async function scratchFolder(parent = join(cacheRoot, "tmp")) {
  await mkdir(parent, { recursive: true });
  const path = await mkdtemp(join(parent, "rag-rat-"));
  return { path, [Symbol.asyncDispose]: () => rm(path, { recursive: true, force: true }) };
}

/** The cache's folder `key`. When it is missing, `fill` writes it elsewhere first, so it appears whole or not at all. */
export async function cached(key: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(cacheRoot, key.replace(/[^\w./-]/g, "_"));
  if (existsSync(folder)) return folder;
  console.error(`  preparing ${key}`);
  await using draft = await scratchFolder();
  await fill(draft.path);
  await mkdir(dirname(folder), { recursive: true });
  await rename(draft.path, folder).catch((error) => {
    const anotherRunWasFaster = existsSync(folder);
    if (!anotherRunWasFaster) throw error;
  });
  return folder;
}

/** A short digest, for a key that must change when one of its inputs does. */
export const fingerprint = (...inputs: unknown[]) => Bun.hash(JSON.stringify(inputs)).toString(36);

/** What a judge says about a corpus, computed again only when the corpus, the settings or the judge's folder changes. */
export async function cachedVerdicts<Verdicts>(
  corpus: string,
  judgeFolder: string,
  judge: () => Promise<Verdicts>,
  settings?: unknown,
) {
  const sources = readdirSync(judgeFolder)
    .sort()
    .map((name) => readFileSync(join(judgeFolder, name), "utf8"));
  const key = `verdicts/${basename(corpus)}-${basename(judgeFolder)}-${fingerprint(sources, settings)}`;
  const folder = await cached(key, async (draft) =>
    Bun.write(join(draft, "verdicts.json"), JSON.stringify(await judge())),
  );
  return (await Bun.file(join(folder, "verdicts.json")).json()) as Verdicts;
}

/** Writes items for a person to read, apart from those of other checkouts that share the cache, and says where. */
export async function writeListing(name: string, items: string[]) {
  const path = join(cacheRoot, "listings", basename(join(import.meta.dir, "../..")), name);
  await Bun.write(path, items.map((item) => `${item}\n\n`).join(""));
  if (items.length > 0) console.log(`  ${items.length} listed in ${path}`);
}
