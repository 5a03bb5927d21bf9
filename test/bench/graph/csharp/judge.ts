// Asks Roslyn what each call names.
import { join } from "node:path";
import { runWithRoslyn } from "../../roslyn";
import { filesOf } from "../../source";
import { type Judgement, siteOf } from "../site";

export async function judge(root: string): Promise<Judgement> {
  const files = filesOf(root, ["cs"]);
  const rows = await runWithRoslyn(join(import.meta.dir, "Calls.cs"), root, files);
  return { files, sites: rows.map(siteOf) };
}
