import grammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" };
import { inertFor, type Language } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { isInDefaultBuild, locate, packageOf } from "./modules";
import { rules } from "./rules";

export const go: Language = {
  name: "go",
  aliases: ["golang"],
  extensions: [".go"],
  manifests: /^go\.mod$/,
  dialect,
  grammar: () => grammar,
  begin: (file, root, source) => {
    const clause = root.ofType("package_clause");
    file.package = packageOf(file.path, clause?.first?.text ?? "");
    file.dormant = !isInDefaultBuild(file.path, source.slice(0, clause?.start));
  },
  rules,
  values,
  types,
  inert: inertFor("import_declaration package_clause label_name"),
  attachedMembers: true,
  locate,
};
