// The build in which a call is resolved, in a language whose files define a name once for each platform or setting.
import type { BuildRules } from "../../languages/core/language";
import type { Entry, References } from "../../languages/facts";
import type { Declared } from "./values";

/** Each is held against each condition of the calling file. Beyond this many, such a call stays open. */
const MAX_NAMESAKES = 200;

/** Of the platforms that compile the calling code, the first. No setting is assumed but those that the code tests. */
export class UnitBuild {
  /** The names of which a definition was passed over that the code calls on another platform. */
  readonly namesWithRivals = new Set<string>();
  private readonly platforms: number;
  private readonly first: number;

  /** Without a condition it stands for no code in particular, and only chooses among namesakes. */
  constructor(
    private readonly rules: BuildRules,
    filePlatforms: number,
    private readonly condition?: string[],
  ) {
    const tested = rules.platformsUnder(condition ?? []);
    this.platforms = tested & filePlatforms || tested;
    this.first = this.platforms & -this.platforms;
  }

  /** Those that it compiles. `includedOn` gives the platforms on which the calling file includes a candidate's. */
  compiled(candidates: Declared[], includedOn: (candidate: Declared) => number = () => -1): Declared[] {
    if (candidates.length > MAX_NAMESAKES && this.condition?.length) return [];
    const kept = candidates.filter((each) =>
      this.takes(each.entry.name, includedOn(each) & this.platformsOf(each.entry)),
    );
    if (kept.length === 0) return this.condition ? kept : candidates;
    if (!kept.some(({ entry }) => entry.condition)) return kept;
    // What stands under `#ifndef MIN` or `#ifndef HAVE_STRNDUP` yields to a namesake that is always there.
    if (kept.some(({ entry }) => !entry.condition && !entry.isPrototype))
      return kept.filter(({ entry }) => !entry.condition?.includes(`!${entry.name}`) && !this.mayBeUnneeded(entry));
    return kept.some(({ entry }) => this.mayBeUnneeded(entry)) ? [] : kept;
  }

  /** A path is only a hint, so it chooses among several bodies and never rules out all. */
  byPath(bodies: Declared[]): Declared[] {
    const kept = bodies.filter(({ source, entry }) => this.takes(entry.name, this.rules.platformsAt(source.path)));
    return kept.length > 0 ? kept : bodies;
  }

  /** None if it stands under a setting that the calling code rules out. */
  private platformsOf({ name, condition }: Entry): number {
    if (!condition) return -1;
    // That a macro was not yet defined stops being true with its definition.
    const isRuledOut =
      this.condition?.length &&
      !this.rules.mayBothHold(
        this.condition,
        condition.filter((each) => each !== `!${name}`),
      );
    return isRuledOut ? 0 : this.rules.platformsUnder(condition);
  }

  private takes(name: string, platforms: number): boolean {
    if (platforms & this.first) return true;
    if (platforms & this.platforms) this.namesWithRivals.add(name);
    return false;
  }

  /** Most systems have what stands under `#ifndef HAVE_STRNDUP`, and the call then goes to their library. */
  private mayBeUnneeded({ name, condition }: Entry): boolean {
    const isLacking = (literal: string): boolean =>
      /^!\w*HA(?:VE|S)_/.test(literal) && literal.endsWith(`_${name.toUpperCase()}`);
    return !!this.condition && !!condition?.some((literal) => isLacking(literal) && !this.condition?.includes(literal));
  }
}

/** A file's calls and uses, apart for each condition that they stand under. */
export function byCondition(references: References): [condition: string[], part: References][] {
  if (!references.conditions) return [[[], references]];
  const parts = new Map<string, [string[], References]>();
  const byLine: References[] = [];
  for (const [line, ...condition] of references.conditions) {
    const [, part] = parts.getOrInsert(condition.join(" "), [condition, { calls: [], uses: [] }]);
    // A condition holds from the line after its directive.
    for (const previous = byLine.at(-1) ?? part; byLine.length <= line; ) byLine.push(previous);
    byLine.push(part);
  }
  const partAt = (line: unknown): References | undefined => byLine[Number(line)] ?? byLine.at(-1);
  /** A reference ends in pairs of a line and a caller, from `first` on. */
  const spread = <T extends unknown[]>(reference: T, first: number, listIn: (part: References) => T[]): void => {
    let [part, piece]: [References | undefined, unknown[]] = [undefined, []];
    for (let at = first; at < reference.length; at += 2) {
      if (partAt(reference[at]) !== part) {
        [part, piece] = [partAt(reference[at]), reference.slice(0, first)];
        if (part) listIn(part).push(piece as T);
      }
      piece.push(reference[at], reference[at + 1]);
    }
  };
  for (const call of references.calls) spread(call, 3, ({ calls }) => calls);
  for (const use of references.uses) spread(use, 2, ({ uses }) => uses);
  const [unconditional] = parts.values();
  if (unconditional) unconditional[1].renamed = references.renamed;
  return [...parts.values()].filter(([, part]) => part.calls.length + part.uses.length > 0 || part.renamed);
}
