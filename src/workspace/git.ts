// The one way to ask git a read-only question. The hook never does.
// Git is always told which repository is meant. Left to itself it would take any committed folder that is laid out like
// a git directory for one, and run the programs that the config in there names.
import { dirname, join } from "node:path";
import { type Checkout, checkoutAround } from "./checkout";
import { statOf } from "./files";
import { findProgram, type Program } from "./programs";

const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--no-color"];
/** Comparing a submodule's files starts another git, which finds its repository by itself. */
const NO_SUBMODULES = "--ignore-submodules=all";

/** The commands that may be used, each with the options that it is always given. */
const QUESTIONS = {
  "cat-file": [],
  "check-ignore": [],
  config: [],
  // It never refreshes git's index, so against the working tree `--name-only` also lists files that were only touched.
  diff: [...NO_DIFF_PROGRAMS, NO_SUBMODULES],
  grep: ["--no-textconv", "--no-color", "--no-recurse-submodules"],
  log: [...NO_DIFF_PROGRAMS, "--no-show-signature"],
  "ls-files": [],
  "ls-tree": [],
  "merge-base": [],
  "rev-list": [],
  "rev-parse": [],
  status: [NO_SUBMODULES],
} satisfies Record<string, string[]>;

/** Paths among the arguments are literal, and relative to the directory that the question is asked in. */
export type GitQuestion = [command: keyof typeof QUESTIONS, ...args: string[]];

/** The user's own settings must not have a question write, start a program or fetch either. */
const SETTINGS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "diff.autoRefreshIndex=false"];
const NOTHING = "RAG_RAT_NOTHING";
const VARIABLES = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", GIT_TERMINAL_PROMPT: "0", [NOTHING]: "" };

/** Git's output, or undefined if git is missing, refuses or fails. */
export function runGit(directory: string, question: GitQuestion, input?: string): string | undefined {
  try {
    const call = invocation(directory, question);
    const stdin = input === undefined ? "ignore" : Buffer.from(input);
    const result = call && Bun.spawnSync({ ...call, stdin, stderr: "ignore" });
    return result?.success ? result.stdout.toString() : undefined;
  } catch {
    return undefined;
  }
}

/** For questions that can take long, which must not hold up a server. Undefined also when time runs out. */
export async function askGit(
  directory: string,
  question: GitQuestion,
  timeout: number,
  input?: string,
): Promise<Uint8Array | undefined> {
  try {
    const call = invocation(directory, question);
    if (!call) return undefined;
    const stdin = input === undefined ? "ignore" : Buffer.from(input);
    const git = Bun.spawn({ ...call, stdin, stderr: "ignore", timeout });
    const [output, status] = await Promise.all([new Response(git.stdout).bytes(), git.exited]);
    return status === 0 ? output : undefined;
  } catch {
    return undefined;
  }
}

export function isIgnoredByGit(directory: string, path: string): boolean {
  return runGit(directory, ["check-ignore", "--quiet", "--no-index", "--", path]) !== undefined;
}

/** Why git cannot be asked about a checkout, with the remedy. */
export function gitProblem(checkout: Checkout): string | undefined {
  const git = gitFor(checkout.top);
  const effect = "History is missing, and so are tracked files that .gitignore matches.";
  if (!git) return `There is no git on PATH outside the checkout. ${effect} Install git, or add its folder to PATH.`;
  if (!isRefused(git, checkout)) return undefined;
  const remedy = `git config --global --add safe.directory ${Bun.$.escape(checkout.top)}`;
  return `Git refuses ${checkout.top}, since another user owns it. ${effect} If you trust them, run \`${remedy}\`.`;
}

function invocation(
  directory: string,
  [command, ...args]: GitQuestion,
): { cmd: string[]; env: NodeJS.ProcessEnv } | undefined {
  const checkout = checkoutAround(directory);
  const git = gitFor(checkout?.top ?? directory);
  if (!git || (checkout && isRefused(git, checkout))) return undefined;
  const filters = command === "status" || command === "diff" ? withoutFilters(directory) : [];
  if (!filters) return undefined;
  const options = [
    ...["-C", directory, "--no-optional-locks", "--no-pager", ...SETTINGS.flatMap((setting) => ["-c", setting])],
    ...(checkout ? [`--git-dir=${checkout.gitDirectory}`, `--work-tree=${checkout.top}`] : ["--git-dir=/dev/null"]),
    // The one command that takes no patterns refuses to be told so.
    ...(command === "check-ignore" ? [] : ["--literal-pathspecs"]),
  ];
  return { cmd: [git.path, ...options, ...filters, command, ...QUESTIONS[command], ...args], env: git.env };
}

/** Comparing the working tree runs the filters that its attributes choose. Undefined if one cannot be switched off. */
function withoutFilters(directory: string): string[] | undefined {
  const keys = runGit(directory, ["config", "-z", "--name-only", "--list"])?.split("\0");
  const filters = keys?.filter((key) => key.startsWith("filter."));
  // A name that is not UTF-8 cannot be given back to git.
  if (!filters || filters.some((key) => key.includes("\ufffd"))) return undefined;
  return filters.map((key) => `--config-env=${key}=${NOTHING}`);
}

const programs = new Map<string, Program | undefined>();

function gitFor(top: string): Program | undefined {
  return programs.getOrInsertComputed(top, () => {
    const git = findProgram("git", top);
    // A git hook passes GIT_DIR and its kin down, and they would point git at another checkout.
    const kept = Object.entries(git?.env ?? {}).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_)/.test(name));
    return git && { path: git.path, env: { ...Object.fromEntries(kept), ...VARIABLES } };
  });
}

const accepted = new Set<string>();

/** Git checks the owner only of a repository that it finds itself, so it is shown another user's from the very top. */
function isRefused(git: Program, { top, gitDirectory }: Checkout): boolean {
  const isOurs = [top, join(top, ".git"), gitDirectory].every((path) => statOf(path)?.uid === process.geteuid?.());
  if (isOurs || accepted.has(top)) return false;
  const env = { ...git.env, GIT_CEILING_DIRECTORIES: dirname(top) };
  const { stderr } = Bun.spawnSync([git.path, "-C", top, "rev-parse", "--git-dir"], { env, stdin: "ignore" });
  if (stderr.includes("safe.directory")) return true;
  accepted.add(top);
  return false;
}
