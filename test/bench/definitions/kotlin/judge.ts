// The Kotlin compiler's parser.
import { join } from "node:path";
import { $ } from "bun";
import { condaPackage } from "../../registries";
import type { Definition, Judge } from "../compare";

export const judge: Judge = async (root, files) => {
  const kotlin = await condaPackage("kotlin=2.3.20");
  const libraries = join(kotlin, "libexec/kotlin/lib/kotlin-compiler.jar");
  const program = join(import.meta.dir, "Definitions.java");
  const output = await $`${kotlin}/bin/java -cp ${libraries} ${program} ${files}`.cwd(root).text();
  return output
    .trim()
    .split("\n")
    .map((row) => {
      const [path, line, name, scope, kind, optional] = row.split("\t");
      return { path, line: Number(line), name, scope, kind, optional: optional === "true" } as Definition;
    });
};
