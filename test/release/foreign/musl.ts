// Runs a program that was linked against musl, on a machine with glibc.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { cached, fingerprint } from "../../bench/cache";
import { debian13Files } from "../../bench/registries";

/** Debian has no libstdc++ for musl. The system's static one will do, given the few names of glibc's that it uses. */
const GLIBC_NAMES = String.raw`
#define SAME(name, real) __asm__(".globl " #name "\n" #name ": jmp " #real "@PLT");
SAME(fopen64, fopen) SAME(fseeko64, fseeko) SAME(ftello64, ftello) SAME(fstat64, fstat) SAME(lseek64, lseek)
SAME(__strftime_l, strftime_l) SAME(arc4random, mrand48)
void *__dso_handle = &__dso_handle;
char __libc_single_threaded;
int _dl_find_object() { return -1; }          /* Nothing throws. */
int __cxa_thread_atexit_impl() { return 0; }  /* A thread's C++ destructors do not run. */
`;

export function fetchMusl() {
  return cached(`musl/${fingerprint(GLIBC_NAMES)}`, async (folder) => {
    const libc = join(await debian13Files("musl"), "usr/lib/x86_64-linux-musl/libc.so");
    copyFileSync(libc, join(folder, "ld-musl-x86_64.so.1"));
    const archive = (await $`g++ -print-file-name=libstdc++.a`.text()).trim();
    const libraries = ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive", "-lgcc_eh", "-lgcc"];
    const output = join(folder, "libstdc++.so.6");
    await $`gcc -w -shared -fPIC -nostdlib -o ${output} -x c - -x none ${libraries} < ${Buffer.from(GLIBC_NAMES)}`;
  });
}

/** Goes before the program. It alone sees the loader in /lib; starting that by hand would spoil /proc/self/exe. */
export async function muslCommand() {
  const mounting = '/bin/mount -t overlay overlay -o "lowerdir=$0:/usr/lib" /usr/lib; exec "$@"';
  return [Bun.which("unshare"), "--mount", "/bin/sh", "-ec", mounting, await fetchMusl()];
}
