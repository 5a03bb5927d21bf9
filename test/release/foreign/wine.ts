// Runs Windows programs with the Wine of Debian 13, unpacked into the cache. Nothing is installed on the system.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { $ } from "bun";
import { debian13Files } from "../../bench/registries";

/** Only what a console program loads. With FreeType among them, Wine's first start never ends. */
const PACKAGES = ["wine64", "libwine", "libz-mingw-w64", "libc6", "libgcc-s1", "libunwind8", "liblzma5"];

export async function fetchWine() {
  const files = await debian13Files(...PACKAGES);
  // What libwine's install script does.
  const zlib = join(files, "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll");
  if (!existsSync(zlib)) {
    const library = readFileSync(join(files, "usr/x86_64-w64-mingw32/lib/zlib1.dll"));
    library.write("Wine builtin DLL".padEnd(32, "\0"), 64, "latin1");
    writeFileSync(zlib, library);
  }
  return files;
}

/** Makes a new Windows in `folder`. Its server stays until the process namespace ends. */
export async function startWine(folder: string) {
  const prefix = join(folder, "prefix");
  const driveC = join(prefix, "drive_c");
  mkdirSync(prefix);
  const env = {
    HOME: folder,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINESERVER: "/usr/lib/wine/wineserver64",
    // An explorer.exe that cannot make its window starts another, without end.
    WINEDLLOVERRIDES: "explorer.exe,winemenubuilder.exe,mscoree,mshtml=",
  };
  // Only these processes see Debian 13's /usr.
  const mounting = ["/bin/sh", "-ec", '/bin/mount --bind "$0/usr" /usr; exec "$@"', await fetchWine()];
  const inDebian13 = [Bun.which("unshare"), "--mount", ...mounting];
  const command = [...inDebian13, "/usr/lib/wine/wine64"];
  // Apart from any test's program, whose pipes Wine's services would hold open.
  for (const start of [
    [...inDebian13, env.WINESERVER, "--persistent"],
    [...command, "wineboot"],
  ]) {
    const child = Bun.spawn(start, { cwd: "/", env, stdio: ["ignore", "ignore", "ignore"], timeout: 180_000 });
    if ((await child.exited) !== 0) throw new Error(`Wine did not start: ${start.join(" ")}`);
  }
  const pathOf = (path: string) =>
    (path.startsWith(driveC) ? `C:/${relative(driveC, path)}` : `Z:${path}`).replaceAll("/", "\\");
  return { command, env, driveC, pathOf, home: join(driveC, "users", (await $`id -un`.text()).trim()) };
}
