import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" };
import type { Language } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { locate, locateMember } from "./modules";
import { rules } from "./rules";

export const python: Language = {
  name: "python",
  aliases: ["py"],
  extensions: [".py", ".pyi"],
  indentsBlocks: true,
  dialect,
  grammar: () => grammar,
  rules,
  values,
  types,
  bareMembers: "body",
  constructorName: "__init__",
  callName: "__call__",
  holders: { element: ["get", "pop", "popleft", "setdefault"], same: ["copy", "values"] },
  locate,
  locateMember,
};
