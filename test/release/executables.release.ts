// The executables in dist/, each out of its archive. SMOKE_PLATFORM names the one that this machine runs.
import { afterAll, describe, setDefaultTimeout, test } from "bun:test";
import { tempRepo } from "../support/repo";
import { describeSession } from "./session";
import { smokeTest } from "./smoke";
import { nativeTarget, unpack } from "./target";

setDefaultTimeout(600_000);

const native = process.env.SMOKE_PLATFORM ?? `${process.platform.replace("win32", "windows")}-${process.arch}`;
const downloads = tempRepo({}, { git: false });
afterAll(() => downloads[Symbol.asyncDispose]());
const target = nativeTarget(await unpack(native, downloads));

describe(native, () => {
  test("does the main job alone", () => smokeTest(target));
  describeSession(target);
});

// No session: a server indexes in a second process, and the kernel cannot start one of another architecture.
test.if(process.env.SMOKE_PLATFORM === undefined && native === "linux-x64")(
  "linux-arm64 does the main job alone, emulated",
  async () => {
    const qemu = Bun.which("qemu-aarch64");
    if (!qemu) throw new Error("This needs Debian's qemu-user and libc6-arm64-cross.");
    await using folder = tempRepo({}, { git: false });
    const command = [qemu, "-L", "/usr/aarch64-linux-gnu", await unpack("linux-arm64", folder)];
    await smokeTest({ command, platform: "linux" });
  },
);
