// Which platforms a piece of code is for, by its conditions and by its path. A set of them is a number, with a bit each.
import { deduce } from "./expressions";

/** Linux on each of these comes first, and then each other system on any processor. */
const PROCESSORS = "x64 i386 arm64 arm ppc riscv mips s390 sparc other-processor".split(" ");
const SYSTEMS =
  `msvc darwin freebsd netbsd openbsd dragonfly sunos aix ibmi zos mingw cygwin android haiku qnx hurd wasm
  other-system`.split(/\s+/);

const setOf = (names: string): number =>
  names.split(" ").reduce((set, name) => set | (1 << [...PROCESSORS, ...SYSTEMS].indexOf(name)), 0);
const ALL = (1 << (PROCESSORS.length + SYSTEMS.length)) - 1;
const LINUX = (1 << PROCESSORS.length) - 1;

/** Where a name may apply, and where it surely does. */
type Meaning = [words: string, may: number, must: number];
const system = (words: string, set: number): Meaning => [words, set, set];
const processor = (words: string, names: string): Meaning => [words, setOf(names) | (ALL & ~LINUX), setOf(names)];

/** The words of paths, and of macros without their underscores. */
const MEANINGS = new Map(
  [
    system("linux gnu_linux", LINUX | setOf("android")),
    system("glibc", LINUX | setOf("hurd")),
    system("unix posix", ALL & ~setOf("msvc mingw other-system")),
    system("gnuc", ALL & ~setOf("msvc")),
    system("win win32 win64 windows", setOf("msvc mingw")),
    system("msvc msc_ver msc_full_ver", setOf("msvc")),
    system("mingw mingw32 mingw64", setOf("mingw")),
    system("cygwin cygwin32 msys", setOf("cygwin")),
    system("darwin apple mach macos macosx osx cocoa", setOf("darwin")),
    system("bsd", setOf("darwin freebsd netbsd openbsd dragonfly")),
    system("freebsd freebsd_kernel", setOf("freebsd")),
    ...["netbsd", "openbsd", "dragonfly", "android", "haiku", "hurd"].map((name) => system(name, setOf(name))),
    system("sunos sun solaris illumos svr4", setOf("sunos")),
    system("aix", setOf("aix ibmi")),
    system("ibmi pase os400", setOf("ibmi")),
    system("zos os390 mvs", setOf("zos")),
    system("qnx qnxnto", setOf("qnx")),
    system("emscripten wasi wasm", setOf("wasm")),
    system("vms hpux os2 msdos amiga vxworks fuchsia beos plan9 borlandc watcomc", setOf("other-system")),
    processor("x86_64 amd64 x64", "x64"),
    processor("x86", "x64 i386"),
    processor("i386 i686", "i386"),
    processor("aarch64 arm64", "arm64"),
    processor("arm_neon arm_arch", "arm64 arm"),
    processor("arm", "arm"),
    processor("ppc ppc64 powerpc powerpc64", "ppc"),
    processor("riscv riscv64", "riscv"),
    processor("mips mips64", "mips"),
    processor("s390 s390x", "s390"),
    processor("sparc sparc64", "sparc"),
    processor("alpha ia64 m68k hppa loongarch", "other-processor"),
  ].flatMap(([words, may, must]) => words.split(" ").map((word) => [word, { may, must }] as const)),
);

/** Without underscores before them, these are more often ordinary words. */
const UNCLEAR = new Set(["sun", "mach", "alpha"]);
/** `__linux__`, `WIN32`, `Q_OS_WIN` or `MYLIB_PLATFORM_WINDOWS`, alone or compared with a version. */
const PLATFORM_MACRO = /^(?:_*|(?:\w+_)?(?:OS|PLATFORM)_)([A-Za-z]\w*?)_*(?:(>=?|<=?)(\d\w*))?$/;
/** Every GCC in use is at least this, and Clang claims to be 4.2. */
const OLDEST_GCC = 4;

function platformsOfAtom(text: string, isTrue: boolean): number {
  if (text === "0" || text === "1") return (text === "1") === isTrue ? ALL : 0;
  const [, word = "", comparison, version] = PLATFORM_MACRO.exec(text) ?? [];
  const [, prefixed = ""] = /(?:^|_)(?:OS|PLATFORM)_(\w+)$/.exec(word) ?? [];
  const meaning = MEANINGS.get((prefixed || word).toLowerCase());
  if (!meaning || UNCLEAR.has(text.toLowerCase())) return ALL;
  if (word === "GNUC" && comparison && Number(version) + Number(/^(?:>|<=)$/.test(comparison)) <= OLDEST_GCC)
    return comparison.startsWith(">") === isTrue ? meaning.may : ALL & ~meaning.may;
  // Where the macro is missing it counts as 0, and elsewhere its value is unknown.
  if (comparison) return comparison.startsWith(">") === isTrue ? meaning.may : ALL;
  return isTrue ? meaning.may : ALL & ~meaning.must;
}

const MAX_REMEMBERED = 50_000;
const byLiteral = new Map<string, number>();
const byPath = new Map<string, number>();

function platformsOfLiteral(literal: string): number {
  return deduce(literal, true, {
    atom: platformsOfAtom,
    all: (sets) => sets.reduce((a, b) => a & b),
    any: (sets) => sets.reduce((a, b) => a | b),
  });
}

export function platformsUnder(condition: readonly string[]): number {
  if (byLiteral.size > MAX_REMEMBERED) byLiteral.clear();
  return condition.reduce((set, literal) => set & byLiteral.getOrInsertComputed(literal, platformsOfLiteral), ALL);
}

/** `src/win/pipe.c`, `env_posix.cc`, `arch/arm/boot.c`. */
export function platformsAt(path: string): number {
  if (byPath.size > MAX_REMEMBERED) byPath.clear();
  return byPath.getOrInsertComputed(path, platformsNamedIn);
}

function platformsNamedIn(path: string): number {
  const words = path.toLowerCase().split(/[^a-z\d]+/);
  const named = words.reduce((set, word) => set & ((!UNCLEAR.has(word) && MEANINGS.get(word)?.may) || ALL), ALL);
  return named === ALL && /(?:^|\/)arch\/\w+\//.test(path) ? setOf("other-processor") : named || ALL;
}
