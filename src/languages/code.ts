// The code that a file holds, where its name does not say all: a script's language, and a notebook's cells.

import { NOTEBOOK_EXTENSION } from "./entries/python";
import { type Language, languageNamed, languageOfScript } from "./index";
import { readNotebook } from "./notebook";

export interface Code {
  language: Language | undefined;
  /** Each line stands where it does on disk. */
  source: string;
}

/** `claimant` is the language that the file's name suggests. */
export function codeIn(path: string, text: string, claimant: Language | undefined): Code {
  if (!path.endsWith(NOTEBOOK_EXTENSION)) return { language: claimant ?? languageOfScript(text), source: text };
  const { kernel, source } = readNotebook(text);
  return { language: kernel === undefined || languageNamed(kernel) === claimant ? claimant : undefined, source };
}
