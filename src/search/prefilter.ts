// Tells most commands from those that search, read or write, without loading the shell parser. This runs before every
// shell command, and compiling one regex takes longer than all the rest of it, so common commands meet none.

/** A longer command is not parsed. */
export const MAX_COMMAND_CHARS = 32_768;

const SEARCHERS = " grep egrep fgrep rgrep ggrep gegrep gfgrep ugrep ug rg ripgrep ag ack ack-grep ";
/** Many are English words too, so these count only where a program can stand. */
const FILE_PROGRAMS =
  " cat gcat head ghead tail gtail sed gsed awk gawk mawk nawk perl nl tac cut expand fold tr less more bat batcat tee cp mv rtk ";
const RUNS_ANOTHER =
  " do then else elif if while until xargs gxargs -exec -execdir -ok -okdir exec env sudo time timeout gtimeout nice " +
  "ionice nohup noglob stdbuf command builtin busybox eval ";
const CMDLETS =
  " select-string sls get-content gc type set-content add-content ac out-file tee-object new-item ni " +
  "copy-item copy cpi move-item move mi ";
const FILE_CALLS = ["open(", "_text(", "_bytes(", "readFile", "writeFile", "Bun.file(", "Bun.write("];
const MOVERS = " cd pushd chdir sl set-location push-location ";

/** After a pipe and with no file of their own, these only trim what another program prints. */
const PIPED_FILTERS = [
  String.raw`(?:head|tail|cat|less|more|cut)(?: +-[\w-]+| +\+?\d+)*`,
  String.raw`(?:e?grep|rg)(?: +-[iEFvnwoqc]+| +-[ABCm] ?\d+)* +(?:[\w.][\w.-]*|'[^']*'|"[^"$\x60]*")`,
  "(?:sed(?: -[nE])?|awk) +'[^']*'",
  "tr [^<;&|\\n]*",
];

/** False means that the command searches, reads and writes no file; true means that it is worth parsing. */
export function mightTouchFiles(command: string): boolean {
  if (command.length > MAX_COMMAND_CHARS) return false;
  if (gitShowsFile(command) || redirectsToFile(command) || holdsScriptOrPatch(command)) return true;
  const [start = "", piped] = command.split("|", 2);
  if (namesProgram(start)) return true;
  return piped !== undefined && namesProgram(command) && namesProgram(withoutFilters(command));
}

export function mightTouchFilesInPowerShell(command: string): boolean {
  if (command.length > MAX_COMMAND_CHARS) return false;
  const lower = command.toLowerCase().replaceAll("$null", "/dev/null");
  if (gitShowsFile(command) || holdsScriptOrPatch(command)) return true;
  return someWord(lower, (word) => CMDLETS.includes(word)) || mightTouchFiles(lower);
}

/** Whether a script in Python or JavaScript may open a file. */
export function opensFile(script: string): boolean {
  return script.includes("(") && FILE_CALLS.some((call) => script.includes(call));
}

function gitShowsFile(command: string): boolean {
  return command.includes("HEAD:") || command.includes(" blame ");
}

function holdsScriptOrPatch(command: string): boolean {
  return opensFile(command) || command.includes("*** Begin Patch") || command.includes("\n+++ ");
}

/** False means that the command stays in the directory where it starts. */
export function mightMove(command: string): boolean {
  if (command.length > MAX_COMMAND_CHARS) return false;
  const hasFlag = command.includes(" -C") || command.includes(" --chdir");
  return someWord(command.toLowerCase(), (word) => MOVERS.includes(word) || (hasFlag && " git env ".includes(word)));
}

function withoutFilters(command: string): string {
  return command.replace(new RegExp(String.raw`(?<!\|)\|&? *(?:${PIPED_FILTERS.join("|")}) *(?=$|[;&|)\n])`, "g"), "");
}

function redirectsToFile(command: string): boolean {
  for (let at = command.indexOf(">"); at >= 0; at = command.indexOf(">", at + 1)) {
    const target = command.slice(at + 1, at + 40).trimStart();
    const isArrow = at > 0 && "-=".includes(command.charAt(at - 1));
    const isDescriptor = target.startsWith("&1") || target.startsWith("&2");
    const endsLine = command.charAt(at + 1) === "\n";
    if (!isArrow && !isDescriptor && !endsLine && !">=(".includes(target.charAt(0)) && !target.startsWith("/dev/"))
      return true;
  }
  return false;
}

function namesProgram(command: string): boolean {
  let mayRunAnother = command.includes("=") || command.includes("<");
  return someWord(command, (word, start, end) => {
    mayRunAnother ||= RUNS_ANOTHER.includes(word);
    if (!FILE_PROGRAMS.includes(word)) return SEARCHERS.includes(word);
    // `cat <<END` shows no file. Where its text goes into one, the redirection tells.
    const after = command.slice(end, end + 8).trimStart();
    if (word === " cat " && after.startsWith("<<") && !after.startsWith("<<<")) return false;
    const before = command.slice(Math.max(0, start - 8), start);
    const followsWord = before.endsWith(" ") && isWordCharacter(before.replaceAll(",", ".").trimEnd().slice(-1));
    return mayRunAnother || !followsWord || (word === " mv " && command.includes("git "));
  });
}

/** Gives each word that may name a program between two spaces, to be looked up in a list. */
function someWord(command: string, test: (word: string, start: number, end: number) => boolean): boolean {
  for (let start = 0, end = 0; start < command.length; start = end + 1) {
    for (end = start; isWordCharacter(command.charAt(end)); ) end++;
    if (end === start || command.charAt(end) === "/") continue;
    const word = command.slice(start, command.endsWith(".exe", end) ? end - ".exe".length : end);
    if (test(` ${word} `, start, end)) return true;
    // `\n` may be a line break inside `$'…'`.
    if (start > 0 && command.startsWith("\\n", start - 1) && test(` ${word.slice(1)} `, start + 1, end)) return true;
  }
  return false;
}

function isWordCharacter(character: string): boolean {
  return (
    (character >= "a" && character <= "z") ||
    (character >= "A" && character <= "Z") ||
    (character >= "0" && character <= "9") ||
    (character !== "" && "_.-".includes(character))
  );
}
