// Shell commands, and the searches in them.

import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { MAX_SUBSTITUTIONS, readCommand } from "../../src/search/command";
import { MAX_COMMAND_CHARS, mightTouchFiles } from "../../src/search/prefilter";
import { MAX_SEARCHES } from "../../src/search/shell/surroundings";

const read = (command) => readCommand(command, "/shop", "/home/me").searches;

function only(command) {
  const searches = read(command);
  expect(searches).toHaveLength(1);
  expect(mightTouchFiles(command)).toBe(true);
  return searches[0];
}

const singleQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Each puts a search of `src` behind something. */
const WRAPPERS = [
  (search) => `${search} src`,
  (search) => `${search} src | head`,
  (search) => `ls\n${search} src`,
  (search) => `# it's a comment\n${search} src`,
  (search) => `(${search} src)`,
  (search) => `{ ${search} src; } 2>&1`,
  (search) => `! ${search} src &`,
  (search) => `make && ${search} src || true`,
  (search) => `if ${search} src; then echo found; fi`,
  (search) => `for n in 1 2; do ${search} src; done`,
  (search) => `while true; do ${search} src; done`,
  (search) => `case $1 in a) ${search} src;; esac`,
  (search) => `wc -l $(${search} src)`,
  (search) => `found="$(${search} src)"`,
  (search) => `diff <(${search} src) old.txt`,
  (search) => `LC_ALL=C ${search} src`,
  (search) => `env -i -u PAGER LC_ALL=C ${search} src`,
  (search) => `/usr/bin/env ${search} src`,
  (search) => `timeout -s KILL 5s ${search} src`,
  (search) => `time ${search} src`,
  (search) => `/usr/bin/time -f %e ${search} src`,
  (search) => `command ${search} src`,
  (search) => `nice -n 5 nohup stdbuf -oL ${search} src`,
  (search) => `sudo -u me ${search} src`,
  (search) => `bash -c ${singleQuoted(`${search} src`)}`,
  (search) => `/bin/zsh -lc ${singleQuoted(`${search} src`)}`,
  (search) => `bash -eo pipefail -c ${singleQuoted(`sh -c ${singleQuoted(`${search} src`)}`)}`,
  (search) => `find src -type f -print0 | sort -z | xargs -0 -n 50 ${search}`,
  (search) => `find src | grep -v test | xargs -I @@ ${search} @@`,
  (search) => `rg --files src | xargs ${search}`,
  (search) => `find src -exec ${search} {} /dev/null \\;`,
  (search) => `cat src | ${search}`,
  (search) => `${search} < src`,
  (search) => `cat > notes <<'END'\nrg hidden\nEND\n${search} src`,
];

describe("no search", () => {
  test.each([
    "bun test | grep timeout",
    "ps aux | grep timer",
    "bun test 2>&1 | rg -n fail -",
    "bun test | (ag fail)",
    "bun test | timeout 5 bash -c 'rg fail'",
    "cat app.log | sort | grep timer",
    "ls | cat | grep cart",
    "find src | grep cart",
    'echo "try grep subscribe"',
    "echo rg loadCart src",
    "# rg loadCart src",
    "rg --files src",
    "rg --files | rg cart",
    "ag -g cart",
    "rg --version",
    "rg",
    "grep loadCart",
    "command -v rg src",
    "git log --grep loadCart",
    "cat > run.sh <<END\nrg loadCart src\nEND",
    "rg loadCart <<END\ntext\nEND",
    'grep loadCart <<< "$text"',
    "grep loadCart <(git diff)",
    "rg loadCart < <(git diff)",
    "bash grep loadCart src",
  ])("%j", (command) => expect(read(command)).toEqual([]));
});

describe("wrappers", () => {
  test.each(WRAPPERS.map((wrap) => wrap("grep -n loadCart")))("%j", (command) => {
    expect(only(command)).toMatchObject({ patterns: ["loadCart"], paths: ["src"], directory: "/shop" });
  });
});

