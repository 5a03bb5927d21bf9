import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import { inertFor, type Language } from "../../core/language";
import { judge } from "./conditions";
import { dialect } from "./dialect";
import { values } from "./meanings";
import { locate, locateName, parentModule, unaskedImport } from "./modules";
import { rules } from "./rules";
import { libraryType } from "./signatures";
import { types } from "./types";

export const rust: Language = {
  name: "rust",
  aliases: ["rs"],
  extensions: [".rs"],
  manifests: /^Cargo\.toml$/,
  inlineTests: /^#\[cfg\(test\)\]\s*mod \w+\s*\{/m,
  dialect,
  grammar: () => grammar,
  rules,
  values,
  types,
  // `#[serde(with = "hex")]` names only their module.
  implicitNames: /^(?:de)?serialize$/,
  plainMarks: /^#\[(?:inline|cold|cfg|allow|expect|warn|deny|doc|must_use|deprecated|track_caller|derive|repr)\b/,
  declaresOverrides: true,
  inert: {
    ...inertFor("use_declaration extern_crate_declaration lifetime label field_identifier inner_attribute_item"),
    mod_item: (node) => !node.child("body"),
  },
  attachedMembers: true,
  traits: { libraryType, judge, parentModule },
  locate,
  locateName,
  unaskedImport,
};
