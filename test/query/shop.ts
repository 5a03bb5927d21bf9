// A small project with calls of every sort.

export const SHOP = {
  "src/cart.ts": `import { applyDiscount } from "./discount";

export class Basket {
  total() {
    return 0;
  }
}

export class Cart extends Basket {
  constructor(private prices: number[]) {
    super();
  }

  subtotal() {
    return this.prices.reduce((sum, price) => sum + price, 0);
  }

  total() {
    return applyDiscount(this.subtotal());
  }
}
`,
  "src/discount.ts": `/** Coupons are rounded down to whole cents. */
export function applyDiscount(cents: number) {
  return Math.floor(cents * 0.9);
}

export const retryDelayMs = 250;
`,
  "src/checkout.ts": `import { type Basket, Cart } from "./cart";

export function checkout(cart: Cart) {
  if (cart.total() === 0) return 0;
  return cart.total();
}

export function preview(basket: Basket) {
  return basket.total();
}

export function guess(thing) {
  const later = () => checkout(thing);
  return [thing.total(), later];
}

new Cart([]).total();
`,
  "test/checkout.test.ts": `import { checkout } from "../src/checkout";

test("is free when empty", () => checkout(empty));
`,
  "tools/report.py": `def checkout(branch):
    return branch
`,
  "docs/refunds.md": `# Shop

## Refund policy

Money goes back within a week.
`,
};