describe("flags and operands", () => {
  test.each([
    "grep -rnC 2 loadCart src",
    "grep -A3 -m 1 --color=always loadCart src",
    "grep --color loadCart src",
    "grep -r -5 loadCart src",
    "/usr/bin/egrep loadCart src",
    "\\fgrep loadCart src",
    "ugrep -J 2 loadCart src",
    "rg --color never loadCart src",
    "rg -eloadCart src",
    "rg src -e loadCart",
    "rg --regexp=loadCart src",
    "rg -r x --sort path -- loadCart src",
    "rg loadCart src 2>/dev/null",
    "ag -G '\\.ts$' --depth 3 loadCart src",
    "git --no-pager -c color.ui=never grep -n loadCart src",
    "git grep loadCart HEAD~2 origin/main src",
    "git grep loadCart release -- src",
    "git grep -e loadCart release -- src",
    "git grep -- loadCart src",
    "rtk grep -rn loadCart src",
    "rtk rg loadCart src",
    "rtk proxy git grep loadCart src",
    "ug -rn loadCart src",
    "ggrep -rn loadCart src",
    "busybox grep -r loadCart src",
    "ack --match loadCart src",
    "ack --python -A loadCart src",
    "ag -C loadCart src",
    "ag -iC 3 loadCart src",
    "ag --context loadCart src",
    "echo start | grep loadCart src",
    "rg load'Cart' \"src\"",
    "rg \\\n  loadCart src",
  ])("%j", (command) => expect(only(command)).toMatchObject({ patterns: ["loadCart"], paths: ["src"] }));

  test.each([
    ["rg loadCart 2>/dev/null", { paths: [] }],
    ["grep -d recurse loadCart", { paths: [] }],
    ["grep --directories=recurse loadCart", { paths: [] }],
    ["rgrep loadCart", { paths: [] }],
    ['d=src; name=Cart; rg "load$name" $d/web', { patterns: ["loadCart"], paths: ["src/web"] }],
    ["(cd src; cat a.ts) | rg x", { paths: ["/shop/src/a.ts"] }],
    ["ag --python x", { globs: ["*.py", "*.pyi"] }],
    ["rg loadCart > out.txt", { paths: [] }],
    ["rg loadCart < /dev/null", { paths: [] }],
    ["echo start | grep -r loadCart", { paths: [] }],
    ["git ls-files | xargs grep loadCart", { paths: [] }],
    ["grep error /var/log/app.log", { paths: ["/var/log/app.log"] }],
    ["rg x src/ ./lib src/*.ts", { paths: ["src/", "./lib", "src/*.ts"] }],
    ['rg x ~/notes "$HOME/a" $PWD/b "$DIR"', { paths: ["/home/me/notes", "/home/me/a", "/shop/b", "$DIR"] }],
    ["cat a.ts b.ts | rg x | grep y", { patterns: ["x"], paths: ["a.ts", "b.ts"] }],
    ["rg -e loadCart -e saveCart", { patterns: ["loadCart", "saveCart"], paths: [] }],
    ["rg -- --force src", { patterns: ["--force"] }],
    ["grep -f words.txt src", { patterns: [], paths: ["src"] }],
    ['rg "$NAME" src', { patterns: ["$NAME"], expanded: ["$NAME"] }],
    ["rg -e cart -e `whoami` src", { expanded: ["`whoami`"] }],
    ["bash -c \"rg '$NAME' src\"", { expanded: ["$NAME"] }],
    ["cat names | xargs -I{} rg 'def {}' src", { expanded: ["def {}"], paths: ["src"] }],
    ["grep x a", { dialect: "basic", casing: "sensitive" }],
    ["grep -iE x a", { dialect: "extended", casing: "insensitive" }],
    ["egrep x a", { dialect: "extended" }],
    ["grep -P x a", { dialect: "perl" }],
    ["fgrep x a", { dialect: "fixed" }],
    ["git grep x", { dialect: "basic" }],
    ["rg -SF x", { dialect: "fixed", casing: "smart" }],
    ["rg -i -s x", { dialect: "perl", casing: "sensitive" }],
    ["ag x", { dialect: "perl", casing: "smart" }],
    ["ag -Q x", { dialect: "fixed" }],
    ["grep -r x --include=*.py --exclude '*.md' --exclude-dir=dist", { globs: ["*.py", "!*.md", "!dist"] }],
    ["rg x -g'*.ts' --glob '!dist' -tpy -T go -t unheard", { globs: ["*.ts", "!dist", "*.py", "*.pyi", "!*.go"] }],
    ["ag x --ignore dist", { globs: ["!dist"] }],
    ["git grep x -- '*.py' ':!docs' ':(exclude)dist'", { paths: [], globs: ["*.py", "!docs", "!dist"] }],
    ["git grep x -- '*.py' docs", { paths: [], globs: [] }],
    ["find a b -name '*.go' ! -name '*_test.go' -exec rg x {} +", { paths: ["a", "b"], globs: ["*.go", "!*_test.go"] }],
    ["find . -name dist -prune -o -name '*.ts' -print | xargs grep x", { paths: ["."], globs: ["*.ts"] }],
    ["find . -type d -name cart | xargs grep -r x", { globs: [] }],
  ])("%j", (command, expected) => expect(only(command)).toMatchObject(expected));

  test.each(["rg '$scope' src", 'rg "total$" src', 'rg "\\$scope" src', "rg load.*Cart src"])(
    "%j expands nothing",
    (command) => expect(only(command).expanded).toBeUndefined(),
  );
});

