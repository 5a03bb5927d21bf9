// What a memory file records about a symbol as last confirmed: its fingerprint, and how close its lookalikes came.
// Without the second, a symbol that was deleted could not be told from one that moved to where its twin has always been.
import { type Fingerprint, isSameCode, resemblance, SKETCH_BINS } from "../languages/fingerprint";
import type { FullRef } from "../read-model/ref";
import { nameOf, refOf } from "../read-model/ref";
import type { Defined, Definitions } from "./definitions";

export interface Imprint extends Fingerprint {
  /** For each of the `MOVES`, the highest `likeness` among the other definitions that it reached. */
  rivals: number[];
}

/** One way in which a definition can leave its place. */
interface Move {
  reaches(definitions: Definitions, from: FullRef, fingerprint: Fingerprint): Defined[];
  /** Whether the name that is kept is evidence enough for a trivial body, and for an edited one. */
  takesTrivial: boolean;
  takesEdited: boolean;
}

const namesakes = (definitions: Definitions, from: FullRef): Defined[] => definitions.named(nameOf(from));

/** From the likeliest to the least. Their order is part of the file format. */
export const MOVES: readonly Move[] = [
  // To another file.
  {
    reaches: (definitions, from) => namesakes(definitions, from).filter((to) => to.qualified === from.qualified),
    takesTrivial: true,
    takesEdited: true,
  },
  // To another owner in its file, as when its class is renamed.
  {
    reaches: (definitions, from) => namesakes(definitions, from).filter((to) => to.path === from.path),
    takesTrivial: true,
    takesEdited: true,
  },
  // To another owner anywhere.
  { reaches: namesakes, takesTrivial: false, takesEdited: true },
  // To another name in its file.
  { reaches: (definitions, from) => definitions.inFile(from.path), takesTrivial: false, takesEdited: false },
  // To another name anywhere.
  { reaches: (definitions, _, code) => definitions.copiesOf(code), takesTrivial: false, takesEdited: false },
];

export const IDENTICAL = 100;

/** A whole percentage, which is `IDENTICAL` only for the same code. */
export function likeness(a: Fingerprint, b: Fingerprint): number {
  return isSameCode(a, b) ? IDENTICAL : Math.min(IDENTICAL - 1, Math.round(100 * resemblance(a, b)));
}

/** `seesAll` is false without an index: copies under other names in other files are then unknown, and assumed. */
export function takeImprint(definitions: Definitions, symbol: Defined, seesAll: boolean): Imprint {
  const rivals = MOVES.map(({ reaches }) =>
    reaches(definitions, symbol, symbol)
      .filter((other) => refOf(other) !== refOf(symbol))
      .reduce((closest, other) => Math.max(closest, likeness(symbol, other)), 0),
  );
  return { ...symbol, rivals: seesAll ? rivals : rivals.with(-1, IDENTICAL) };
}

const ENTRY = /^(.+) v1:(\d+):([\da-f]{8})([\da-f]{8}):(\d+(?:,\d+){4}):([\w+/=]*)$/;

/** An entry of a memory's `fingerprints`. */
export function printImprint(ref: string, { tokens, bodyHash, maskedHash, rivals, sketch }: Imprint): string {
  const hashes = [bodyHash, maskedHash].map((hash) => (hash >>> 0).toString(16).padStart(8, "0")).join("");
  return `${ref} v1:${tokens}:${hashes}:${rivals.join(",")}:${Buffer.from(sketch ?? []).toString("base64")}`;
}

export function refOfEntry(entry: string): string {
  return entry.slice(0, entry.lastIndexOf(" ")).replaceAll("\\", "/");
}

/** Several where one name has several definitions, as overloads do. An entry of an unknown form counts as none. */
export function imprintsOf(ref: string, entries: readonly string[]): Imprint[] {
  return entries.flatMap((entry) => {
    const [, , tokens, bodyHash = "", maskedHash = "", rivals = "", encoded = ""] = ENTRY.exec(entry) ?? [];
    if (tokens === undefined || refOfEntry(entry) !== ref) return [];
    const sketch = Buffer.from(encoded, "base64");
    return {
      tokens: Number(tokens),
      bodyHash: Number.parseInt(bodyHash, 16) | 0,
      maskedHash: Number.parseInt(maskedHash, 16) | 0,
      rivals: rivals.split(",").map(Number),
      sketch: sketch.length === SKETCH_BINS ? sketch : null,
    };
  });
}
