// Where a memory's symbol is now. The answer depends only on the memory file and the present tree.
import { isSameCode } from "../languages/fingerprint";
import { type FullRef, nameOf, parseRef, refOf } from "../read-model/ref";
import { meantBy } from "../read-model/select";
import type { Defined, Definitions } from "./definitions";
import { type Confirmed, isFocusIntact, type SourceOf } from "./focus";
import { IDENTICAL, type Imprint, imprintsOf, likeness, MOVES } from "./imprint";
import type { AnchorState } from "./memory";

export interface Location {
  symbol: Defined;
  state: Exclude<AnchorState, "gone" | "unchecked">;
}

/** The least `likeness` at which a namesake is taken for the symbol, moved and edited. */
const MIN_LIKENESS = 40;
/** By how much it must beat every other, since those may have been edited too. */
const CLEAR_LEAD = 10;
/** A name written by hand may fit many definitions. */
const MAX_LOCATIONS = 20;

/** Empty if it is gone. Several only for a name that does not say which of its definitions is meant. */
export function locate(definitions: Definitions, sourceOf: SourceOf, recorded: string, memory: Confirmed): Location[] {
  const imprints = imprintsOf(recorded, memory.fingerprints);
  const { path, qualified } = parseRef(recorded);
  const named = meantBy(
    { path, qualified },
    path === undefined ? definitions.named(nameOf({ qualified })) : definitions.inFile(path),
  );
  const [main] = imprints.toSorted((a, b) => b.tokens - a.tokens);
  if (!main || path === undefined) {
    const symbols = [...Map.groupBy(named, refOf).values()].flatMap((group) => group[0] ?? []);
    return symbols.slice(0, MAX_LOCATIONS).map((symbol) => ({ symbol, state: "current" }));
  }
  const stayed = named.find((symbol) => symbol.qualified === qualified);
  const symbol = stayed ?? follow(definitions, { path, qualified }, main);
  if (!symbol) return [];
  const present = meantBy(symbol, definitions.inFile(symbol.path));
  const isIntact =
    imprints.every((imprint) => present.some((defined) => isSameCode(imprint, defined))) ||
    isFocusIntact(definitions, sourceOf, recorded, symbol, memory);
  return [{ symbol, state: !isIntact ? "stale" : stayed ? "current" : "relocated" }];
}

function follow(definitions: Definitions, from: FullRef, imprint: Imprint): Defined | undefined {
  for (const isEdited of [false, true]) {
    for (const [at, move] of MOVES.entries()) {
      if ((isEdited && !move.takesEdited) || (!imprint.sketch && !move.takesTrivial)) continue;
      const rival = imprint.rivals[at] ?? IDENTICAL;
      const least = isEdited ? Math.max(MIN_LIKENESS, rival + CLEAR_LEAD) : Math.max(IDENTICAL, rival + 1);
      const [best, ...rest] = rank(move.reaches(definitions, from, imprint), imprint);
      if (!best || best.likeness < least) continue;
      const second = rest.find(({ symbol }) => refOf(symbol) !== refOf(best.symbol));
      return best.likeness - (second?.likeness ?? 0) >= (isEdited ? CLEAR_LEAD : 1) ? best.symbol : undefined;
    }
  }
  return undefined;
}

function rank(symbols: Defined[], imprint: Imprint): { symbol: Defined; likeness: number }[] {
  return symbols
    .map((symbol) => ({ symbol, likeness: likeness(imprint, symbol) }))
    .sort((a, b) => b.likeness - a.likeness);
}
