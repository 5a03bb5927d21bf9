// What a release offers is recorded as facts, a line each. A later build is compatible if all of them still hold, so a
// fact must be worded such that nothing which is added can change it.

/** That each key of a JSON value exists, and of what type it is. A null is left free to become something. */
export function shapeOf(subject: string, value: unknown): string[] {
  return partsOf(value).map(([path, part]) => {
    const type = Array.isArray(part) ? "array" : typeof part;
    return `${subject}: ${path || "."} ${part === null ? "exists" : `is ${type}`}`;
  });
}

/** What each key holds. */
export function valuesOf(subject: string, value: unknown): string[] {
  return partsOf(value)
    .filter(([, part]) => typeof part !== "object")
    .map(([path, part]) => `${subject}: ${path} = ${JSON.stringify(part)}`);
}

function partsOf(value: unknown, path = ""): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [[path, value]];
  if (Array.isArray(value)) return [[path, value], ...value.flatMap((item) => partsOf(item, `${path}[]`))];
  return [[path, value], ...Object.entries(value).flatMap(([key, inner]) => partsOf(inner, `${path}.${key}`))];
}

export const factIf = (holds: unknown, fact: string) => (holds ? [fact] : []);

/** The facts of all the items, which are looked at side by side. */
export async function factsOfEach<Item>(items: Item[], look: (item: Item) => Promise<string[]>) {
  return (await Promise.all(items.map(look))).flat();
}
