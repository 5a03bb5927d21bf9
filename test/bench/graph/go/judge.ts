// Asks go/types what each call names, in the files that build for linux/amd64 without cgo.
import { join } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "../../cache";
import { debianFiles } from "../../registries";
import type { Judgement } from "../site";

export async function judge(root: string): Promise<Judgement> {
  const GOROOT = join(await debianFiles("golang-1.19-go=1.19.8-2", "golang-1.19-src=1.19.8-2"), "usr/lib/go-1.19");
  await using build = await scratchFolder();
  return await $`${GOROOT}/bin/go run ${join(import.meta.dir, "calls.go")} ${root}`
    .cwd(build.path)
    .env({ GOROOT, GOCACHE: build.path, GOPATH: join(build.path, "path"), GOPROXY: "off", CGO_ENABLED: "0" })
    .json();
}
