// The hooks other than the search's, judged by what the model was told.
import { expect, test } from "bun:test";
import { memoryFile, SHOP, SUM_PRICES } from "../support/shop";
import { project, untilServed } from "./machine";
import { onEveryClient } from "./routes";

const FILES = {
  ...SHOP,
  "src/prices.ts": SUM_PRICES,
  ...memoryFile("Money is integer cents"),
  ...memoryFile("Discounts apply before tax", { symbols: ["src/discount.ts::applyDiscount"] }),
  ...memoryFile("Saved carts outlive releases", { symbols: ["src/cart.ts::saveCart"] }),
  ...memoryFile("Empty baskets throw", { symbols: ["src/checkout.ts::checkout"] }, "The till relies on the throw."),
  ...memoryFile("Tax rounds down", { symbols: ["src/prices.ts::sumPrices"] }, "The auditors asked for it."),
  ...memoryFile("Subtotals ignore discounts", { symbols: ["src/cart.ts::Cart.subtotal"] }, "Receipts list them apart."),
};
const SAVE = "  return JSON.stringify(cart);";

onEveryClient((setting) => {
  const { client } = setting;

  test("each way of meeting code brings its memory, and a copied function its original", async () => {
    await using shop = project(FILES);
    await shop.ok("index");
    const { opening, replies } = await setting.machine.session(shop, [
      untilServed(shop, "loadCart"),
      client.shell("sed -n '4,5p' src/checkout.ts"),
      // Neither search names the function that it lands in.
      client.shell("grep -rn 'too large' src"),
      client.grep("items.reduce"),
      client.read(shop.path("src/discount.ts")),
      // Claude Code edits only a file that it has read. These lines lie outside the memory's symbol.
      client.read(shop.path("src/cart.ts"), 2),
      client.edit(shop.path("src/cart.ts"), SAVE, SAVE.replace("cart", "cart.items")),
      client.write(shop.path("src/order.ts"), SUM_PRICES.replace("sumPrices", "addUp").replaceAll("total", "sum")),
    ]);
    const [shellRead, shellLanding, toolLanding, read, head, edit, write] = replies;
    expect(opening.split("rag-rat context for this session")).toHaveLength(2);
    expect(opening).toContain("[Invariant] Money is integer cents");
    expect(shellRead).toContain("The till relies on the throw.");
    expect(shellLanding).toContain("The auditors asked for it.");
    expect(toolLanding).toContain("Receipts list them apart.");
    expect(read).toContain("export function applyDiscount(");
    expect(read).toContain("[Invariant] Discounts apply before tax");
    expect(head).not.toContain("rag-rat context");
    expect(edit).toContain("Saved carts outlive releases");
    expect(shop.read("src/cart.ts")).toContain("stringify(cart.items)");
    expect(write).toContain("addUp repeats sumPrices src/prices.ts:1-9");
    expect(shop.read("src/order.ts")).toContain("function addUp(");
  });
});
