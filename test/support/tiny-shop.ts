// A project small enough to know its whole digest.
export const SHOP = {
  "src/cart.ts":
    "export function cartTotal(prices: number[]): number {\n  return prices.reduce((a, b) => a + b, 0);\n}\n",
  "src/checkout.ts": 'import { cartTotal } from "./cart";\n\nexport const checkout = () => cartTotal([1, 2]);\n',
};

/** How a digest names `cartTotal`. No search prints this. */
export const CART_TOTAL = "cartTotal (function) src/cart.ts:1";
