// Runs a C# program that uses Roslyn, the C# compiler, as a library. The SDK holds all that it needs.
import { dirname, join } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "./cache";
import { condaPackage } from "./registries";

/** What the program prints about the files, as rows of tab-separated fields. */
export async function runWithRoslyn(program: string, root: string, files: string[]): Promise<string[][]> {
  const sdk = await condaPackage("dotnet-sdk=8.0.408");
  const find = (pattern: string) => [...new Bun.Glob(pattern).scanSync({ cwd: `${sdk}/lib/dotnet`, absolute: true })];
  const [compiler] = find("sdk/*/Roslyn/bincore/csc.dll");
  const roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"].map((name) =>
    join(dirname(compiler), name),
  );
  const references = [...roslyn, ...find("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")].map((path) => `-r:${path}`);

  await using build = await scratchFolder();
  const dotnet = `${sdk}/lib/dotnet/dotnet`;
  const environment = { HOME: build.path, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", DOTNET_EnableDiagnostics: "0" };
  await $`${dotnet} ${compiler} -nologo -out:judge.dll ${references} ${program}`.cwd(build.path).env(environment);
  await $`cp ${roslyn} ${build.path} && cp ${compiler.replace(/dll$/, "runtimeconfig.json")} ${build.path}/judge.runtimeconfig.json`;
  const output = await $`${dotnet} ${build.path}/judge.dll ${files}`.cwd(root).env(environment).text();
  return output
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
}
