import grammar from "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm" with { type: "file" };
import { inertFor, type Language, words } from "../../core/language";
import { locate, partsOf } from "../shared/jvm";
import { bodyRules, VISITORS } from "./bodies";
import { dialect } from "./dialect";
import { conversions, types, values } from "./meanings";
import { repair } from "./repair";
import { rules } from "./rules";

export const kotlin: Language = {
  name: "kotlin",
  aliases: ["kt"],
  extensions: [".kt", ".kts"],
  family: "jvm",
  dialect,
  grammar: () => grammar,
  repair,
  begin: (file, root) => {
    file.package = partsOf(root.ofType("package_header")?.last?.text ?? "").join(".");
  },
  rules: { ...rules, ...bodyRules },
  values,
  types,
  implicitNames: /^constructor$/,
  declaresOverrides: true,
  inert: {
    ...inertFor("import package_header this_expression"),
    identifier: (node) =>
      node.field === "label" ||
      (node.parent?.type === "value_argument" && node.parent.has("=") && node !== node.parent.last),
  },
  bareMembers: "methods",
  attachedMembers: true,
  overloads: {
    conversions,
    top: "Any",
    membersHideExtensions: true,
    lists: /^(Array|ArrayList|(Mutable)?(List|Set|Collection|Iterable|Iterator)|HashSet|Sequence|WeakReference)$/,
    maps: /^(Mutable|Hash|LinkedHash|ConcurrentHash)?Map$/,
  },
  holders: {
    element: words("get getValue getOrNull getOrPut first firstOrNull last lastOrNull single find next remove"),
    same: words("filter filterNot filterNotNull sortedBy reversed distinct take drop toList toSet asSequence iterator"),
    visit: VISITORS,
  },
  locate,
};
