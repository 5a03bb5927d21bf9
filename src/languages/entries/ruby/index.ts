import grammar from "tree-sitter-ruby/tree-sitter-ruby.wasm" with { type: "file" };
import type { Language } from "../../core/language";
import { dialect } from "./dialect";
import { values } from "./meanings";
import { rules } from "./rules";

export const ruby: Language = {
  name: "ruby",
  aliases: ["rb"],
  extensions: [".rb", ".rake", ".gemspec", ".ru"],
  dialect,
  grammar: () => grammar,
  begin: (file) => {
    file.package = "";
  },
  rules,
  values,
  types: {},
  // A setter is called by `+=`, and for each key of `update(title: …)`.
  implicitNames:
    /^(?:\w+=|to_\w+|as_json|inspect|each|call|hash|eql\?|coerce|method_missing|respond_to_missing\?|const_missing|inherited|included|extended|prepended|initialize_\w+|setup|teardown)$/,
  findsSubclasses: true,
  constructorName: "initialize",
  bareMembers: "methods",
  openNamespaces: true,
  // A class and its instances share their constants, and nothing else.
  reaches: (entry, { isOnType }) =>
    (!!entry.kind && entry.kind !== "method" && entry.kind !== "field") || !!entry.static === isOnType,
  // Whatever file defines a constant, every other file sees it.
  locate: () => undefined,
};
