// `rag-rat review`
import { reviewChange, reviewJson } from "../query/review";
import { FORMATS } from "../query/review/formats";
import type { Command } from "./command";
import { freshWorkspace } from "./fresh";
import { readChoice } from "./memory/flags";

const NAMES = Object.keys(FORMATS) as (keyof typeof FORMATS)[];

export const command: Command = {
  flags: {
    since: { value: "REF", help: "Also the commits since the branch left this one, and not only what is uncommitted" },
    format: { value: "FORMAT", help: `${NAMES.join(", ")}; only text has the private memories` },
    strict: { help: "Exit 1 if the change touches a memory that is stale, gone or broken" },
  },
  async run(call) {
    const { isPublic, render } = FORMATS[readChoice(call, "format", NAMES) ?? "text"];
    const workspace = await freshWorkspace(call, "review");
    const review = await reviewChange(workspace, { since: call.text("since"), isPublic });
    return { text: render(review, workspace), json: reviewJson(review), failed: review.failed && call.has("strict") };
  },
};
