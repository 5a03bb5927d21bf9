// A project in which every list of every answer has an item.
import { tempRepo } from "../../support/repo";
import { SHOP, SUM_PRICES } from "../../support/shop";

const memory = (id: string, keys: string) =>
  `+++\nid = "${id}"\nkind = "Invariant"\ntitle = "Title of ${id}"\ntags = ["money"]\n${keys}\n+++\nWhole cents.\n`;

export async function sampleProject() {
  const repo = tempRepo({
    ...SHOP,
    "src/till.ts": `import { loadCart } from "./cart";
export class Drawer {
  tally() { return 0; }
}
export class Till extends Drawer {
  tally(device?: any) { return loadCart().total() + device.subtotal(); }
}
export class SelfService extends Till {
  tally() { return 1; }
}
export function close(till: Till) { return till.tally(); }
export function audit(drawer: Drawer) { return drawer.tally(); }
export function guess(thing: any) { return thing.tally(); }
`,
    "test/till.test.ts":
      'import { close, Till } from "../src/till";\nexport function closes() { close(new Till()); }\n',
    "src/prices.ts": SUM_PRICES,
    "src/old-prices.ts": SUM_PRICES.replace("sumPrices", "sumOldPrices"),
    ".rag-rat/memories/a.md": memory("mem_ontally0", 'symbols = ["src/till.ts::Till.tally"]\ntriggers = ["CENTS"]'),
    ".rag-rat/memories/b.md": memory("mem_onfile00", 'paths = ["src/cart.ts"]'),
    ".rag-rat/memories/c.md": memory("mem_general0", ""),
    ".rag-rat/memories/d.md": memory("mem_unseen00", 'paths = ["docs/guide.md"]'),
  });
  repo.commit();
  await repo.ok("index");
  return repo;
}
