import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" };
import { inertFor, type Language, words } from "../../core/language";
import { locate, partsOf } from "../shared/jvm";
import { dialect } from "./dialect";
import { conversions, types, values } from "./meanings";
import { rules } from "./rules";

export const java: Language = {
  name: "java",
  aliases: [],
  extensions: [".java"],
  family: "jvm",
  dialect,
  grammar: () => grammar,
  begin: (file, root) => {
    file.package = partsOf(root.ofType("package_declaration")?.last?.text ?? "").join(".");
  },
  rules,
  values,
  types,
  implicitNames:
    /^(?:(?:get|is|set)[A-Z]\w*|toString|equals|hashCode|clone|finalize|(?:read|write)(?:Object|Resolve|Replace)|readObjectNoData|run|call|close|compare(?:To)?|iterator|hasNext|next)$/,
  overrideMark: /@Override\b/,
  plainMarks: /^@(?:Deprecated|SuppressWarnings|SafeVarargs|Nullable|No[nt][Nn]ull)$/,
  inert: {
    ...inertFor("import_declaration package_declaration"),
    // Only a call or `::` reaches a method, and a class has a capital.
    identifier: ({ text }) => /^[a-z]/.test(text),
  },
  bareMembers: "methods",
  // Kotlin extends Java's types.
  attachedMembers: true,
  constructorsBearTypeName: true,
  overloads: {
    conversions,
    top: "Object",
    lists:
      /^(\[\]|(Array|Linked)?List|(Hash|LinkedHash|Sorted|Tree)?Set|Collection|Itera(ble|tor)|Queue|(Array)?Deque|Stream|Optional|Supplier|ThreadLocal|(Atomic|Weak)Reference)$/,
    maps: /^(Hash|LinkedHash|Sorted|Tree|Concurrent|ConcurrentHash)?Map$/,
  },
  holders: {
    element: words("get getFirst getLast getOrDefault computeIfAbsent next peek poll pop orElse orElseGet orElseThrow"),
    same: words("stream iterator filter sorted distinct limit skip findFirst findAny subList toList"),
    visit: words("forEach filter map flatMap mapToInt mapToLong anyMatch allMatch noneMatch removeIf ifPresent"),
  },
  locate,
};
