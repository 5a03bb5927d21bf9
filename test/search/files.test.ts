// Shell commands, and the files that they show and change.

import { afterAll, describe, expect, test } from "bun:test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { readCommand } from "../../src/search/command";
import { linesShown } from "../../src/search/lines";
import { mightTouchFiles } from "../../src/search/prefilter";
import { fromGitBash } from "../../src/search/shell/location";
import { MAX_READS } from "../../src/search/shell/surroundings";
import { describeReads } from "./describe";

function usesOf(command) {
  const uses = readCommand(command, "/shop", "/home/me", "/shop");
  if (Object.values(uses).flat().length > 0) expect(mightTouchFiles(command)).toBe(true);
  return uses;
}

describe("reads", () => {
  test.each([
    ["cat a b", "a b"],
    ["cat src/l*.ts src/{a,b}.ts ~/c", "src/l*.ts src/{a,b}.ts /home/me/c"],
    ["cd src && sed -n '1,2p;7,9p' a", "src/a:1-2,7-9"],
    ["sed -n -e 3p -e '90,$p' a", "a:3-3,90-100"],
    ["sed -ne '5,+2 p' a", "a:5-7"],
    ["sed -n '$p' a", "a:100-100"],
    ["sed -n '4,6{=;p};6q' a", "a:4-6"],
    ["sed 9q a; sed '9q;d' b; sed 1,90d c", "a:1-9 b:9-9 c:91-100"],
    ["sed -n '4,6!d;p' a", "a:4-6"],
    ['sed -n "${a}p" a', "a"],
    ["sed -n '/start/,/end/p' a | head -5", "a"],
    ["sed -n '40,/end/p' a", "a:40-100"],
    ["sed 's/\\t/  /g' a | gsed -n 3,4p", "a:3-4"],
    ['sed -n "$FROM,${TO}p" a', "a"],
    ["nl -ba a | sed -n 8,10p", "a:8-10"],
    ["grep -n '' a | sed -n 8,10p", "a:8-10"],
    ["cat -n a | tail -n +8 | head -3 | cut -c1-200", "a:8-10"],
    ["awk 'NR>=7 && NR<=9' a", "a:7-9"],
    ["awk 'NR==7,NR==9 {print NR\": \"$0}' a", "a:7-9"],
    ["awk '(NR>1 && NR<4) || (7<=NR && NR<=9) { printf \"%d;{\\n\", NR }' a", "a:2-3,7-9"],
    ["awk '{ if (NR >= 7 && NR <= 9) print }' a", "a:7-9"],
    ["awk -v s=7 -v e=9 'FNR>=s && FNR<=e' a b", "a:7-9 b:7-9"],
    ["awk 'NR>9 {exit} NR>=7' a", "a:7-9"],
    ["awk 'NR>=7 {print} NR==9 {exit}' a", "a:7-9"],
    ["awk '/start/,/end/' a", "a"],
    ["perl -ne 'print if 7..9' a", "a:7-9"],
    ["head a; head -2 b c; head -n -95 d; head -c 50 e", "a:1-10 b:1-2 c:1-2 d:1-5 e"],
    ["tail a; tail -n+99 b; tail -3 c; tail +99 d", "a:91-100 b:99-100 c:98-100 d:99-100"],
    ["head -n 9 a | tail -n 2", "a:8-9"],
    ["cat a b | head -5", "a:1-5 b:1-5"],
    ["cat a b | tail -50 | head -5", "a b"],
    ["bat -r 7:9 --line-range=95: a; less +5 b; more c", "a:7-9,95-100 b c"],
    ["head -3 < a; < b cat; { head -2; } < c", "a:1-3 b c:1-2"],
    ["(cd src; cat a) 2>/dev/null; echo ---; cat b >&2", "src/a b"],
    ["bash -lc 'cat a | head -1'; sh -c 'cat \"$1\"' _ b", "a:1-1 b"],
    ["LC_ALL=C timeout 5 cat a || true", "a"],
    ["if test -f a; then cat a; else cat b; fi", "a b"],
    ['f=src/a.ts; cat "$f" ${f%.ts}.js', "src/a.ts src/a.js"],
    ['export d=src; all="a b"; two=($d/c "d e"); cat $all "${two[@]}"', "a b src/c d e"],
    ['n=7; sed -n "$n,$((n + 2))p" a', "a:7-9"],
    ['for f in a src/*.ts; do echo "== $f"; head -2 "$f"; done', "a:1-2 src/*.ts:1-2"],
    ['for r in 1,2 7,9; do sed -n "${r}p" a; done', "a:1-2 a:7-9"],
    ['for s in a:1,2 b:7,9; do sed -n "${s#*:}p" "${s%%:*}"; done', "a:1-2 b:7-9"],
    ['for s in "a 1 2"; do set -- $s; sed -n "$2,$3p" $1; done', "a:1-2"],
    ['show() { nl -ba "$1" | sed -n "$2p"; }; show a 1,2; show b 7,9', "a:1-2 b:7-9"],
    ["git show HEAD:src/a | sed -n 7,9p", "src/a:7-9"],
    ["find src -name '*.ts' -exec head -2 {} +", "src/**/*.ts:1-2"],
    ["echo a b | xargs cat", "a b"],
    ["cat a | tee b", "a"],
    ["f=$(find src -name a.ts -not -path '*/node_modules/*'); sed -n 1,2p $f", "src/**/a.ts:1-2"],
    ["for f in $(ls src/*.ts); do head -2 $f; done", "src/*.ts:1-2"],
    ["find src -name '*.ts' | while IFS= read -r f; do head -2 \"$f\"; done", "src/**/*.ts:1-2"],
    ['cd src; cd "$(git rev-parse --show-toplevel)" && cat a', "a"],
    ["git blame -L 7,9 a; git blame -L7,+2 -- b; git blame c | head -3", "a:7-9 b:7-8 c:1-3"],
    ["tr -d '\\r' < a | sed -n 7,9p | fold -w 99", "a:7-9"],
    ["grep -v '^#' a; sed -n 7,9p b | grep -v x; grep -n . c", "a b:7-9 c"],
    ["bash <<'END'\nhead -2 a\nEND\neval 'cat b'", "a:1-2 b"],
    [`uv run python -c "print(open('a.py').read())" | head -3`, "a.py"],
    ["python3.12 <<END\n# Don't guess.\nprint(Path('a.py').read_text().splitlines()[6:9])\nEND", "a.py:7-9"],
    ["python - <<END\nfor n, l in enumerate(open('a.py'), 1):\n  if 7 <= n <= 9: print(l)\nEND", "a.py:7-9"],
    [`node -e 'console.log(fs.readFileSync("a.ts", "utf8").split("\\n").slice(6, 9))'`, "a.ts:7-9"],
    ["rg x src; rtk read a", "a"],
  ])("%j", (command, expected) => expect(describeReads(usesOf(command).reads)).toBe(expected));

  test.each([
    "cat a | wc -l",
    "cat a > b",
    "cat a &>/dev/null",
    "for f in a b; do cat $f; done > c",
    "x=$(cat a)",
    "diff <(cat a) b",
    "cat a | grep x",
    "cat a | python3",
    "cat a | cut -d, -f1",
    "wc a; ls a; git add a; echo cat a",
    "sed -n '$=' a; awk 'END { print NR }' a",
    "sed -i s/x/y/ a",
    'cat "$UNKNOWN" $(ls)',
    "(f=a); cat $f",
    "f=a; read f; cat $f",
    "f=a; if true; then f=b; fi; cat $f",
    "rg -l x src | xargs cat",
    "git show v1:a",
    "cat $(find src -maxdepth 1)",
    "git blame v1 -- a; grep -vc x a; cat a | tr -cd x",
    "cd /other; cat $(git rev-parse --show-toplevel)/a",
    `python -c "import ast; ast.parse(open('a.py').read()); print('ok')"`,
    `python tool.py <<< "print(open('a.py').read())"`,
    "cat <<END\ncat a\nEND",
  ])("%j shows no file", (command) => expect(usesOf(command).reads).toEqual([]));

  test("are capped", () => {
    expect(usesOf(Array.from({ length: 99 }, (_, n) => `cat f${n}`).join(";")).reads).toHaveLength(MAX_READS);
  });

  test("need a file's length only to count from its end", () => {
    const [read] = usesOf("tail -n +5 a | sed -n '2,$p' | head -3").reads;
    expect(linesShown(read, () => expect.unreachable())).toEqual([[6, 8]]);
  });
});

