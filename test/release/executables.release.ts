// The executables in dist/, each out of its archive. SMOKE_PLATFORM names the one that this machine runs.
import { setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { $ } from "bun";
import { unzipSync } from "fflate";
import { DIST } from "../support/project";
import { type Repo, tempRepo } from "../support/repo";
import { smokeTest } from "./smoke";

setDefaultTimeout(600_000);

const native = process.env.SMOKE_PLATFORM ?? `${process.platform.replace("win32", "windows")}-${process.arch}`;

async function unpack(platform: string, folder: Repo) {
  if (platform.startsWith("windows")) {
    folder.write(unzipSync(await Bun.file(join(DIST, `rag-rat-${platform}.zip`)).bytes()));
    return folder.path("rag-rat.exe");
  }
  await $`tar xzf ${join(DIST, `rag-rat-${platform}.tar.gz`)} -C ${folder.root}`;
  return folder.path("rag-rat");
}

test(`${native} does the main job alone`, async () => {
  await using folder = tempRepo({}, { git: false });
  await smokeTest(await unpack(native, folder));
});

test.if(process.env.SMOKE_PLATFORM === undefined && native === "linux-x64")(
  "so does linux-arm64, emulated",
  async () => {
    const qemu = Bun.which("qemu-aarch64");
    if (!qemu) throw new Error("This needs Debian's qemu-user and libc6-arm64-cross.");
    await using folder = tempRepo({}, { git: false });
    await smokeTest(await unpack("linux-arm64", folder), [qemu, "-L", "/usr/aarch64-linux-gnu"]);
  },
);
