// The musl build, with musl's own loader and C library.
import { describe, setDefaultTimeout, test } from "bun:test";
import { tempRepo } from "../../support/repo";
import { describeSession } from "../session";
import { smokeTest } from "../smoke";
import { nativeTarget, unpack } from "../target";
import { muslCommand } from "./musl";

setDefaultTimeout(300_000);

const executable = await unpack("linux-x64-musl", tempRepo({}, { git: false }));
const target = { ...nativeTarget(executable), command: [...(await muslCommand()), executable] };

describe("linux-x64-musl", () => {
  test("does the main job alone", () => smokeTest(target));
  describeSession(target);
});
