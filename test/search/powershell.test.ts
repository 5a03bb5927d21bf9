// PowerShell commands, and what they search, show and change.

import { expect, test } from "bun:test";
import { readPowerShell } from "../../src/search/powershell/command";
import { mightMove, mightTouchFilesInPowerShell } from "../../src/search/prefilter";
import { describeReads } from "./describe";

function usesOf(command) {
  const uses = readPowerShell(command, "/shop", "/home/me");
  const all = Object.values(uses).flat();
  if (all.length > 0) expect(mightTouchFilesInPowerShell(command)).toBe(true);
  if (all.some(({ directory }) => directory !== "/shop")) expect(mightMove(command)).toBe(true);
  return uses;
}

test.each([
  [
    "Select-String -Path src\\*.ts -Pattern 'load\\(Cart'",
    { patterns: ["load\\(Cart"], paths: ["src/*.ts"], casing: "insensitive" },
  ],
  ["sls 'it''s', \"a`\"b$\" a.ts, .\\b.ts", { patterns: ["it's", 'a"b$'], paths: ["a.ts", "./b.ts"], dialect: "perl" }],
  [
    "SELECT-STRING -pat x -LiteralPath a -Simple -CaseSensitive",
    { paths: ["a"], dialect: "fixed", casing: "sensitive" },
  ],
  ["sls x a -Context 1,3 -List -NotMatch", { context: { before: 1, after: 3 }, maxCount: 1, isInverted: true }],
  ["sls x a -Quiet", { prints: "nothing" }],
  ["sls x a | Measure-Object", { prints: "nothing" }],
  ["sls x a | Select-Object -ExpandProperty Path", { prints: "nothing" }],
  ['sls x a | % { "$($_.Path): $($_.Line)" }', { prints: "nothing", isFiltered: true }],
  [
    "Get-ChildItem src -Recurse -Include *.ts,*.js -Exclude *.d.ts |\n sls x",
    { paths: ["src"], globs: ["*.ts", "*.js", "!*.d.ts"] },
  ],
  ["gci -r src\\*.ts | sls x", { paths: ["src/"], globs: ["*.ts"] }],
  ["ls -Filter *.py | sls x", { paths: [], globs: ["*.py"], maxDepth: 1 }],
  ["gci -Recurse | Where-Object { $_.Length -gt 9 } | sls x", { paths: [], hasUnknownFilter: true }],
  ["sls x -Path (gci src -Recurse -File).FullName", { paths: ["src"] }],
  ["Get-Content a | Select-String x", { patterns: ["x"], paths: ["a"] }],
  ["rg -n 'a\\.b' -g '*.ts' src\\cart 2>$null", { patterns: ["a\\.b"], paths: ["src/cart"], globs: ["*.ts"] }],
  ["& 'C:\\Program Files\\RG.exe' --glob=\"*.ts\" x # a comment", { patterns: ["x"], globs: ["*.ts"] }],
  ["Set-Location .\\src; git grep x", { directory: "/shop/src" }],
  ["cd $env:WORK && rg x", { directory: undefined }],
  ["$name = 'Cart'; rg \"load$name\" `\n src", { patterns: ["loadCart"], paths: ["src"] }],
  ['rg "load$other" src', { expanded: ["load$other"] }],
  ['powershell.exe -NoProfile -Command "sls x a"', { patterns: ["x"], paths: ["a"] }],
])("%j searches", (command, expected) => expect(usesOf(command).searches).toMatchObject([expected]));

test("a search's lines come through Select-Object", () => {
  expect(usesOf("sls x a | select Path, Line -First 9 | Format-Table -AutoSize").searches[0].prints).toBeUndefined();
});

test.each([
  ["Get-Content src\\a; gc b, c -Raw; type ~\\d; cat -Path 'e f' -Encoding UTF8", "src/a b c /home/me/d e f"],
  ["gc a -TotalCount 9; gc b -Tail 2; gc c -Head:3", "a:1-9 b:99-100 c:1-3"],
  ["gc a | Select-Object -Skip 6 -First 3", "a:7-9"],
  ["gc a -First 9 | select -Last 2", "a:8-9"],
  ["gc a | select -Index (6..8)", "a:7-9"],
  ['(Get-Content a)[6..8]; (gc b)[-2..-1]; (gc c)[0,4] -join "`n"', "a:7-9 b:99-100 c:1-1,5-5"],
  ["$p='a'; $lines = Get-Content $p\n$lines[6..8]", "a:7-9"],
  ["$c = gc a; for ($i=6; $i -le 8; $i++) { '{0}: {1}' -f $i, $c[$i] }", "a"],
  ['$i=0; gc a | ForEach-Object { $i++; "${i}: $_" } | select -Skip 6 -First 3', "a:7-9"],
  ["foreach ($f in @('a', 'b')) { gc \"src\\$f\" -First 2 }", "src/a:1-2 src/b:1-2"],
  ["if (Test-Path a) { gc a } else { gc b }", "a b"],
  ["Push-Location src; gc a; Pop-Location; gc b", "src/a b"],
  ["gci src -Filter *.ts | Get-Content", "src/*.ts"],
])("%j reads", (command, expected) => expect(describeReads(usesOf(command).reads)).toBe(expected));

test.each([
  ["Set-Content -Path src\\a -Value 'x', 'y'", { path: "src/a", text: "x\ny\n", isWhole: true }],
  ["@'\r\nDate.now($x)\r\n'@ | Set-Content a -Encoding utf8", { path: "a", text: "Date.now($x)\n" }],
  ["Add-Content a x", { path: "a", text: "x\n", isAppend: true }],
  ["'x' | Out-File -FilePath a -Append", { path: "a", text: "x\n", isAppend: true }],
  ["echo x >> a", { path: "a", text: "x\n", isAppend: true }],
  ["(gc a) -replace 'old', 'new' | Set-Content a", { path: "a", text: "new\n", isWhole: true }],
  ["Copy-Item new.ts -Destination src\\a.ts -Force", { path: "src/a.ts", isWhole: true }],
])("%j writes", (command, expected) => expect(usesOf(command)).toMatchObject({ reads: [], writes: [expected] }));

test.each([
  "npm test 2>&1 | Select-String fail",
  "rg --files | sls cart",
  "gci -Name | sls cart",
  "(Get-Content a).Count",
  "gc a | Measure-Object -Line",
  "$text = Get-Content a",
  "gc $unknown",
  "gc a -Stream hidden",
  "gc a > $null",
  "Write-Output 'gc a' <# gc b #>",
  "New-Item -ItemType Directory src",
  "gc a; 'unclosed",
  "gc a )",
])("%j gives nothing", (command) => expect(usesOf(command)).toEqual({ searches: [], reads: [], writes: [] }));

test("paths resolve as on Windows under a drive", () => {
  expect(readPowerShell("cd ..\\web; gc D:\\a\\b.ts", "C:\\code\\shop").reads).toEqual([
    { path: "D:/a/b.ts", directory: "C:\\code\\web" },
  ]);
});
