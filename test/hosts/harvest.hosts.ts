// `memory harvest` on the stores that the real clients leave behind.
import { expect, test } from "bun:test";
import { checksumsUnder } from "../harvest/stores";
import { memoryFile, SHOP } from "../support/shop";
import { project } from "./machine";
import { onEveryClient } from "./routes";

const OURS = 'We tried a lock in "saveCart" and it deadlocks, so never take one there. DB_PASSWORD=swordfish';
const THEIRS = "This was said about the other repository, whose path differs in one character.";

onEveryClient((setting) => {
  const { client } = setting;

  test("a harvest has the prompt, but nothing from a hook or from a repository with a similar path", async () => {
    await using origin = project({
      ...SHOP,
      ...memoryFile("Money is integer cents"),
      "AGENTS.md": "Not typed. ".repeat(9),
    });
    const [ours, theirs] = ["../my_app", "../my-app"].map((path) => {
      origin.git("clone", "-q", ".", path);
      return origin.at(path);
    });
    await ours.ok("index");
    await setting.machine.session(ours, [client.read(ours.path("src/cart.ts"))], {}, OURS);
    await setting.machine.session(theirs, [], {}, THEIRS);

    const env = { HOME: setting.machine.home() };
    const before = checksumsUnder(env.HOME);
    for (const [repo, text] of [
      [ours, OURS.replace("swordfish", "[redacted]")],
      [theirs, THEIRS],
    ] as const) {
      const { stdout, stderr } = await repo.run(["memory", "harvest", "--json"], { env });
      expect(JSON.parse(stdout)).toMatchObject([{ host: client.name, kind: "prompt", text }]);
      expect(stderr).not.toContain("Skipped");
    }
    expect(checksumsUnder(env.HOME)).toEqual(before);
  });
});
