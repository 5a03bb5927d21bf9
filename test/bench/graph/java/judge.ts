// Asks javac what each call names.
import { join } from "node:path";
import { $ } from "bun";
import { condaPackage } from "../../registries";
import { filesOf } from "../../source";
import { type Judgement, siteOf } from "../site";

export async function judge(root: string): Promise<Judgement> {
  // The Kotlin compiler, which judges definitions, brings a JDK.
  const jdk = await condaPackage("kotlin=2.3.20");
  const files = filesOf(root, ["java"]);
  const output = await $`${jdk}/bin/java ${join(import.meta.dir, "Calls.java")} ${files}`.cwd(root).text();
  return {
    files,
    sites: output
      .trim()
      .split("\n")
      .map((row) => siteOf(row.split("\t"))),
  };
}
