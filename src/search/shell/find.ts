// Reads a `find` command: which files it lists, and what it runs on them.

import { type Argument, countIn, lists } from "../options";
import type { Files } from "./stream";

export interface Find {
  files: Files;
  /** The commands of `-exec` and its kin, in which `{}` stands for the files. */
  commands: Argument[][];
}

/** The words that drop no file of which a search could print a line. */
const NEUTRAL = "( ) -o -or -a -and ! -not -print -print0 -follow -depth -type f";

export function readFind(args: Argument[]): Find {
  const files: Files = { paths: [], globs: [], readsHidden: true };
  const commands: Argument[][] = [];
  const textAt = (index: number): string => args[index]?.text ?? "";
  let at = 0;
  while (lists("-H -L -P -E", textAt(at))) at++;
  for (; at < args.length && !textAt(at).startsWith("-") && !lists("( !", textAt(at)); at++)
    files.paths.push(textAt(at));

  let namesAreFilters = true;
  for (; at < args.length; at++) {
    const text = textAt(at);
    const isNegated = lists("! -not", textAt(at - 1));
    if (lists("-exec -execdir -ok -okdir", text)) {
      const start = at + 1;
      while (at < args.length && textAt(at) !== ";" && !(textAt(at) === "+" && textAt(at - 1) === "{}")) at++;
      commands.push(args.slice(start, at));
    } else if (lists("-name -iname", text)) {
      // Globs that keep add up, whereas two names in a row must both match.
      const narrows = !isNegated && !lists("-o -or", textAt(at - 1)) && files.globs.some((glob) => glob[0] !== "!");
      if (narrows || (isNegated && text === "-iname")) files.hasUnknownFilter = true;
      if (args[++at]?.expanded === false) files.globs.push((isNegated ? "!" : "") + textAt(at));
      else namesAreFilters = false;
    } else if (text === "-path" && isNegated && /^[*.]\/(?:node_modules|\.git)\/\*$/.test(textAt(at + 1))) {
      // No digest enters these anyway.
      at++;
    } else if (text === "-maxdepth") {
      files.maxDepth = countIn(args[++at]) ?? 0;
    } else if ((text === "(" && isNegated) || (text === "-type" && (isNegated || textAt(at + 1) === "d"))) {
      namesAreFilters = false;
    } else if (!lists(NEUTRAL, text)) {
      files.hasUnknownFilter = true;
      // The names so far chose what to skip.
      if (text === "-prune") files.globs = [];
    }
  }
  return { files: namesAreFilters ? files : { ...files, globs: [], hasUnknownFilter: true }, commands };
}
