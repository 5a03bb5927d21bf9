// Asks libclang what each call names, in the C or C++ files that a build for Linux on x86-64 compiles.
import { join } from "node:path";
import { $ } from "bun";
import { condaPackage, debianFiles } from "../../registries";
import type { Judgement } from "../site";

export type Build = {
  /** Matches the whole paths of the files that are compiled. */
  compile: string;
  flags: string;
  /** Debian packages with headers that the corpus needs. */
  headers?: string[];
};

export async function judge(root: string, { compile, flags, headers }: Build): Promise<Judgement> {
  const clang = await condaPackage("python-clang=19.1.7", "clang-19=19.1.7", "python=3.12");
  const system = headers ? ["-isystem", join(await debianFiles(...headers), "usr/include")] : [];
  const script = join(import.meta.dir, "calls.py");
  return await $`${clang}/bin/python -B ${script} ${clang} ${compile} ${flags.split(" ")} ${system}`.cwd(root).json();
}
