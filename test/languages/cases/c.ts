import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.c",
    source: `#ifndef CART_H
      #define CART_H
      #define LIMIT 10 /* 🛒 */
      #define TWICE(x) ((x) * 2)
      BEGIN_DECLS
      @interface View : NSObject @property int width; @end
      typedef unsigned long cents_t;
      typedef struct node node;
      struct node { node *next; union { int id; char tag; }; enum { OPEN, SHUT = 2 } state; } __packed;
      typedef struct { int (CALLBACK *on_change)(int); u32 flags __aligned(8); } cart, *cart_ref;
      enum level { LEVELS(EXPAND) LOW DEPRECATED, HIGH };
      extern int declared;
      static const int sizes[] __initconst = { 1, 2 };
      static DEFINE_MUTEX(lock);
      API int prototype(void) NONNULL(1);
      static int total(cart *c);
      int total(cart *c) { int local; }
      asmlinkage __printf(1, 2) long __sched __report(const char __user *text, ...) __acquires(lock) {}
      module_init(total)
      EXPORT(cart *) load(void) {}
      struct node *(first)(void) {}
      SYSCALL_DEFINE1(close, int, fd) {}
      int old(a, b) int a; char *b;
{}
      #if 0
      void dead(void) { it's not code
      #elif WIDE
      void split(long a) {
      #else
      void split(int a) {
      #endif
      }
      #ifdef UNIX
      void unix_only(void) {}
      #else
      void windows_only(void) {}
      #endif
      #endif`,
    expected: [
      "macro LIMIT: LIMIT 10",
      "macro TWICE: TWICE(x)",
      "type cents_t: cents_t",
      "struct node: node",
      "field node.next: next",
      "field node.id: id",
      "field node.tag: tag",
      "field node.state: state",
      "constant OPEN: OPEN",
      "constant SHUT: SHUT = 2",
      "struct cart: cart",
      "type cart_ref: cart_ref",
      "field cart.on_change: on_change(int)",
      "field cart.flags: flags __aligned(8)",
      "enum level: level",
      "constant LOW: LOW",
      "constant HIGH: HIGH",
      "constant sizes: sizes[] __initconst = { 1, 2 }",
      "function total: total(cart *c)",
      "function __report: __report(const char __user *text, ...) __acquires(lock)",
      "function load: load(void)",
      "function first: first(void)",
      "function SYSCALL_DEFINE1: SYSCALL_DEFINE1(close, int, fd)",
      "function old: old(a, b) int a; char *b",
      "function split: split(long a)",
      "function unix_only: unix_only(void)",
      "function windows_only: windows_only(void)",
    ],
  },
  searches: {
    "#define CART_LIMIT": "CART_LIMIT",
    "struct cart_line \\{": "cart_line",
    "static int cart_total\\(": "cart_total",
    "^cart_total\\(": "cart_total",
    "typedef .* cents_t;": "cents_t",
  },
  broken: {
    path: "broken.c",
    source: "void before(void) { x = ; }\nint = 3;\nstruct cart { int n; };\nvoid after(void) {}\n",
    expected: ["before", "cart.n", "after"],
  },
  calls: {
    "static and global names, through headers": {
      "include/shop/tax.h": '#include "round.h"\nint vat(int);\nint in_assembly(void);',
      "include/shop/round.h": "static inline int «round:»round_up(int n) { return n; }",
      "src/tax.c": `#include <shop/tax.h>
        static int «own:»rate(void) {}
        int «vat:»vat(int n) { return «own»rate(); }
        int unlisted(void) {}`,
      "src/main.c": `#include <shop/tax.h>
        #include <stdio.h>
        static int «mine:»rate(void) {}
        int run(int (*round_up)(int)) { round_up(1); }
        int main(void) {
          «vat»vat(«mine»rate());
          «round»round_up(1);
          «?»unlisted();
          «?»puts("vat(1)");
        }`,
      "compat/stdio.h": "static inline int puts(const char *text) {}",
    },
    "the header that each program includes": {
      "include/os/lock.h": "static inline void «kernel:»lock(void) {}\n#include <arch/cpu.h>",
      "tools/include/os/lock.h": "static inline void «tools:»lock(void) {}",
      "arm/include/arch/cpu.h": "static inline void «arm:»halt(void) {}",
      "x86/include/arch/cpu.h": "static inline void halt(void) {}",
      "drivers/disk.c": "#include <os/lock.h>\nvoid probe(void) { «kernel»lock(); «?»halt(); }",
      "tools/top/top.c": "#include <os/lock.h>\nvoid top(void) { «tools»lock(); }",
      "arm/boot.c": "#include <arch/cpu.h>\nvoid boot(void) { «arm»halt(); }",
    },
    "a function that each platform or configuration defines": {
      "os.h": `int os_open(void);
        #ifdef TRACING
        void trace(void);
        #else
        static inline void trace(void) {}
        #endif
        #if HAS_TIMER
        void tick(void);
        #else
        #define tick()
        #endif`,
      "trace.c": '#include "os.h"\nvoid trace(void) {}',
      "unix/open.c": "int «unix:»os_open(void) {}",
      "unix/read.c": '#include "../os.h"\nvoid os_read(void) { «unix»os_open(); }',
      "win/open.c": "int os_open(void) {}",
      "main.c": '#include "os.h"\nint main(void) { «unix»os_open(); «?»trace(); «?»tick(); }',
    },
    "the first platform that compiles the caller": {
      "os.h": `#if defined(_WIN32) && !defined(__CYGWIN__)
        #include "compat.h"
        #elif defined __APPLE__
        static inline void «apple:»nap(void) {}
        #else
        static inline void «nap:»nap(void) {}
        #endif
        long now(void);
        void poll(void);
        #if _MSC_VER >= 1900 || (defined(__sun) && \\
            !defined(__GNUC__))
        int vsnprintf(void);
        #endif`,
      "compat.h": "static inline void «win:»nap(void) {}\n#define «unlink:»unlink _unlink",
      "getopt.h": "static inline int getopt(void) {}",
      "options.c": `#ifdef _WIN32
        #include "getopt.h"
        #else
        #include <getopt.h>
        #endif
        #if __GNUC__ >= 4
        static void «gcc:»fence(void) {}
        #else
        static void fence(void) {}
        #endif
        void parse(void) { «?»getopt(); «gcc»fence(); }`,
      "print.c": "int vsnprintf(void) {}",
      "os/now_linux.c": "long «now:»now(void) {}",
      "os/now_freebsd.c": "long now(void) {}",
      "os/now_win32.c": '#include "../os.h"\nlong «winNow:»now(void) { «win»nap(); «unlink»unlink(); }',
      "os/epoll.c": "void poll(void) {}",
      "os/kqueue.c": "void poll(void) {}",
      "main.c": `#include "os.h"
        void run(void) {
          «nap»nap(); «now»now(); «?»poll(); «?»unlink(); «?»vsnprintf();
        #ifdef MYLIB_OS_WINDOWS
          «win»nap(); «winNow»now();
        #elif !defined(__linux__)
          «apple»nap();
        #elif 0
        #else
          «nap»nap();
        #endif
        }`,
    },
    "the settings that the caller tests": {
      "log.h": `#ifndef LOG_H
        #define LOG_H
        #if defined(LOGGING) && LEVEL > 1
        static inline void «loud:»note(void) {}
        #else
        static inline void «quiet:»note(void) {}
        #endif
        #ifndef PREFIX
        #define PREFIX(text) text
        #endif
        #ifndef HAVE_STRLCPY
        static inline void «own:»strlcpy(void) {}
        #endif
        #endif`,
      "use.c": `#define «prefix:»PREFIX(text) "use" text
        #include "log.h"
        #ifdef SMALL
        static void qsort(void) {}
        #else
        void sort(void) { «?»qsort(); }
        #endif
        void use(void) {
          «?»note(); «prefix»PREFIX(""); «?»strlcpy();
        #if defined LOGGING && LEVEL>1
          «loud»note();
        #endif
        #if !(defined(LOGGING) && LEVEL > 1)
          «quiet»note();
        #endif
        #if !HAVE_STRLCPY
          «own»strlcpy();
        #endif
        }`,
    },
    "macros, and the calls in them": {
      "list.h": `void report(void);
        #define «each:»for_each(item, next) for (; item; item = next(item))
        #define «check:»CHECK(x) do { /* once */ \\
          if (!(x)) «report»report(); \\
          x->«?»next(); log_##next(); \\
        } while (0)
        #define «entry:»ENTRY(name) { #name }`,
      "list.c": `#include "list.h"
        void «report:»report(void) {}
        void «next:»next(void) {}
        struct entry table[] = { «entry»ENTRY(first) };
        void walk(struct item __user *item) {
          «each»for_each(item, step) { «check»CHECK(item); }
          «each»for_each(item, step)
            «next»next();
        #ifdef FAST
          if (item) {
        #else
          if («?»next()) {
        #endif
          }
        }`,
    },
    "fields that hold functions": {
      "device.h": `struct ops { int (*«probe:»probe)(void); };
        typedef struct device { const struct ops *ops; struct ops spare[2]; } device_t;
        struct stat { int size; };
        struct find { int unused; };
        device_t *find(void);
        extern struct ops defaults;`,
      "device.c": '#include "device.h"\nstruct ops defaults;\ndevice_t *«find:»find(void) {}',
      "use.c": `#include "device.h"
        static int probe(void) {}
        void use(struct device *device, void *any) {
          device->ops->«probe»probe();
          (*device->spare[1].«probe»probe)();
          «find»find()->ops->«probe»probe();
          ((struct ops *)any)->«probe»probe();
          defaults.«probe»probe();
          unknown->«?»probe();
          «?»stat("path");
        }`,
    },
  },
};
