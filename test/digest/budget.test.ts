import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { layOut } from "../../src/digest/layout";

const lengths = (most: number, count: number) => fc.array(fc.integer({ min: 1, max: most }), { maxLength: count });
const sizes = fc.record({
  memories: fc.array(fc.tuple(fc.integer({ min: 1, max: 290 }), fc.nat(8000)), { maxLength: 4 }),
  groups: fc.array(lengths(300, 3), { maxLength: 32 }),
  lexical: lengths(400, 3),
  neighbourChars: fc.nat(400),
});

/** Items of the given sizes, each marked at both ends so that a cut one shows. */
function lanesOf({ memories, groups, lexical, neighbourChars }) {
  const line = (key: string, length: number) => `- <${key} ${"x".repeat(length)}>`;
  const symbol = (key: string, length: number, id: number) => ({
    key,
    describe: () => ({
      key,
      line: (signatureChars: number) => line(key, length + Math.min(signatureChars, 80)),
      neighbours: () =>
        [1, 2, 3].map((n) => ({
          id: id * 4 + n,
          relation: "calls",
          worth: 1 / n,
          place: () => `<${"n".repeat(neighbourChars)}>`,
        })),
    }),
  });
  const matched = groups.filter((group) => group.length > 0);
  return {
    memories: {
      lines: memories.map(([title, body], n) => ({
        mention: { id: `m${n}`, arrival: "named" },
        leastChars: 0,
        bodyChars: body,
        print: (room: number) => ({ key: `m${n}`, text: line(`m${n}`, title + Math.max(0, Math.min(body, room))) }),
      })),
      overflow: [],
      verdicts: [],
    },
    groups: matched.map((group, n) => ({
      symbols: group.map((length, rank) => symbol(`s${n}.${rank}`, length, n * 3 + rank)),
      total: (shown: number) => (shown < group.length ? `<${shown} of ${group.length}>` : undefined),
    })),
    items:
      matched.length > 0
        ? []
        : lexical.map((length, n) => ({ key: `l${n}`, lane: "lexical", text: line(`l${n}`, length) })),
  };
}

const options = { seed: 1500, numRuns: 400 };

test("a digest holds whole items within 1500 characters, records just those, and always has the first symbol", () => {
  return fc.assert(
    fc.property(sizes, (size) => {
      const lanes = lanesOf(size);
      const { context, items } = layOut("title", lanes, () => false).digest();
      if (context === null) return;
      expect(context.length).toBeLessThanOrEqual(1500);
      for (const line of context.split("\n").slice(1))
        expect(line).toMatch(/^(?:[A-Z][\w ]+:|[- ] (?:calls )?<.*>| {2}\d more, .*)$/);
      const printed = [...context.matchAll(/^- <(\S+)/gm)].map(([, key]) => key);
      expect(printed.toSorted()).toEqual(items.flatMap(({ key }) => key || []).toSorted());
      if (lanes.groups.length > 0) expect(printed).toContain("s0.0");
    }),
    options,
  );
});

test("repeats show nothing twice, and never a namesake that the first digest left out", () => {
  return fc.assert(
    fc.property(sizes, (size) => {
      const seen = new Set<string>();
      for (let repeat = 0; repeat < 4; repeat++) {
        // Memories are deduped before the layout, as they are chosen.
        const lanes = lanesOf({ ...size, memories: [] });
        const keys = layOut("title", lanes, (key) => seen.has(key))
          .digest()
          .items.map(({ key }) => key);
        expect(keys.filter((key) => seen.has(key) || (repeat > 0 && /^s.*\.[12]$/.test(key)))).toEqual([]);
        for (const key of keys) seen.add(key);
      }
    }),
    options,
  );
});
