import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import { inertFor, type Language, words } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { locate, locateName } from "./modules";
import { rules } from "./rules";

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
  plainMarks: /^#\[(?:inline|cold|cfg|allow|expect|warn|deny|doc|must_use|deprecated|track_caller|derive|repr)\b/,
  declaresOverrides: true,
  inert: {
    ...inertFor("use_declaration lifetime label field_identifier inner_attribute_item"),
    mod_item: (node) => !node.child("body"),
  },
  attachedMembers: true,
  holders: {
    element: words("unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut"),
    same: words(`iter iter_mut into_iter as_ref as_mut as_deref as_slice clone cloned copied ok ok_or ok_or_else map_err context
      with_context get get_mut first last next peek pop take filter find rev skip values values_mut lock read write`),
    visit: words("map and_then filter filter_map flat_map for_each find any all position is_some_and retain"),
  },
  locate,
  locateName,
};
