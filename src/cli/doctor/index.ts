// `rag-rat doctor`
import { describeError } from "../../workspace/errors";
import type { Command } from "../command";
import { CHECKS } from "./checks";
import { type Finding, findings } from "./finding";
import { checkPlugins } from "./plugins";

export const command: Command = {
  async run(call) {
    const found: (Finding & { area: string })[] = [];
    const check = async (area: string, run: () => Finding[] | Promise<Finding[]>): Promise<void> => {
      const results = await Promise.try(run).catch((error) => findings("fault", describeError(error)));
      found.push(...results.map((finding) => ({ area, ...finding })));
    };
    await check("config", async () => {
      const workspace = call.workspace();
      for (const [area, run] of Object.entries(CHECKS)) await check(area, () => run(workspace));
      return [];
    });
    await check("plugins", () => checkPlugins(call.cwd));
    const failed = found.some(({ level }) => level === "fault");
    const text = found.map(({ level, area, message }) => `${level.padEnd(8)}${area.padEnd(10)}${message}`).join("\n");
    return { text, json: { ok: !failed, findings: found }, failed };
  },
};
