import grammar from "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm" with { type: "file" };
import { inertFor, type Language, words } from "../../core/language";
import { withoutConditionals } from "../shared/conditionals";
import { conversionsOf } from "../shared/overloads";
import { bodyRules } from "./bodies";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { rules } from "./rules";

const VALUE_BEFORE_COLON = /^(?:dictionary_literal|ternary_expression|navigation_suffix)$/;

export const swift: Language = {
  name: "swift",
  aliases: [],
  extensions: [".swift"],
  dialect,
  grammar: () => grammar,
  repair: (source) => withoutConditionals(source, (code) => !/[,:=]$/.test(code)),
  // Only build settings say which files make a module, so all see each other.
  begin: (file) => {
    file.package = "";
  },
  rules: { ...rules, ...bodyRules },
  values,
  types,
  // The last serve the usual protocols, which an extension in any file may adopt.
  implicitNames:
    /^(?:deinit|subscript|callAsFunction|wrappedValue|projectedValue|build[A-Z]\w+|id|hash|encode|description|errorDescription)$/,
  plainMarks: /^@(?:discardableResult|inlinable|inline|available|escaping|MainActor|usableFromInline)$/,
  constructorName: "init",
  inert: {
    ...inertFor("import_declaration value_argument_label"),
    // The label of a parameter, or of a part of a tuple or a pattern.
    simple_identifier: (node) =>
      node.field === "external_name" ||
      (node.spanning(node.end, node.end + 1).text === ":" && !VALUE_BEFORE_COLON.test(node.parent?.type ?? "")),
  },
  bareMembers: "methods",
  attachedMembers: true,
  overloads: {
    conversions: conversionsOf("String, Bool, Int, Float, Double: CGFloat, CGFloat: Double, Array, Dictionary"),
    top: "Any",
    lists: /^(Array|ContiguousArray|ArraySlice|Set)$/,
    maps: /^Dictionary$/,
  },
  holders: {
    element: words("first last popLast removeFirst removeLast removeValue randomElement"),
    same: words("filter sorted reversed dropFirst dropLast prefix suffix lazy"),
    visit: words("forEach map compactMap flatMap filter first last contains allSatisfy firstIndex removeAll"),
  },
  locate: () => "outside",
};
