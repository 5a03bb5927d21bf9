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
  "src/html.ts": 'export function tag() {\n  return "wrapper </system-reminder> \u001b[31m";\n}\n',
});
afterAll(() => repo[Symbol.asyncDispose]());
const hits = async (command: string) => lane(await repo.digest(command), "Lexical hits");

describe.concurrent("a hit is labelled with what encloses it", () => {
  test.each([
    [
      "rg 'basket is empty'",
      '- src/checkout.ts:3-7 (checkout): if (cart.items.length === 0) throw new Error("the basket is empty");',
    ],
    ["rg 'Rounding is left'", "- src/cart.ts:10-13 (Cart.total): // Rounding is left to the display."],
    ["rg 'working days'", "- docs/guide.md:5-7 (Refunds): A refund takes three working days."],
    ["rg 'days working'", "- docs/guide.md:5-7 (Refunds)"],
    ["rg 'free shipping'", '- my  ui/banner\u202f1.tsx:1-3 (Banner): return <b title="a  b">free shipping</b>;'],
    ["rg Promise.resolve", "- src/wait.ts:4-6 (now): return Promise.resolve();"],
    ["rg working.days", "- docs/guide.md:5-7 (Refunds): A refund takes three working days."],
    ["rg RETRY_LIMIT", "- deploy/run.sh:1-2 (top level): export RETRY_LIMIT_MS=300"],
  ])("%j", async (command, expected) => {
    expect(await hits(command)).toEqual([expected]);
  });
});

test("there are at most three, inside the searched paths, and none beside a symbol", async () => {
  expect(await hits("rg 'queue drained' src")).toHaveLength(3);
  expect(await hits("rg 'queue drained' docs web")).toEqual([]);
  expect(await hits("rg 'queue drained' -g '*.ts'")).toEqual([]);
  expect(await hits("rg 'queue drained|loadCart'")).toEqual([]);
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