describe("what a search shows", () => {
  const NOTHING = { prints: "nothing" };
  const FILTERED = { prints: "nothing", isFiltered: true };
  const UNKNOWN = { hasUnknownFilter: true };

  test.each([
    ["rg x", {}],
    ["rg -L x 2>/dev/null | sort | uniq | head -20 | tail -5 | cat | sed -n 1,9p", {}],
    ...["head -1", "head -c 9", "tail -2", "sed -n 7,20p"].map((end) => [`rg x | ${end}`, FILTERED]),
    ["rg -M 9 x", UNKNOWN],
    ["rg --files src | xargs rg x", {}],
    ["rg -o x", { prints: "matches" }],
    ...["-l", "-c", "-q", "--count-matches", "-or y"].map((flags) => [`rg ${flags} x`, NOTHING]),
    ...["> out", "&>/dev/null", "| wc -l", "| cut -d: -f1", "| xargs ls", "| grep -c y"].map((end) => [
      `rg x ${end}`,
      NOTHING,
    ]),
    ["found=$(rg x)", NOTHING],
    ["rg -l x | grep y", NOTHING],
    ...["grep -v test | head", "cut -c1-200", "awk '/y/'", "sed s/a/b/"].map((end) => [`rg x | ${end}`, FILTERED]),
    ["rg -C3 -A 1 x", { context: { before: 3, after: 1 } }],
    ["ag -B x", { context: { before: 2, after: 0 } }],
    ["grep -r -12 x", { context: { before: 12, after: 12 }, readsHidden: true }],
    ["rg -vwm2 x", { isInverted: true, bounds: "word", maxCount: 2 }],
    ["rg -wx x", { bounds: "line" }],
    ["rg -u x", {}],
    ...["rg -uu", "rg -.", "rg --hidden", "ag -u"].map((start) => [`${start} x`, { readsHidden: true }]),
    ["git grep x", { readsHidden: true, isTrackedOnly: true }],
    ["rg --max-depth 2 x", { maxDepth: 2 }],
    ["git grep --max-depth 0 x", { maxDepth: 1, readsHidden: true, isTrackedOnly: true }],
    ["grep x src/*", { maxDepth: 0, readsHidden: true }],
    ["find src -maxdepth 2 -type f -exec rg x {} +", { maxDepth: 2, readsHidden: true }],
    ...["rg -t unheard", "rg --ignore-file list", 'rg -g "$G"', "ag -G y", "ag --unheard"].map((start) => [
      `${start} x`,
      UNKNOWN,
    ]),
    ...["git ls-files | xargs rg x", "rg --files | head | xargs rg x", "sed -n 1,80p a | rg x"].map((command) => [
      command,
      UNKNOWN,
    ]),
    ["find . -mtime -1 | xargs rg x", { ...UNKNOWN, readsHidden: true }],
    ["git grep x HEAD~2", { ...UNKNOWN, readsHidden: true, isTrackedOnly: true }],
  ])("%j", (command, expected) => {
    const { patterns, paths, directory, globs, dialect, casing, ...settings } = only(command);
    expect(settings).toEqual(expected);
  });
});

