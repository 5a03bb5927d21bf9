// The latest commits that changed a symbol.
import { basename, dirname, join } from "node:path";
import { askGit, type GitQuestion } from "../../workspace/git";
import { clip, decodeText } from "../../workspace/text";
import { firstOf, type Listing, orMore, type Section, section } from "./answer";

export interface Commits extends Listing<{ hash: string; date: string; subject: string }> {
  /** They are the whole file's if the symbol's lines are not committed as they stand, or take too long to trace. */
  of: "symbol" | "file";
}

const MAX_COMMITS = 5;
const GIT_TIMEOUT_MS = 2000;

/** `code` is the symbol's lines. Null outside git, or if git gives no answer in time. */
export async function recentCommits(
  root: string,
  path: string,
  code: string | undefined,
  limit: number,
): Promise<Commits | null> {
  // From the file's own folder, a file in a submodule gets that repository's history.
  const git = (...question: GitQuestion): Promise<Uint8Array | undefined> =>
    askGit(dirname(join(root, path)), question, GIT_TIMEOUT_MS);
  const name = basename(path);
  const most = Math.min(limit, MAX_COMMITS);
  const log = async (of: Commits["of"], ...what: string[]): Promise<Commits | undefined> => {
    const output = await git("log", "--no-patch", `-${most}`, "--format=%h %as %s", ...what);
    if (!output) return undefined;
    const commits = [...decodeText(output).matchAll(/^(\w+) (\S+) (.*)/gm)].map(
      ([, hash = "", date = "", subject = ""]) => {
        return { hash, date, subject: clip(subject, 120) };
      },
    );
    return { ...orMore(firstOf(commits, most), commits.length === most), of };
  };
  const committed = code === undefined ? undefined : await git("cat-file", "blob", `HEAD:./${name}`);
  const range = committed && code !== undefined && rangeOf(code, decodeText(committed));
  return (range && (await log("symbol", `-L${range}:${name}`))) || (await log("file", "--", name)) || null;
}

/** `first,last`, if those lines stand exactly once in the text. */
function rangeOf(code: string, text: string): string | undefined {
  const [before = "", ...after] = `\n${text}\n`.split(`\n${code}\n`);
  const first = before.split("\n").length;
  return after.length === 1 ? `${first},${first + code.split("\n").length - 1}` : undefined;
}

export function commitSection(commits: Commits): Section {
  const title = commits.of === "symbol" ? "Latest commits to it" : "Latest commits to its file";
  return section(title, commits, ({ hash, date, subject }) => `${hash} ${date} ${subject}`);
}
