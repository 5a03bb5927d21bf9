// How each C and C++ corpus is compiled for Linux, as its own build files say.
import type { Build } from "./clang/judge";

export const builds = {
  libuv: {
    compile: String.raw`test/(?!runner-win).*\.c|src/[^/]*\.c|src/unix/(async|core|dl|epoll|fs|get.*info|linux-.*|loop.*|pipe|poll|proc.*|random-(devurandom|getrandom|sysctl-linux)|signal|stream|tcp|thread|tty|udp)\.c`,
    flags: "-std=gnu11 -Iinclude -Isrc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64",
  },
  leveldb: {
    compile: String.raw`(?!.*windows).*\.cc?`,
    flags: "-std=c++14 -I. -Iinclude -DLEVELDB_PLATFORM_POSIX",
    headers: ["libgtest-dev=1.12.1-0.2", "libgmock-dev=1.12.1-0.2", "libbenchmark-dev=1.7.1-1"],
  },
  lua: { compile: String.raw`src/.*\.c`, flags: "-std=gnu99 -DLUA_COMPAT_5_3 -DLUA_USE_POSIX -DLUA_USE_DLOPEN" },
  mimalloc: {
    compile: String.raw`src/(alloc|alloc-aligned|alloc-posix|arena|bitmap|heap|init|options|os|page|random|segment|segment-cache|stats)\.c`,
    flags: "-std=gnu11 -Iinclude -DNDEBUG",
  },
  ninja: {
    compile: String.raw`src/(?!.*(win32|\.in\.|browse|msvc_helper|includes_normalize)).*\.cc`,
    flags: "-std=c++14 -DUSE_PPOLL",
  },
  re2: { compile: String.raw`(re2|util)/(?!fuzz).*\.cc`, flags: "-std=c++14 -I." },
} satisfies Record<string, Build>;
