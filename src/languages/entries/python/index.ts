import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" };
import { inertFor, type Language } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { CONFIG_NAMES, hasSubmodules, locate, locateMember } from "./modules";
import { rules } from "./rules";

export const NOTEBOOK_EXTENSION = ".ipynb";
/** Ends a line of a notebook's code where the line on disk goes on. */
export const INLINE_BREAK = "\v";

export const python: Language = {
  name: "python",
  aliases: ["py"],
  extensions: [".py", ".pyi", NOTEBOOK_EXTENSION],
  interpreters: ["pypy", "ipython", "uv", "pipx"],
  manifests: new RegExp(`^(?:${CONFIG_NAMES.map(RegExp.escape).join("|")})$`),
  indentsBlocks: true,
  dialect,
  grammar: () => grammar,
  repair: (source) => source.replaceAll(INLINE_BREAK, "\n"),
  rules,
  values,
  types,
  implicitNames:
    /^(?:pytest_|(?:setup|teardown)_|(?:set[uU]p|tear[dD]own)(?:Module)?$|_repr_|_missing_$|process_(?:view|exception|template_response|request|response|item)$|(?:(?:lambda_)?handler|write|flush|Meta|Media|Config)$)/,
  implicitFiles: /(?:^|\/)(?:(?:alembic|migrations)\/versions\/[^/]+|gunicorn[._]conf\w*\.py)$/,
  findsSubclasses: true,
  plainMarks: /^@(?:staticmethod|classmethod)$/,
  inert: {
    ...inertFor("import_statement import_from_statement future_import_statement"),
    // A docstring, and the list of what a module exports.
    expression_statement: ({ first }) => first?.type === "string" || first?.child("left")?.text === "__all__",
    identifier: ({ field, parent }) => field === "name" && parent?.type === "keyword_argument",
  },
  bareMembers: "body",
  constructorName: "__init__",
  callName: "__call__",
  holders: { element: ["get", "pop", "popleft", "setdefault"], same: ["copy", "values"] },
  locate,
  locateMember,
  hasSubmodules,
};
