// What is said of a C function that each platform defines.
import { expect, test } from "bun:test";
import { indexedRepo } from "../support/repo";

test("a call goes to the default platform's definition, and stays a possible one for the others", async () => {
  await using repo = await indexedRepo({
    "clock.h": "long ticks(void);\n",
    "posix/clock.c": "long ticks(void) { return 1; }\n",
    "win32/clock.c": "long ticks(void) { return 2; }\n",
    "main.c": '#include "clock.h"\nlong wait(void) { return ticks(); }\n',
  });
  const callersOf = async (ref: string) => {
    const { callers, possible_callers } = await repo.json("callers", ref);
    return [callers, possible_callers].map(({ items }) => items.map(({ caller }) => caller));
  };
  expect(await callersOf("posix/clock.c::ticks")).toEqual([["wait"], []]);
  expect(await callersOf("win32/clock.c::ticks")).toEqual([[], ["wait"]]);
  const digest = await repo.hook({ tool_name: "Bash", tool_input: { command: "rg ticks win32" } });
  expect(digest).toContain("win32/clock.c:1");
  expect(digest).not.toContain("0 callers");
});

test("a use under `#ifdef` is of that branch's function, and an Arduino `loop` is never said to be unused", async () => {
  await using repo = await indexedRepo({
    "signal.c": [
      "#ifdef _WIN32",
      "static void on_stop(int code) {}",
      "void arm(void) { trap(on_stop); }",
      "#else",
      "static void on_stop(int code) {}",
      "void arm(void) { trap(on_stop); }",
      "#endif",
    ].join("\n"),
    "table.c": "typedef void step(void);\nstep first;\nvoid start(void) { run(first); }\nvoid first(void) {}\n",
    "lamp.ino": "void loop() {}\nvoid spare() {}\n",
  });
  const uses = (await repo.dump()).filter(({ type }) => type === "use");
  expect(uses.map(({ line, to_line }) => `${line} ${to_line}`)).toEqual(["3 2", "6 5", "3 4"]);
  const search = (name: string) => repo.hook({ tool_name: "Bash", tool_input: { command: `rg -w ${name}` } });
  expect(await search("spare")).toContain("0 callers");
  expect(await search("loop")).not.toContain("0 callers");
});
