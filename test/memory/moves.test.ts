import { expect, test } from "bun:test";
import { renameSync } from "node:fs";
import { tempRepo } from "../support/repo";
import { memoryFile, titlesIn } from "../support/shop";
import { add, anchors } from "./support";

const code = (name: string) => `export function ${name}(parcel) {\n  return parcel.weight * rates.${name} + 1;\n}\n`;
const FILES = {
  "post/label.ts": code("label"),
  "post/zones/near.ts": code("near"),
  "post/zones/far.ts": code("far"),
  "bank/fee.ts": code("fee"),
};
const bound = (...paths: string[]) => Object.assign({}, ...paths.map((path) => memoryFile(path, { paths: [path] })));

test.concurrent("a path follows git mv of its file or folder: staged, committed, and moved again", async () => {
  await using repo = tempRepo({
    ...FILES,
    ".gitignore": "*.log\n",
    ...bound("post/label.ts", "post/zones/", "post/zones/far.ts"),
  });
  repo.commit();
  repo.git("mv", "post/label.ts", "post/sticker.ts");
  repo.git("mv", "post/zones", "post/areas");
  expect(await anchors(repo)).toEqual({
    "post/label.ts": "relocated post/sticker.ts",
    "post/zones/": "relocated post/areas/",
    "post/zones/far.ts": "relocated post/areas/far.ts",
  });
  repo.commit();
  repo.git("mv", "post", "mail");
  repo.commit();
  // Neither a newcomer at a place on the way nor ignored leftovers hold a memory back.
  repo.write({ "post/sticker.ts": code("other"), "post/zones/old.log": "" });
  repo.git("mv", "mail/sticker.ts", "bank/tag.ts");
  const expected = {
    "post/label.ts": "relocated bank/tag.ts",
    "post/zones/": "relocated mail/areas/",
    "post/zones/far.ts": "relocated mail/areas/far.ts",
  };
  expect(await anchors(repo)).toEqual(expected);
  const read = (path: string) => repo.hook({ tool_name: "Read", tool_input: { file_path: repo.path(path) } });
  expect(titlesIn(await read("bank/tag.ts"))).toEqual(["post/label.ts"]);
  expect(await read("post/sticker.ts")).toBe("");

  repo.commit();
  repo.git("clone", "-q", ".", "../clone");
  expect(await anchors(repo.at("../clone"))).toEqual(expected);
  const ids = (await repo.json("memory", "list")).map(({ id }) => id);
  const confirmed = await repo.json("memory", "confirm", ...ids);
  expect(confirmed.flatMap(({ paths }) => paths)).toEqual(["bank/tag.ts", "mail/areas/", "mail/areas/far.ts"]);
});

test.concurrent("a path is gone once deleted, or emptied into a folder that was there before", async () => {
  await using repo = tempRepo({ ...FILES, ...bound("post/label.ts", "post/zones/") });
  repo.commit();
  repo.git("mv", "post/label.ts", "post/sticker.ts");
  repo.git("mv", "post/zones/near.ts", "post/zones/far.ts", "bank");
  repo.commit();
  expect((await anchors(repo))["post/label.ts"]).toBe("relocated post/sticker.ts");
  repo.write({ "post/sticker.ts": null, "post/zones": null });
  expect(await anchors(repo)).toEqual({ "post/label.ts": "gone post/label.ts", "post/zones/": "gone post/zones/" });
  expect((await repo.run(["memory", "doctor"])).stdout).toContain("A move is followed once it is staged.");
});

test.concurrent("code outside a sparse checkout is unchecked, and memories left out are named", async () => {
  await using repo = tempRepo({ ...FILES, "bank/twin.ts": code("label"), ...bound("post/zones/", "post/lost.ts") });
  const { id, file } = await add(repo, "symbol", "--symbol", "post/label.ts::label", "--symbol", "fee");
  const written = await Bun.file(file).text();
  repo.commit();
  repo.git("sparse-checkout", "set", "--cone", "bank");
  for (const command of ["doctor", "memory doctor"]) {
    expect((await repo.run(command.split(" "))).stdout).toContain("git sparse-checkout add .rag-rat");
  }
  repo.git("sparse-checkout", "add", ".rag-rat");
  expect(await anchors(repo)).toEqual({
    symbol: "unchecked post/label.ts::label, current bank/fee.ts::fee",
    "post/zones/": "unchecked post/zones/",
    "post/lost.ts": "gone post/lost.ts",
  });
  await repo.ok("memory", "confirm", id);
  expect((await Bun.file(file).text()).match(/post\/label.ts::label v1:.*/)?.[0]).toBe(
    written.match(/post\/label.ts::label v1:.*/)?.[0],
  );
  repo.git("sparse-checkout", "disable");
  expect((await anchors(repo)).symbol).toBe("current post/label.ts::label, current bank/fee.ts::fee");
});

const SERVICES = { ...FILES, "rag-rat.toml": null, "post/rag-rat.toml": "", "bank/rag-rat.toml": "" };

test.concurrent("private memories follow their config's folder, and stay with the branches from before", async () => {
  await using repo = tempRepo(SERVICES);
  repo.commit();
  await add(repo.at("post"), "Labels", "--private", "--symbol", "label");
  await add(repo.at("bank"), "Fees", "--private");
  repo.git("checkout", "-q", "-b", "renamed");
  repo.git("mv", "post", "mail");
  repo.git("mv", "bank", "cash");
  repo.commit();
  repo.git("mv", "mail", "ship");
  expect(await anchors(repo.at("ship"))).toEqual({ Labels: "current label.ts::label" });
  expect(await anchors(repo.at("cash"))).toEqual({ Fees: "" });
  await add(repo.at("ship"), "Zones", "--private", "--symbol", "near");
  expect(titlesIn(await repo.at("ship").digest("rg near"))).toEqual(["Zones"]);
  repo.commit();
  repo.git("checkout", "-q", "main");
  expect(Object.keys(await anchors(repo.at("post")))).toEqual(["Labels", "Zones"]);
});

test.concurrent("private memories follow an unstaged move, and doctor names those that git cannot trace", async () => {
  await using repo = tempRepo(SERVICES);
  const { file } = await add(repo.at("bank"), "Fees", "--private");
  renameSync(repo.path("bank"), repo.path("cash"));
  expect((await repo.at("cash").run(["doctor"])).stdout).toContain(
    `${file.replace(/\/[^/]*$/, "")} holds the private memories`,
  );
  repo.commit();
  await add(repo.at("post"), "Labels", "--private");
  renameSync(repo.path("post"), repo.path("mail"));
  expect(await anchors(repo.at("mail"))).toEqual({ Labels: "" });
});
