// The C# compiler's parser. Ctags overlooks constrained generic methods and expression bodies.
import { join } from "node:path";
import { runWithRoslyn } from "../../roslyn";
import type { Definition, Judge } from "../compare";

export const judge: Judge = async (root, files) => {
  const rows = await runWithRoslyn(join(import.meta.dir, "Definitions.cs"), root, files);
  return rows.map(([path, line, name, scope, kind]) => ({ path, line: Number(line), name, scope, kind }) as Definition);
};
