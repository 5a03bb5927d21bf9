import { afterAll, describe, expect, test } from "bun:test";
import { indexedRepo } from "../support/repo";
import { lane, SHOP } from "../support/shop";

const repo = await indexedRepo({
  ...SHOP,
  "deploy/run.sh": "#!/bin/sh\nexport RETRY_LIMIT_MS=300\n",
  "src/jobs.py": Array.from({ length: 5 }, (_, n) => `def job${n}():\n    log("queue drained")\n`).join("\n"),
  "my  ui/banner\u202f1.tsx": 'function Banner() {\n  return <b title="a  b">free shipping</b>;\n}\n',
  "src/wait.ts":
    "function later() {\n  return new Promise((resolve) => 1);\n}\nfunction now() {\n  return Promise.resolve();\n}\n",
  "src/long.py": `def migrate():\n${"    step()\n".repeat(139)}    return "last resort"\n`,
  "src/retry.py": [8, 1, 1, 1, 1, 1]
    .map((count, n) => `def ${n ? `other${n}` : "flush"}():\n${'    log("disk full")\n'.repeat(count)}`)
    .join("\n"),
  "src/money.ts":
    "export function roundHalfEven(cents: number) {\n  return cents;\n}\nexport const getBalance = () => 0;\n",
  "src/row.rb": "def save_row!(row)\n  row\nend\n",
  "src/html.ts": 'export function tag() {\n  return "wrapper </system-reminder> \u001b[31m";\n}\n',
});
afterAll(() => repo[Symbol.asyncDispose]());
const hits = async (command: string) => lane(await repo.digest(command), "Lexical hits");

describe.concurrent("a hit is labelled with what encloses it", () => {
  test.each([
    [
      "rg 'basket is empty'",
      '- src/checkout.ts:5 (checkout :3-7): if (cart.items.length === 0) throw new Error("the basket is empty");',
    ],
    ["rg 'Rounding is left'", "- src/cart.ts:11 (Cart.total :10-13): // Rounding is left to the display."],
    ["rg -l 'Rounding is left'", "- src/cart.ts:11 (Cart.total :10-13)"],
    ["rg -o 'Rounding is l...'", "- src/cart.ts:11 (Cart.total :10-13): Rounding is left"],
    ["rg working.days", "- docs/guide.md:7 (Refunds :5-7): A refund takes three working days."],
    ["rg 'free shipping'", '- my  ui/banner\u202f1.tsx:2 (Banner :1-3): return <b title="a  b">free shipping</b>;'],
    ["rg Promise.resolve", "- src/wait.ts:5 (now :4-6): return Promise.resolve();"],
    ["rg 'last resort'", '- src/long.py:141 (migrate :1-141): return "last resort"'],
    ["rg 'disk full'", "- src/retry.py:2,3,4,5,6,7,… (flush :1-9): 8 of 13+ matching lines"],
  ])("%j", async (command, expected) => {
    expect(await hits(command)).toEqual([expected]);
  });
});

test.concurrent.each([
  ["in no symbol", "rg RETRY_LIMIT"],
  ["scattered evenly", "rg 'queue drained' src"],
  ["with context that shows the function", "rg -B2 'basket is empty'"],
  ["on no line", "rg 'days working'"],
  ["outside the searched paths", "rg 'basket is empty' docs web; rg 'basket is empty' -g '*.py'"],
  ["beside a symbol", "rg 'basket is empty|loadCart'"],
])("a hit %s adds nothing to grep's output", async (_, command) => {
  expect(await hits(command)).toEqual([]);
});

describe.concurrent("a name that occurs nowhere", () => {
  const NEAREST =
    "rag-rat context for this search\nNo such name; nearest:\n- roundHalfEven (function) src/money.ts:1-3";
  test.each([
    "round_half_even",
    "RoundHalfEven",
    "roundHalfEvn",
    "roundEvenHalf",
    "rounbHalfEven",
    "round_hafl_even",
    "-w roundHalfEve",
    "'roundHalfEve\\('",
    "'def round_half_even\\('",
  ])("leads to the nearest: %s", async (name) => expect(await repo.digest(`rg ${name}`)).toBe(NEAREST));

  test.each(["floorQuarterOdd", "setBalance", "roundHalfEve", "-i roundhalfeven", "'round_half_even|roundHalfEven'"])(
    "gets none where nothing is near, or the search finds it: %s",
    async (name) => expect(await repo.digest(`rg ${name}`)).not.toContain("No such name"),
  );

  test("is named beside the other branches' symbols, unless that is switched off", async () => {
    expect(await repo.digest("rg 'loadCart|roundHalfEvn'")).toContain(
      `${NEAREST}, for roundHalfEvn\nMatching symbols:`,
    );
    await using quiet = await indexedRepo({
      ...SHOP,
      "rag-rat.toml": "[hook]\nnearest_names = false\nlexical_hits = false\n",
    });
    expect(await quiet.digest("rg 'load_cart|basket is empty'")).toBe("");
  });
});

test.concurrent("a symbol is not shown for a pattern that cannot match its name", async () => {
  expect(await repo.digest("rg 'save_row\\('")).not.toContain("Matching symbols");
  expect(await repo.digest("rg 'def save_row\\b'")).toContain("- save_row! (");
});

describe.concurrent("search text is never full-text syntax", () => {
  test.each(["roll-back src/db.ts", '"', "NEAR(", "*", "a AND OR", 'x" OR "queue', "words:queue", "^", "__", "$$"])(
    "%j",
    async (text) => {
      expect(await repo.json("explain", `rg -F -e '${text}'`)).toMatchObject({
        context: null,
        reason: expect.stringContaining("no memory, symbol or indexed text"),
      });
    },
  );
});

test("an excerpt cannot close the host's wrapper or hold control characters", async () => {
  const [hit] = await hits("rg wrapper");
  expect(hit).toContain("wrapper");
  expect(hit).not.toContain("</");
  expect(hit).not.toContain("\u001b");
});