describe("the lines of a read", () => {
  const folder = mkdtempSync(join(tmpdir(), "rag-rat-lines-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => `${first + at}\n`).join("");

  test.skipIf(process.platform !== "linux")(
    "are those that the real programs print",
    () => {
      writeFileSync(join(folder, "a"), numbers(1, 30));
      const FORMS = [
        ...["head -N", "head -n -N", "tail -n N", "tail -n +N", "cat", "sed Nq", "sed N,Md", "sed 'Nq;d'"],
        ...[
          "sed -n N,Mp",
          "sed -n 'N,$p'",
          "sed -n N,+Mp",
          "sed -n 'N,Mp;Mq'",
          "sed -n '$p'",
          "sed 'N,M!d'",
          "sed -n 'NQ;M,$p'",
          "sed -n 'N,Md;p'",
        ],
        ...["awk 'NR>N && NR<=M'", "awk 'NR<N || NR==M'", "awk 'NR==N,NR==M'", "awk 'NR>M {exit} NR>=N'"],
      ];
      const number = fc.integer({ min: 1, max: 35 });
      const stage = fc
        .tuple(fc.constantFrom(...FORMS), number, number)
        .map(([form, n, m]) => form.replace(/N(?!R)/g, n).replaceAll("M", m));
      const property = fc.property(fc.array(stage, { minLength: 1, maxLength: 3 }), ([first, ...rest]) => {
        const command = [`${first} a`, ...rest].join(" | ");
        const ranges = usesOf(command).reads.flatMap((read) => linesShown(read, () => 30));
        const ours = ranges.map(([from, to]) => numbers(from, Math.min(to, 30))).join("");
        expect(ours).toBe(Bun.spawnSync(["sh", "-c", command], { cwd: folder }).stdout.toString());
      });
      return fc.assert(property, { seed: 1, numRuns: Number(process.env.RAG_RAT_PIPELINE_RUNS ?? 120) });
    },
    600_000,
  );
});

describe("writes", () => {
  const regex = (pattern, more) => ({ patterns: [pattern], paths: ["a"], dialect: "basic", ...more });

  test.each([
    ["cat > a <<'END'\nDate.now($x)\nEND", [{ path: "a", text: "Date.now($x)\n", isWhole: true }]],
    ["v=now; cat <<-END >> a\n\tDate.$v()\n\tEND", [{ path: "a", text: "Date.now()\n", isAppend: true }]],
    ["cd src; echo -e 'x\\ny' >| a", [{ path: "a", directory: "/shop/src", text: "x\ny\n" }]],
    [
      "printf '%s;\\n' x y | sudo tee -a a b >/dev/null",
      [{ path: "a", text: "x;\ny;\n", isAppend: true }, { path: "b" }],
    ],
    ["{ echo x; make; echo y; } > a 2>b", [{ path: "a", text: "x\ny\n" }, { path: "b" }]],
    [`python -c "open('a.py', 'w').write(open('b.py').read())"`, [{ path: "a.py", quotes: ["w", "b.py"] }]],
    [`python -c "open('a.py', 'a').write('x')"`, [{ path: "a.py", isAppend: true }]],
    [`python -c "p = Path('src/a.py'); p.write_text('x')"`, [{ path: "src/a.py", text: "x", isWhole: true }]],
    [
      "node <<'END'\nconst f = 'a.ts';\nwriteFileSync(f, readFileSync(f, 'utf8').replace(`x\ny`, 'z\\n'));\nEND",
      [{ path: "a.ts", quotes: ["x\ny", "z\n"] }],
    ],
    [
      "patch -p0 <<END\n--- a\tdate\n+++ a\n@@ -1 +1 @@\n-x\n+y\n--- b\n+++ /dev/null\nEND",
      [{ patch: "*** Update File: /shop/a\n@@\n-x\n+y" }, { patch: "*** Delete File: /shop/b" }],
    ],
    ["tee a <<< x", [{ path: "a", text: "x\n", isWhole: true }]],
    ["sed -i 's/old(/new(/g' a", [{ path: "a", text: "new(", pattern: regex("old(") }]],
    [
      "sed -i '' -E 's|a\\|b|x\\ny|I' a",
      [{ text: "x\ny", pattern: regex("a[|]b", { dialect: "extended", casing: "insensitive" }) }],
    ],
    [
      "sed -i.bak -e 7,9d -e '/old/a new' a",
      [{ lines: [{ ranges: [[7, 9]] }] }, { text: "new", pattern: regex("old") }],
    ],
    ["sed --in-place '7,9{s/x/y/}' a", [{ lines: [{ ranges: [[7, 9]] }], pattern: regex("x") }]],
    ["sed -i '$a\\\nlast' a", [{ text: "last", isAppend: true }]],
    ["perl -pi.bak -e 's/\\bold\\b/new/g' a", [{ text: "new", pattern: regex("\\bold\\b", { dialect: "perl" }) }]],
    ["find src -name '*.ts' | xargs sed -i s/x/y/", [{ path: "src/**/*.ts", text: "y" }]],
    ["rg -l old src | xargs sed -i s/old/new/", [{ path: "src/**/*", text: "new", pattern: { patterns: ["old"] } }]],
    [
      "cp new.ts a.ts; mv b.ts src; git mv c d/",
      [{ path: "a.ts", isWhole: true }, { path: "src/b.ts" }, { path: "d/c" }],
    ],
  ])("%j", (command, expected) => expect(usesOf(command).writes).toMatchObject(expected));

  test.each([
    ["sed -i '/start/,/end/d' a", {}],
    ["sed -i -f script a", {}],
    ['sed -i "s/$OLD/new/" a', { text: "new" }],
    ["sed -i 'N;s/x\\ny/new/' a", { text: "new" }],
    ["perl -0pi -e 's/x\\s+y/new/' a", { text: "new" }],
    ["perl -i -ne 'print unless /x/' a", {}],
    ["gawk -i inplace 'NR>1' a", {}],
  ])("%j may change any line", (command, known) => {
    expect(usesOf(command).writes).toEqual([{ path: "a", directory: "/shop", ...known }]);
  });

  test.each([
    "make >/dev/null 2>&1",
    "echo 'a > b' >&2",
    'echo x > "$OUT"',
    "sed s/x/y/ a",
    "perl -e 'print 1' a",
    "tee",
    "git apply --check <<END\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-x\n+y\nEND",
  ])("%j changes no file", (command) => expect(usesOf(command).writes).toEqual([]));
});

test.each([
  "pytest -x 2>&1 | tail -20",
  "make >/dev/null",
  "make > /dev/null 2>&1 && echo done >&2",
  "git status",
  "git branch | tr -d ' '",
  "git diff | head -n 50; git log | cat",
  "bun test 2>&1 | grep -E 'fail|error' | cut -c1-200",
  "ps aux | grep -v grep | awk '{print $2}'",
  "docker logs --tail 5 web",
  "git commit -m 'Add more tests, less noise'",
  "git commit -m \"$(cat <<'END'\nRename a -> b\nEND\n)\"",
  "node -e 'items.map((x) => x)'",
])("the prefilter passes over %j", (command) => expect(mightTouchFiles(command)).toBe(false));

test("on Windows, Git Bash's /c is a drive", () => {
  expect(["/c/a/b", "/d", "/code/a", "c/a"].map(fromGitBash)).toEqual(["C:\\a\\b", "D:\\", "/code/a", "c/a"]);
  expect(readCommand("cd /d/shop/src && cat a /c/b", "C:\\shop").reads).toEqual([
    { path: "a", directory: "D:\\shop\\src" },
    { path: "C:\\b", directory: "D:\\shop\\src" },
  ]);
  expect(usesOf("cat /c/b").reads).toMatchObject([{ path: "/c/b" }]);
});