describe("directory", () => {
  test.each([
    ["cd src && rg x", "/shop/src"],
    ["cd ../other && rg x", "/other"],
    ["cd /tmp; cd -P a/./b/; rg x", "/tmp/a/b"],
    ["cd src; cd /tmp; cd -; rg x", "/shop/src"],
    ["cd; rg x", "/home/me"],
    ["cd ~/code && rg x", "/home/me/code"],
    ["cd src || cd lib; rg x", "/shop/src"],
    ["pushd src; rg x", "/shop/src"],
    ["pushd src; cd a; popd; rg x", "/shop"],
    ["(cd src; rg x)", "/shop/src"],
    ["{ cd src; }; rg x", "/shop/src"],
    ["(cd src); cd a | cat; cd b & echo $(cd c); sh -c 'cd d'; f() { cd e; }; rg x", "/shop"],
    ["git -C src -C cart grep x", "/shop/src/cart"],
    ["env -C src rg x", "/shop/src"],
    ["env -C src true; rg x", "/shop"],
    ["if cd src; then rg x; fi", "/shop/src"],
    ["if test -d src; then cd src; fi; rg x", undefined],
    ['cd "$X" && cd src && rg x', undefined],
    ['cd "$X"; cd /srv; rg x', "/srv"],
    ["cd app-*; rg x", undefined],
  ])("%j", (command, directory) => expect(only(command).directory).toBe(directory));

  test("is unknown under ~ without a home", () => {
    expect(readCommand("cd ~/code; rg x", "/shop").searches).toMatchObject([{ directory: undefined }]);
  });

  test("is kept for each search", () => {
    expect(read("rg loadCart; cd web; rg saveCart src")).toMatchObject([
      { patterns: ["loadCart"], directory: "/shop" },
      { patterns: ["saveCart"], directory: "/shop/web" },
    ]);
  });
});

describe("caps", () => {
  test("searches", () =>
    expect(read(Array.from({ length: 100 }, (_, n) => `rg x${n}`).join(";"))).toHaveLength(MAX_SEARCHES));
  test("length", () => expect(read(`rg x ${"a".repeat(MAX_COMMAND_CHARS)}`)).toEqual([]));
  test("substitutions", () => expect(read(`rg x ${"$(".repeat(MAX_SUBSTITUTIONS + 1)}`)).toEqual([]));
  test("options", () => expect(read(`rg x -${"i".repeat(5000)}`)).toEqual([]));
  test("nesting", () => expect(read(`rg a; ${"env ".repeat(5000)} rg b`)).toMatchObject([{ patterns: ["a"] }]));
});

test.each(["git tag", "npm run storage", "pgrep node", "git log --grep=cart", "ls ag-grid rg/", "cargo test"])(
  "the prefilter passes over %j",
  (command) => expect(mightTouchFiles(command)).toBe(false),
);

describe("properties", () => {
  const QUOTINGS = [
    singleQuoted,
    (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`,
    (text) => text.replace(/[^\w]/gu, "\\$&"),
    (text) => `$'${text.replace(/['\\]/g, "\\$&")}'`,
  ];

  test("any pattern, quoted any way, comes back from behind any wrapper", () => {
    const pattern = fc.string({ minLength: 1, unit: fc.constantFrom(..."aB_9 ö\\'\"`$|&;()[]{}<>*?.#!~=-") });
    const tool = fc.constantFrom("grep -n", "egrep", "ugrep", "rg --color never");
    const wrappers = fc.constantFrom(...WRAPPERS);
    const property = fc.property(pattern, fc.constantFrom(...QUOTINGS), tool, wrappers, (text, quote, name, wrap) => {
      // A lone `;` would end find's -exec.
      fc.pre(text !== ";");
      expect(only(wrap(`${name} -e ${quote(text)}`))).toMatchObject({ patterns: [text], paths: ["src"] });
    });
    return fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test("broken syntax never throws, and the prefilter hides no search", () => {
    const tokens =
      "rg grep git x -e -- cd xargs find -exec {} bash -c cat if do done | && ; ( ) $( ${ ` ' \" < <<E \\ \n";
    const commands = fc.array(fc.constantFrom(...tokens.split(" ")), { maxLength: 30, size: "max" });
    const property = fc.property(commands, (words) => {
      const command = words.join(" ");
      expect(read(command).length).toBeLessThanOrEqual(mightTouchFiles(command) ? MAX_SEARCHES : 0);
    });
    return fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
