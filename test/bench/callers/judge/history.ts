// A repository's latest commits, and what a language's own parser says that each did to signatures and calls.
import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "../../cache";
import { type Call, type Defined, JUDGES, type Syntax } from "./parsers";

export type Site = Call & { path: string; callee: Defined };
export type Edit = {
  path: string;
  /** Null if the commit deletes the file. */
  content: string | null;
  changesSignature: boolean;
  /** In other files: the calls that the commit changed, of the functions whose old calls this edit breaks. */
  sites: Site[];
};

/** Larger ones are sweeps by a tool. */
const MAX_FILES = 40;
const NO_BLOB = /^0+$/;
const NOTHING: Syntax = { functions: [], calls: [] };

export async function readHistory(root: string, count: number) {
  const git = (...args: string[]) => $`git -c core.quotePath=false ${args}`.cwd(root).text();
  const log = await git(
    "log",
    `-${count}`,
    "--reverse",
    "--first-parent",
    "--raw",
    "--no-abbrev",
    "-M",
    "--format=%n@%H %P",
  );
  const commits = log
    .split("\n@")
    .slice(1)
    .map((entry) => {
      const [id, parent] = entry.split(/\s/);
      const raw = [...entry.matchAll(/^:\d+ \d+ (\w+) (\w+) \w+\t([^\t\n]+)(?:\t(.+))?/gm)];
      return { id, parent, files: raw.map(([, was, is, path, to = path]) => ({ was, is, path, to })) };
    })
    .filter(({ parent }) => parent);
  const listed = [...(await git("ls-tree", "-r", commits[0].parent)).matchAll(/blob (\w+)\t(.+)/g)];
  const share = ({ files }) => listed.filter(([, , path]) => files.test(path)).length;
  const [[language, judge]] = Object.entries(JUDGES).sort(([, a], [, b]) => share(b) - share(a));
  const tree = new Map(listed.filter(([, , path]) => judge.files.test(path)).map(([, blob, path]) => [path, blob]));
  for (const commit of commits) commit.files = commit.files.filter(({ path }) => judge.files.test(path));

  const later = commits.flatMap(({ files }) => files.map(({ is, to }): [string, string] => [to, is]));
  const blobs = new Map(
    [...tree, ...later].filter(([, blob]) => !NO_BLOB.test(blob)).map(([path, blob]) => [blob, path]),
  );
  const texts = await textsOf(root, [...blobs.keys()]);
  await using folder = await scratchFolder();
  const paths = [...blobs].map(([blob, path]) => join(folder.path, blob + extname(path)));
  for (const [at, text] of [...texts.values()].entries()) writeFileSync(paths[at], text);
  const parsed = await judge.read(paths);
  const syntaxes = new Map([...blobs.keys()].map((blob, at) => [blob, parsed[at]]));
  const syntaxOf = (blob: string) => (NO_BLOB.test(blob) ? NOTHING : syntaxes.get(blob));

  const replays = commits.map(({ id, parent, files }) => {
    const isUsable = files.length <= MAX_FILES && files.every(({ was, is }) => syntaxOf(was) && syntaxOf(is));
    const versions = (isUsable ? files : [])
      .filter(({ was, is }) => !NO_BLOB.test(was) && was !== is)
      .map(({ path, was, is }) => ({ path, content: texts.get(is) ?? null, was: syntaxOf(was), is: syntaxOf(is) }));
    const defined = () => [...tree.values()].flatMap((blob) => syntaxOf(blob)?.functions ?? []);
    const edits = editsOf(versions, defined, judge.checksTypes);
    for (const { path } of files) tree.delete(path);
    for (const { to, is } of files) tree.set(to, is);
    return { id, parent, edits };
  });
  return { language, commits: replays };
}

async function textsOf(root: string, blobs: string[]) {
  const { stdout } = await $`git cat-file --batch < ${new Blob([blobs.join("\n")])}`.cwd(root).quiet();
  let end = -1;
  return new Map(
    blobs.map((blob) => {
      const start = stdout.indexOf("\n", end + 1) + 1;
      end = start + Number(stdout.toString("utf8", end + 1, start).split(" ")[2]);
      return [blob, stdout.toString("utf8", start, end)];
    }),
  );
}

type Versions = { path: string; content: string | null; was: Syntax; is: Syntax };

function editsOf(versions: Versions[], defined: () => Defined[], checksTypes: boolean): Edit[] {
  const heirsOf = (old: Defined, { functions }: Syntax) =>
    functions.filter(({ name, owner }) => name === old.name && owner === old.owner);
  const brokenIn = ({ was, is }: Versions) =>
    was.functions.filter((old) => heirsOf(old, is).every((heir) => breaks(old, heir, checksTypes)));
  const broken = new Set(versions.flatMap(brokenIn));
  // A parser cannot tell namesakes apart, so a name counts only if the commit breaks all that bear it.
  const spared = new Set(broken.size > 0 ? defined().flatMap((each) => (broken.has(each) ? [] : each.calledAs)) : []);
  const changedCalls = versions.flatMap(({ path, was, is }) => {
    const kept = new Set(is.calls.map(({ text }) => text));
    // A file's call of a name that it defines is not one of a namesake elsewhere.
    const own = new Set(was.functions.map(({ calledAs }) => calledAs));
    return was.calls.filter(({ text, name }) => !kept.has(text) && !own.has(name)).map((call) => ({ ...call, path }));
  });
  return versions.map((file) => ({
    path: file.path,
    content: file.content,
    changesSignature: file.was.functions.some(
      (old) => !heirsOf(old, file.is).some((heir) => Bun.deepEquals(old, heir)),
    ),
    sites: brokenIn(file)
      .filter(({ calledAs }) => !spared.has(calledAs))
      .flatMap((callee) =>
        changedCalls
          .filter(({ name, path }) => name === callee.calledAs && path !== file.path)
          .map((call) => ({ ...call, callee })),
      ),
  }));
}

/** More than a new optional parameter, a new default, or a parameter's new name in its old place. */
function breaks(was: Defined, is: Defined, checksTypes: boolean) {
  const retyped = (a: string, b: string) => checksTypes && a !== "" && b !== "" && a !== b;
  const [old, now] = [was.parameters, is.parameters];
  const heirs = old.map(
    ({ name, isUnordered }, at) =>
      now.find((each) => name !== "" && each.name === name) ?? (isUnordered ? undefined : now[at]),
  );
  return (
    now.some((each) => !each.isOptional && !heirs.includes(each)) ||
    new Set(heirs.filter(Boolean)).size < old.length ||
    old.some(({ type, isOptional, isUnordered }, at) => {
      const heir = heirs[at];
      return retyped(type, heir.type) || (isOptional && !heir.isOptional) || (!isUnordered && heir !== now[at]);
    }) ||
    retyped(was.result, is.result)
  );
}
