// How benchmarks print their figures.

type Figure = { unit?: string; digits?: number; atLeast?: number; atMost?: number; note?: string };

/** The labels of the figures that have missed their targets in this run. */
export const missedTargets: string[] = [];

/** Prints one figure, beside its target if it has one: `report("hit", 9.3, { unit: " ms", atMost: 15 })`. */
export function report(label: string, value: number, { unit = "", digits = 1, atLeast, atMost, note }: Figure = {}) {
  // Written so that NaN, as from measuring nothing, misses.
  const met = (atLeast === undefined || value >= atLeast) && (atMost === undefined || value <= atMost);
  if (!met) missedTargets.push(label);
  const bounds = [atLeast !== undefined && `≥ ${atLeast}${unit}`, atMost !== undefined && `≤ ${atMost}${unit}`];
  const target = bounds.filter(Boolean).join(", ");
  const verdict = target && `target ${target}: ${met ? "met" : "MISSED"}`;
  const figure = `${value.toFixed(digits)}${unit}`;
  console.log(`  ${label.padEnd(44)} ${figure.padStart(11)}  ${verdict.padEnd(26)} ${note ?? ""}`.trimEnd());
}

/** Prints `part` of `whole` as a percentage, with both counts. */
export function reportShare(label: string, part: number, whole: number, atLeast?: number) {
  report(label, (100 * part) / whole, { unit: "%", atLeast, note: `${part} of ${whole}` });
}

/** The entries of a table that the arguments name, or all of them when there are no arguments. */
export function chosen<Entry>(table: Record<string, Entry>, args: string[]): [string, Entry][] {
  const unknown = args.find((name) => !Object.hasOwn(table, name));
  if (unknown) throw new Error(`"${unknown}" is not one of ${Object.keys(table).join(", ")}`);
  return Object.entries(table).filter(([name]) => args.length === 0 || args.includes(name));
}
