// No command makes a reader throw, or multiplies its work. That none is slow is for the benchmark to show.

import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { readCommand } from "../../src/search/command";
import { linesShown } from "../../src/search/lines";
import { lineMatcher } from "../../src/search/matcher";
import { readPowerShell } from "../../src/search/powershell/command";
import { MAX_COMMAND_CHARS, mightTouchFiles, mightTouchFilesInPowerShell } from "../../src/search/prefilter";
import { MAX_READS, MAX_SEARCHES, MAX_WRITES } from "../../src/search/shell/surroundings";

const RUNS = Number(process.env.RAG_RAT_COMMAND_RUNS ?? 600);
const words = (text) => text.split(/ +/);

const SHELLS = [
  {
    name: "bash",
    read: readCommand,
    mightTouch: mightTouchFiles,
    programs: [
      ...words(
        "rg grep ag ack ug cat nl head tail sed awk bat cut tee cp perl echo printf cd find xargs set read make",
      ),
      ...["git grep", "git show", "rtk", "bash -c", "timeout 5", "v=a", "sed -n", "sed -i", "find -exec"],
    ],
    operands: words(
      `a src/*.ts -n -i -e -C -3 +2 -- - {} x '(a+)+$' '2,$p' '1!d' s/a/b/ 'NR>2' $v "$v" \${v%a} $((1+2)) HEAD:a ~ <a >b >>b 2>&1 <<<x`,
    ),
    nestings: ["(_)", "{ _; }", "x=$(_)", "for v in a b; do _; done", "if _; then _; fi", "f() { _; f; }; f"],
    debris: words("( ) $( ${ ` ' \" << \\ \n | do done é \0"),
    multipliers: [
      `${"for v in 1 2 3 4 5 6 7 8 9; do ".repeat(12)} cat $v; ${"done;".repeat(12)}`,
      `v=aaaaaaaa; ${"v=$v$v$v$v; ".repeat(40)} cat $v; echo $v > b`,
      `v=(a b); ${'v=("${v[@]}" "${v[@]}"); '.repeat(40)} cat "\${v[@]}"`,
      "f() { f | f; f; cat a; }; f",
      `cat a ${"| sed -n '1p;3,$p' ".repeat(1000)}`,
      `printf '${"x".repeat(15_000)}%s' ${"a ".repeat(8000)} > b`,
    ],
  },
  {
    name: "PowerShell",
    read: readPowerShell,
    mightTouch: mightTouchFilesInPowerShell,
    programs: words("sls gc gci select Set-Content Out-File tee ni cp cd echo % ? rg & $v= $v 'x' pwsh git npm"),
    operands: words(
      `a src\\*.ts a,b -Path -First -Skip -Last -Index -Recurse -r -c 3 $v $v[1..2] "$v" {$_} (1..2) >b 2>$null -f`,
    ),
    nestings: ["(_)", "(_)[1..2]", "& { _ }", "foreach ($v in 'a','b') { _ }", "if (_) { _ } else { _ }"],
    debris: words("( ) { } @' ' \" ` <# \n | , $( [ é \0"),
    multipliers: [
      `${"foreach ($v in 1,2,3,4,5,6,7,8,9) { ".repeat(12)} gc $v ${"}".repeat(12)}`,
      `$v='aaaaaaaa'; ${'$v="$v$v$v$v"; '.repeat(40)} gc $v; $v > b`,
      `$v='a','b'; ${"$v=$v,$v,$v; ".repeat(40)} gc $v`,
      "$v='$v=''x''; pwsh -c $v'; pwsh -c $v",
      "(".repeat(MAX_COMMAND_CHARS),
    ],
  },
];

describe.each(SHELLS)("$name", ({ read, mightTouch, programs, operands, nestings, debris, multipliers }) => {
  function check(command) {
    const uses = read(command, "/shop", "/home/me");
    const { searches, reads, writes } = uses;
    expect(searches.length <= MAX_SEARCHES && reads.length <= MAX_READS && writes.length <= MAX_WRITES).toBe(true);
    expect(JSON.stringify(uses).length).toBeLessThan(64 * MAX_COMMAND_CHARS);
    for (const each of [...reads, ...writes]) {
      expect(linesShown(each, () => 9).every(([first, last]) => first >= 1 && first <= last)).toBe(true);
    }
    for (const search of searches) lineMatcher(search)?.(`${"a".repeat(40)}!`);
    return searches.length + reads.length + writes.length;
  }

  const call = fc
    .tuple(fc.constantFrom(...programs), fc.array(fc.constantFrom(...operands), { maxLength: 4 }))
    .map((parts) => parts.flat().join(" "));
  const listOf = (part) =>
    fc
      .array(fc.tuple(fc.constantFrom(" | ", " | ", "; ", " && "), part), { minLength: 1, maxLength: 3 })
      .map((parts) => parts.flat().slice(1).join(""));
  const nested = fc
    .tuple(fc.constantFrom(...nestings), listOf(call))
    .map(([form, list]) => form.replaceAll("_", () => list));
  const script = listOf(fc.oneof(call, call, nested));

  test("the prefilter hides nothing", () => {
    const property = fc.property(script, (command) => check(command) === 0 || mightTouch(command));
    return fc.assert(property, { seed: 1, numRuns: RUNS });
  }, 600_000);

  test("broken syntax stays within the limits", () => {
    const property = fc.property(script, fc.nat(), fc.constantFrom(...debris), (command, position, piece) => {
      const at = position % command.length;
      check(command.slice(0, at) + piece + command.slice(at));
    });
    return fc.assert(property, { seed: 1, numRuns: RUNS });
  }, 600_000);

  test("so does a command that would multiply without them", () => {
    for (const command of multipliers) check(command);
  });
});
