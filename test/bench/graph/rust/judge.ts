// Asks rust-analyzer what each call names, in a build with the default features and the tests.
import { join } from "node:path";
import { $ } from "bun";
import { condaPackage, debianFiles } from "../../registries";
import type { Judgement } from "../site";

/** The libraries through which the corpora's types flow. One that is absent only leaves its own names unknown. */
const LIBRARIES =
  `aho-corasick bstr clap-2 crossbeam-channel crossbeam-deque crossbeam-utils either lazy-static log memchr
  regex regex-syntax same-file serde termcolor walkdir`.split(/\s+/);

export async function judge(root: string): Promise<Judgement> {
  const sysroot = await condaPackage("rust=1.95.0", "rust-src=1.95.0");
  const libraries = await Promise.all(LIBRARIES.map((name) => debianFiles(`librust-${name}-dev`)));
  return await $`python3 -B ${join(import.meta.dir, "calls.py")} ${sysroot} ${libraries}`.cwd(root).json();
}
