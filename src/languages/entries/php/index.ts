import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" };
import { inertFor, type Language } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { rules } from "./rules";

export const php: Language = {
  name: "php",
  aliases: [],
  extensions: [".php", ".phtml"],
  dialect,
  grammar: () => grammar,
  begin: (file) => {
    file.package = "";
  },
  rules,
  values,
  types,
  implicitNames: /^__/,
  constructorName: "__construct",
  inert: inertFor("namespace_use_declaration namespace_name variable_name"),
  openNamespaces: true,
  // Properties and methods do not hide each other.
  reaches: ({ kind }, { isCall }) => !kind || isCall === (kind === "method"),
  locate: (specifier) => ({ package: specifier }),
};
