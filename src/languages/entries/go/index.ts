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
  // A method serves an interface without saying so. These are those of the standard library and the usual others.
  implicitNames:
    /^(?:init|(?:Benchmark|Example|Fuzz|Marshal|Unmarshal|Gob|Serve)\w*|(?:Go)?String|Error|Unwrap|Is|As|Format|Len|Less|Swap|Push|Pop|(?:Read|Write)(?:At|From|To|Byte|Rune|String|Header|Dir|File)?|Seek|Close|Flush|Header|Hijack|RoundTrip|Scan|Value|[GS]et|Lock|Unlock|Open|Stat|Name|Size|Mode|ModTime|IsDir|Sys|Deadline|Done|Err|Timeout|Temporary|Accept|Network|(?:Local|Remote)?Addr|Set\w*Deadline|Sum|Reset|BlockSize|LogValue|Visit|Init|Update|View|TableName|(?:Before|After)(?:Create|Save|Update|Delete|Find)|Reconcile|Describe|Collect|Fire|Levels)$/,
  hiddenNames: /^[a-z_]/,
  commentMark: /\/\/(?:export|go:linkname|go:wasmexport) .*\r?\n$/,
  inert: {
    ...inertFor("import_declaration package_clause label_name"),
    // The key in a literal is a field, or a value that can be compared, which a function cannot.
    literal_element: ({ field, first }) => field === "key" && first?.type === "identifier",
    identifier: ({ field, parent }) => field === "name" && !!parent?.type.endsWith("parameter_declaration"),
    // A method adds to its type, and does not use it.
    parameter_list: ({ field }) => field === "receiver",
    field_identifier: ({ field }) => field === "name",
  },
  attachedMembers: true,
  locate,
};
