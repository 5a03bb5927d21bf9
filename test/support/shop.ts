// A small project for the tests of the digest.

export const SHOP = {
  "src/cart.ts": `import { applyDiscount, type Discount } from "./discount";

export class Cart {
  items: number[] = [];

  subtotal(): number {
    return this.items.reduce((sum, cents) => sum + cents, 0);
  }

  total(discount?: Discount): number {
    // Rounding is left to the display.
    return applyDiscount(this.subtotal(), discount);
  }
}

export function loadCart(): Cart {
  return new Cart();
}

export function saveCart(cart: Cart): string {
  return JSON.stringify(cart);
}
`,
  "src/discount.ts": `export type Discount = { percent: number };

export function applyDiscount(cents: number, discount?: Discount): number {
  return discount ? cents - (cents * discount.percent) / 100 : cents;
}
`,
  "src/checkout.ts": `import { loadCart } from "./cart";

export function checkout(): number {
  const cart = loadCart();
  if (cart.items.length === 0) throw new Error("the basket is empty");
  return cart.total();
}
`,
  "web/src/page.ts": "export function render() {}\n",
  "docs/guide.md": "# Guide\n\nWelcome.\n\n## Refunds\n\nA refund takes three working days.\n",
};

/** A function that is long enough for the clone check. */
export const SUM_PRICES = `export function sumPrices(items: Item[], rate: number): number {
  let total = 0;
  for (const item of items) {
    if (item.isFree || item.quantity <= 0) continue;
    total += Math.round(item.price * item.quantity);
  }
  if (total > LIMIT) throw new RangeError("the order is too large");
  return total + Math.floor(total * rate);
}
`;

/** How a digest names `loadCart`. No search prints this. */
export const LOAD_CART = "loadCart (function) src/cart.ts:";

let count = 0;

/** A memory file as a person might write it, ready for `repo.write`. */
export function memoryFile(title: string, fields: Record<string, unknown> = {}, body = "") {
  const id = `mem_${String(++count).padStart(8, "0")}`;
  const front = Object.entries({ id, kind: "Invariant", title, ...fields }).map(
    ([key, value]) => `${key} = ${JSON.stringify(value)}`,
  );
  return { [`.rag-rat/memories/${id}.md`]: `+++\n${front.join("\n")}\n+++\n${body}\n` };
}

/** The items under one heading of a digest, without their indented lines. */
export function lane(digest: string, heading: "Repo memories" | "Matching symbols" | "Lexical hits") {
  const lines =
    digest
      .split(`\n${heading}:\n`)[1]
      ?.split(/\n(?=[A-Z])/)[0]
      ?.split("\n") ?? [];
  return lines.filter((line) => line.startsWith("- "));
}

export const symbolsIn = (digest: string) => lane(digest, "Matching symbols").map((line) => line.split(" ")[1]);
export const titlesIn = (digest: string) =>
  lane(digest, "Repo memories").map((line) => /\] (.*?)(?::| \()/.exec(line)?.[1]);
