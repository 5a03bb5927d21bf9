// Tells most commands from searches without loading the shell parser.

// `\n` may be a line break inside `$'…'`.
const SEARCH_PROGRAM = /(?:^|[^\w.-]|\\n)(?:[efu]?grep|rg|ag)(?![\w/-])/;

/** False means that the command holds no search; true means that it is worth parsing. */
export function mightSearch(command: string): boolean {
  return SEARCH_PROGRAM.test(command);
}

/** The same for a command that shows a file. After a pipe, these programs show another's output. */
export function mightRead(command: string): boolean {
  return /(?:^|[;&(\n'"]|\bdo|\bthen) *(?:cat|nl|head|tail|sed) +[^<>]/.test(command);
}

/** False means that the command stays in the directory where it starts. */
export function mightMove(command: string): boolean {
  const hasFlag = command.includes(" -C") || command.includes(" --chdir");
  return (hasFlag ? /\b(?:cd|pushd|git|env)\b/ : /\b(?:cd|pushd)\b/).test(command);
}
