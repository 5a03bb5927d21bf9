// The build in which a call is resolved, in a language whose files define a name once for each platform or setting.
import type { BuildRules } from "../../languages/core/language";
import type { Entry, References } from "../../languages/facts";
import type { Declared } from "./values";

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
    const kept = candidates.filter((candidate) => {
      const { condition, name } = candidate.entry;
      // That a macro was not yet defined stops being true with its definition.
      const lasting = condition?.filter((literal) => literal !== `!${name}`);
      if (lasting && !this.rules.mayBothHold(this.condition ?? [], lasting)) return false;
      return this.takes(name, includedOn(candidate) & (condition ? this.rules.platformsUnder(condition) : -1));
    });
    if (kept.some(({ entry }) => this.mayBeUnneeded(entry))) return [];
    // What stands under `#ifndef MIN` yields to a `MIN` that is always there.
    if (kept.length > 1 && kept.some(({ entry }) => entry.kind === "macro" && !entry.condition))
      return kept.filter(({ entry }) => !entry.condition?.includes(`!${entry.name}`));
    return kept.length > 0 || this.condition ? kept : candidates;
  }

  /** A path is only a hint, so it chooses among several bodies and never rules out all. */
  byPath(bodies: Declared[]): Declared[] {
    const kept = bodies.filter(({ source, entry }) => this.takes(entry.name, this.rules.platformsAt(source.path)));
    return kept.length > 0 ? kept : bodies;
  }

  private takes(name: string, platforms: number): boolean {
    if (platforms & this.first) return true;
    if (platforms & this.platforms) this.namesWithRivals.add(name);
    return false;
  }

  /** Most systems have what stands under `#ifndef HAVE_STRNDUP`, and the call then goes to their library. */
  private mayBeUnneeded({ name, condition }: Entry): boolean {
    const isLacking = (literal: string): boolean =>
      literal.endsWith(`_${name.toUpperCase()}`) && /^!\w*HA(?:VE|S)_/.test(literal);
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
  const split = (sites: number[]): Map<References | undefined, number[]> =>
    Map.groupBy(sites, (_, at) => byLine[sites[at - (at % 2)] ?? 0] ?? byLine.at(-1));
  for (const [name, term, argumentCount, ...sites] of references.calls)
    for (const [part, own] of split(sites)) part?.calls.push([name, term, argumentCount, ...own]);
  for (const [name, term, ...sites] of references.uses)
    for (const [part, own] of split(sites)) part?.uses.push([name, term, ...own]);
  const [unconditional] = parts.values();
  if (unconditional) unconditional[1].renamed = references.renamed;
  return [...parts.values()];
}
