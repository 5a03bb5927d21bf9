import { join } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "./cache";
import { debianFiles } from "./registries";

/** The JSON that a Go program of one file prints. */
export async function runGo(program: string, args: string[], stdin = new Blob([])) {
  const GOROOT = join(await debianFiles("golang-1.19-go=1.19.8-2", "golang-1.19-src=1.19.8-2"), "usr/lib/go-1.19");
  await using build = await scratchFolder();
  return await $`${GOROOT}/bin/go run ${program} ${args} < ${stdin}`
    .cwd(build.path)
    .env({ GOROOT, GOCACHE: build.path, GOPATH: join(build.path, "path"), GOPROXY: "off", CGO_ENABLED: "0" })
    .json();
}
