// What a judge says about a corpus. docs/measurements.md explains what is counted.

export type Place = { path: string; line: number };

/** Sites that are counted, by what they call. */
export const counted = ["function", "method", "class", "interface member", "variable", "field"] as const;

/** Sites that are not counted, with the reason. */
export const excluded = {
  external: "target outside the repository",
  local: "parameter, or defined inside a function",
  unnamed: "callee has no name, as in f()()",
  "no call": "conversion or composite literal",
  unwritten: "operator, or a name that a macro makes",
  "no function": "macro, field or variable in C or Rust",
  declaration: "the trait's method behind a known impl",
  unknown: "the judge cannot tell",
} as const;

export type Verdict = (typeof counted)[number] | keyof typeof excluded;

export type Site = Place & {
  /** The called name as it is written. */
  name: string;
  verdict: Verdict;
  /** The right answers. There are several for a union's member, a conditional definition or `const alias = target`. */
  targets: Place[];
};

export type Judgement = {
  files: string[];
  sites: Site[];
  /** What reaches a function without calling it: its name as a value, or its being an override. */
  uses?: Omit<Site, "verdict">[];
  /** Where the judge saw functions defined, if not all those of `files`. */
  functions?: Place[];
  /** It does not read the code of other builds, or of some macros, so a line without a site may hold a call. */
  skipsCode?: true;
};

export const isCounted = (verdict: Verdict) => !(verdict in excluded);

/** A site from the fields that a judge's program prints: path, line, name, verdict, and each target's path and line. */
export function siteOf([path, line, name, verdict, ...rest]: string[]): Site {
  const targets = rest.flatMap((field, at) => (at % 2 === 0 ? [{ path: field, line: Number(rest[at + 1]) }] : []));
  return { path, line: Number(line), name, verdict: verdict as Verdict, targets };
}
