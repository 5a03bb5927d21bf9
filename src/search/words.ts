// What a shell word or a `cd` comes to, as far as the command itself says.

import { isAbsolute, resolve } from "node:path";
import type { CommandArgument, WordPart } from "unbash";
import type { Argument } from "./options";

const MAX_DIRECTORY_CHARS = 1024;

/** Where a shell stands. Undefined means that the command does not say. */
export interface Place {
  directory: string | undefined;
  home: string | undefined;
  /** For `cd -`. */
  previous?: string;
  /** For `popd`. */
  pushed?: Place;
}

export function readWord(word: CommandArgument): Argument {
  if (word.type === "Assignment") return { text: word.text, expanded: true };
  return { text: word.value, expanded: word.parts?.some(isExpansion) ?? false };
}

/** Globs and braces stay as written: they still describe their files, and a glob that matches nothing is passed on. */
function isExpansion(part: WordPart): boolean {
  switch (part.type) {
    case "SimpleExpansion":
    case "ParameterExpansion":
    case "CommandExpansion":
    case "ArithmeticExpansion":
    case "ProcessSubstitution":
      return true;
    case "DoubleQuoted":
    case "LocaleString":
    case "BraceExpansion":
      return part.parts?.some(isExpansion) ?? false;
    default:
      return false;
  }
}

/** Fills in a leading `~`, `$HOME` or `$PWD`. */
export function expandPath(path: Argument, place: Place): Argument {
  const head = path.text.split("/", 1)[0] as string;
  if (!head.startsWith("~") && !path.expanded) return path;
  const variable = head.replace(/^\$[{(]?|[})]$/g, "");
  const isHome = head === "~" || variable === "HOME";
  const known = isHome ? place.home : variable === "PWD" || head === "$(pwd)" ? place.directory : undefined;
  if (known === undefined) return { text: path.text, expanded: true };
  const rest = path.text.slice(head.length);
  return { text: known + rest, expanded: path.expanded && /[$`]/.test(rest) };
}

export function changeDirectory(place: Place, target: Argument): Place {
  const { text, expanded } = expandPath(target, place);
  const isKnown = !expanded && !/[*?]/.test(text);
  const directory = text === "-" ? place.previous : isKnown ? resolveFrom(place.directory, text) : undefined;
  return { ...place, directory, previous: place.directory };
}

function resolveFrom(directory: string | undefined, path: string): string | undefined {
  if (isAbsolute(path)) return resolve(path);
  return directory === undefined || directory.length > MAX_DIRECTORY_CHARS ? undefined : resolve(directory, path);
}
