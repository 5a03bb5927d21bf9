// Tells most commands from those that search, read or write, without loading the shell parser.

/** A longer command is not parsed. */
export const MAX_COMMAND_CHARS = 32_768;

// `\n` may be a line break inside `$'…'`.
const SEARCH_PROGRAM = /(?:^|[^\w.-]|\\n)(?:g?[efur]?grep|rg|ripgrep|ag|ug|ack|ack-grep)(?![\w/-])/;

/** After a pipe and with no file of their own, these only trim what another program prints. */
const PIPED_FILTER =
  /(?<!\|)\|&? *(?:(?:head|tail|cat|less|more|cut)(?: +-[\w-]+| +\+?\d+)*|(?:e?grep|rg)(?: +-[iEFvnwoqc]+| +-[ABCm] ?\d+)* +(?:\w+|'[^']*'|"[^"$`]*")|(?:sed(?: -[nE])?|awk) +'[^']*') *(?=$|[;&|)\n])/g;

// `cat <<END` shows no file. Where its text goes into one, the redirection tells.
const FILE_PROGRAM =
  /(?:^|[^\w.-]|\\n)(?:g?(?:cat(?! *<<(?!<))|head|tail|sed)|perl|[gmn]?awk|nl|tac|cut|expand|less|more|bat|batcat|tee|cp|mv|rtk)(?![\w/-])/g;
/** A word that comes after other words is a program only behind one of these. */
const RUNS_ANOTHER =
  /[<=]|\b(?:do|then|else|elif|if|while|until|g?xargs|exec|execdir|ok|okdir|env|sudo|time|g?timeout|nice|ionice|nohup|noglob|stdbuf|command|builtin|busybox|git(?= (?:-|mv)))\b/;

const OTHER_USE = /(?<![-=>])>(?:[>|]|&(?!\d))?[ \t]*(?!\/dev\/)[^\s>&|=(-]|HEAD:/;

/** False means that the command holds no search; true means that it is worth parsing. */
export function mightSearch(command: string): boolean {
  return SEARCH_PROGRAM.test(command);
}

/** The same for a command that searches, reads or writes. */
export function mightTouchFiles(command: string): boolean {
  if (command.length > MAX_COMMAND_CHARS) return false;
  const rest = command.includes("|") ? command.replace(PIPED_FILTER, "") : command;
  if (SEARCH_PROGRAM.test(rest) || OTHER_USE.test(rest)) return true;
  let isMentioned = false;
  for (const { index } of rest.matchAll(FILE_PROGRAM)) {
    if (!/[\w,.:] +$/.test(rest.slice(Math.max(0, index - 8), index + 1))) return true;
    isMentioned = true;
  }
  return isMentioned && RUNS_ANOTHER.test(rest);
}

const POWERSHELL_USE =
  /\b(?:select-string|sls|(?:get|set|add)-content|gc|type|ac|out-file|tee-object|(?:copy|move|new)-item|copy|move|cpi|mi|ni)(?![\w/.-])/i;

export function mightTouchFilesInPowerShell(command: string): boolean {
  return (
    POWERSHELL_USE.test(command) ||
    mightTouchFiles(command.toLowerCase().replaceAll("$null", "/dev/null")) ||
    command.includes("HEAD:")
  );
}

/** False means that the command stays in the directory where it starts. */
export function mightMove(command: string): boolean {
  const hasFlag = command.includes(" -C") || command.includes(" --chdir");
  return (
    /\b(?:cd|pushd|chdir|sl|(?:set|push)-location)\b/i.test(command) || (hasFlag && /\b(?:git|env)\b/.test(command))
  );
}
