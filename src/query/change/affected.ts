// What a change to one definition leaves to do, and the words for it.
import { describeCount } from "../../read-model/counts";
import { clip } from "../../workspace/text";
import { describeLines } from "../answers/sites";
import type { Place } from "./sites";

/** Spelt as in JSON answers. */
export interface Affected {
  /** As its callers know it. */
  name: string;
  /** Completes a sentence that starts with the name. */
  reason: string;
  path: string;
  /** Of its head after the change, or before it if it has gone. */
  line: number;
  callers: Place[];
  uses: Place[];
  /** What it overrides or implements, and what overrides or implements it. */
  bases: Place[];
  overrides: Place[];
  /** Calls of its name whose target is unknown, in files that know of it. Once the name has gone, its other mentions too. */
  possible_callers: Place[];
  /** There may be more callers and uses than these. */
  lower_bound: boolean;
}

export const PLACE_LISTS = ["callers", "uses", "bases", "overrides", "possible_callers"] as const;

/** What a place is introduced with. */
export const LEADS: Record<(typeof PLACE_LISTS)[number], string> = {
  callers: "",
  uses: "used by ",
  bases: "overrides ",
  overrides: "overridden by ",
  possible_callers: "by name only: ",
};

export function describePlace({ name, path, lines }: Place): string {
  return `${name === null ? "" : `${clip(name, 60)} `}${path}:${describeLines(lines)}`;
}

/** Such as `14+ callers, 2+ uses, 3 overrides`. */
export function countOf({ callers, uses, bases, overrides, possible_callers, lower_bound }: Affected): string {
  const counts = [
    callers.length > 0 && describeCount(callers.length, "caller", lower_bound),
    uses.length > 0 && describeCount(uses.flatMap(({ lines }) => lines).length, "use", lower_bound),
    bases.length > 0 && describeCount(bases.length, "overridden method", false),
    overrides.length > 0 && describeCount(overrides.length, "override", false),
    possible_callers.length > 0 && `${possible_callers.length} by name only`,
  ];
  return counts.filter(Boolean).join(", ");
}
