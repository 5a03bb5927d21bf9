// Replays a repository's latest commits, each file's change as one edit of the commit's parent, and holds what the hook
// says against the calls that the commit went on to change. `VERBOSE=1` prints each miss and each false alarm.
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { $ } from "bun";
import { cachedVerdicts, scratchFolder } from "../cache";
import { executable, indexIn } from "../product";
import { report, reportShare } from "../report";
import { hookOn, runOnce } from "../timing";
import { type Edit, readHistory, type Site } from "./judge/history";

const COMMITS = Number(process.env.COMMITS ?? 800);
/** Of the commits that changed no call of a changed function, one in so many is replayed. */
const SAMPLE = Number(process.env.SAMPLE ?? 25);
const HEADING = "Callers that this change affects:\n";

export async function run(gitDirectories: string[]) {
  if (gitDirectories.length === 0) console.log("  Skipped: name the git directory of a repository with its history.");
  for (const directory of gitDirectories) {
    await using copy = await scratchFolder(tmpdir());
    await $`git clone -q --shared --no-checkout ${resolve(directory)} ${copy.path}`;
    await measure(copy.path);
  }
}

async function measure(root: string) {
  const head = (await $`git rev-parse --short=9 HEAD`.cwd(root).text()).trim();
  const { language, commits } = await cachedVerdicts(
    head,
    join(import.meta.dir, "judge"),
    () => readHistory(root, COMMITS),
    COMMITS,
  );
  console.log(`  ${language}, ${commits.length} commits up to ${head}`);
  writeFileSync(join(root, "rag-rat.toml"), "");
  const verdicts = new Map<string, "named" | "counted" | "missed">();
  const quiet = { all: 0, alarmed: 0 };
  for (const [at, { id, parent, edits }] of commits.entries()) {
    const wanted = edits.filter(({ sites, changesSignature }) => sites.length > 0 || !changesSignature);
    if (wanted.length === 0 || (at % SAMPLE > 0 && wanted.every(({ sites }) => sites.length === 0))) continue;
    await $`git checkout -q -f ${parent}`.cwd(root);
    await indexIn(root);
    for (const edit of wanted) {
      const lines = linesAt(root, edit);
      if (!edit.changesSignature) quiet.all++;
      if (!edit.changesSignature && lines.length > 0) {
        quiet.alarmed++;
        if (process.env.VERBOSE) console.log(`alarm ${id.slice(0, 9)} ${edit.path} ${lines.join("\n")}`);
      }
      for (const site of edit.sites) {
        const key = `${id.slice(0, 9)} ${site.name} ${site.path}:${site.lines[0]}`;
        if ((verdicts.get(key) ?? "missed") === "missed") verdicts.set(key, await verdictOn(root, edit, site, lines));
        if (process.env.VERBOSE && verdicts.get(key) === "missed") console.log(`missed ${key} of ${edit.path}`);
      }
    }
  }
  const sites = (verdict: string) => [...verdicts].filter(([, each]) => each === verdict).map(([key]) => key);
  reportShare("changed calls named or counted", verdicts.size - sites("missed").length, verdicts.size, 90);
  reportShare("  named", sites("named").length, verdicts.size);
  const note = `${quiet.alarmed} of ${quiet.all}`;
  report("other edits that get the heading", (100 * quiet.alarmed) / quiet.all, { unit: "%", atMost: 5, note });
}

/** The digest's lines under the heading. */
function linesAt(root: string, { path, content }: Edit): string[] {
  const call =
    content === null
      ? {
          tool_name: "apply_patch",
          tool_input: { command: `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch` },
        }
      : { tool_name: "Write", tool_input: { file_path: join(root, path), content } };
  const { output } = runOnce(hookOn(root, call, ""));
  const digest = output && JSON.parse(output).hookSpecificOutput.additionalContext;
  return (
    digest
      .split(HEADING)[1]
      ?.match(/^(?:- .*\n?)+/)?.[0]
      .trimEnd()
      .split("\n") ?? []
  );
}

/** A call is counted only if its function's line is cut short, and the call is among those that the total stands for. */
async function verdictOn(root: string, edit: Edit, { callee, path, lines: [first, last] }: Site, lines: string[]) {
  const own = lines.filter((line) => line.split(" ")[1].split(".").at(-1) === callee.name);
  const isSite = (line: number) => line >= first && line <= last;
  const named = own.flatMap((line) => [...line.matchAll(new RegExp(` ${RegExp.escape(path)}:([\\d,]+)`, "g"))]);
  if (named.some(([, numbers]) => numbers.split(",").map(Number).some(isSite))) return "named";
  const cut = own.find((line) => /…|\d and \d+ more/.test(line));
  if (!cut) return "missed";
  const known = await callersOf(root, `${edit.path}::${cut.split(" ")[1]}`, edit);
  const counted = [known.callers, known.base_callers, cut.includes("by name only") && known.possible_callers];
  const places = counted.flatMap((listing) => listing?.items ?? []);
  return places.some((place) => place.path === path && place.lines.some(isSite)) ? "counted" : "missed";
}

const answers = new WeakMap<
  Edit,
  Map<string, Promise<Record<string, { items: { path: string; lines: number[] }[] }>>>
>();

function callersOf(root: string, ref: string, edit: Edit) {
  const ask = () => $`${executable} callers ${ref} --limit 10000 --json`.cwd(root).nothrow().json();
  return answers.getOrInsertComputed(edit, () => new Map()).getOrInsertComputed(ref, ask);
}
