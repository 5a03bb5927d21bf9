// Tells most commands from searches without loading the shell parser.

// `\n` may be a line break inside `$'…'`.
const SEARCH_PROGRAM = /(?:^|[^\w.-]|\\n)(?:[efu]?grep|rg|ag)(?![\w/-])/;

/** False means that the command holds no search; true means that it is worth parsing. */
export function mightSearch(command: string): boolean {
  return SEARCH_PROGRAM.test(command);
}
