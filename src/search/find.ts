// Reads a `find` command: which files it lists, and what it runs on them.

import { type Argument, lists } from "./options";

export interface Find {
  paths: string[];
  globs: string[];
  /** The commands of `-exec` and its kin, in which `{}` stands for the files. */
  commands: Argument[][];
}

export function readFind(args: Argument[]): Find {
  const find: Find = { paths: [], globs: [], commands: [] };
  const textAt = (index: number): string => args[index]?.text ?? "";
  let at = 0;
  while (lists("-H -L -P -E", textAt(at))) at++;
  for (; at < args.length && !textAt(at).startsWith("-") && !lists("( !", textAt(at)); at++)
    find.paths.push(textAt(at));

  let namesAreFilters = true;
  for (; at < args.length; at++) {
    const text = textAt(at);
    if (lists("-exec -execdir -ok -okdir", text)) {
      const start = at + 1;
      while (at < args.length && textAt(at) !== ";" && !(textAt(at) === "+" && textAt(at - 1) === "{}")) at++;
      find.commands.push(args.slice(start, at));
    } else if (lists("-name -iname", text)) {
      const negation = lists("! -not", textAt(at - 1)) ? "!" : "";
      if (args[++at]?.expanded === false) find.globs.push(negation + textAt(at));
      else namesAreFilters = false;
    } else if (text === "-prune") {
      // The names so far chose what to skip.
      find.globs = [];
    } else if ((text === "(" && lists("! -not", textAt(at - 1))) || (text === "-type" && textAt(at + 1) === "d")) {
      namesAreFilters = false;
    }
  }
  return namesAreFilters ? find : { ...find, globs: [] };
}
