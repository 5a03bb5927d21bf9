// `bun test/compatibility/record.ts EXECUTABLE` records a release under releases/, where the tests find it.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { $ } from "bun";
import { stringify } from "smol-toml";

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const executable = resolve(process.argv[2] ?? fail("Name the executable of a release."));
const version = (await $`${executable} --version`.text()).trim().split(" ")[1];
const folder = join(import.meta.dir, "releases", version);
if (existsSync(folder)) fail(`${folder} exists. A release is recorded once, from the executable that was published.`);

// The tests' support reads this as it loads.
process.env.TEST_EXECUTABLE = executable;
const { SURFACE } = await import("./surface");
const { memoryFacts, writeMemories } = await import("./memories");

const checkout = await writeMemories();
const files = { "checkout.toml": stringify(checkout) };
for (const [part, findFacts] of Object.entries({ ...SURFACE, memories: () => memoryFacts(checkout) })) {
  files[`${part}.txt`] = `${[...new Set(await findFacts())].sort().join("\n")}\n`;
}
for (const [name, text] of Object.entries(files)) await Bun.write(join(folder, name), text);
console.log(`Recorded ${version} in ${folder}.`);
