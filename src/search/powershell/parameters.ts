// Binds a cmdlet's arguments to its parameters, which may be named, abbreviated or given by position.

import type { Argument } from "../options";

/** One argument. A list, or a variable that holds one, has several values. */
export interface CmdletArgument {
  values: Argument[];
  /** Its text if it has no quotes. */
  bare?: string;
}

/** Space-separated names in lower case. `path=lp` gives an alias, and an abbreviation means the first that fits. */
export interface Signature {
  positional: string;
  named?: string;
  switches?: string;
}

/** The values of each parameter that is given; none for a switch. */
export type Parameters = Partial<Record<string, Argument[]>>;

const COMMON = "encoding erroraction=ea warningaction=wa outvariable=ov errorvariable=ev";

/** Undefined for a parameter that is not known, since it may change what the cmdlet does. */
export function bind(
  { positional, named = "", switches = "" }: Signature,
  args: CmdletArgument[],
): Parameters | undefined {
  const entries = (list: string): string[][] =>
    list
      .split(" ")
      .filter(Boolean)
      .map((entry) => entry.split("="));
  const flags = entries(switches);
  const all = [...entries(`${positional} ${named}`), ...flags, ...entries(COMMON)];
  const bound: Parameters = {};
  const unnamed: Argument[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { values, bare } = args[at] as CmdletArgument;
    const [, given, colon, attached] = /^-([a-z]+)(:?)(.*)$/is.exec(bare ?? "") ?? [];
    if (!given) {
      unnamed.push(values);
      continue;
    }
    const name = given.toLowerCase();
    const entry =
      all.find((names) => names.includes(name)) ?? all.find((names) => names.some((each) => each.startsWith(name)));
    if (!entry?.[0] || (attached && !colon)) return undefined;
    if (!flags.includes(entry))
      bound[entry[0]] = attached ? [{ text: attached, expanded: attached.includes("$") }] : args[++at]?.values;
    else if (attached?.toLowerCase() !== "$false") bound[entry[0]] = [];
  }
  for (const [name = ""] of entries(positional)) bound[name] ??= unnamed.shift();
  return unnamed.length === 0 ? bound : undefined;
}
