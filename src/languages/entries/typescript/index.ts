// TypeScript and JavaScript share their rules: the grammars differ only in what JavaScript lacks.
import javascriptGrammar from "tree-sitter-javascript/tree-sitter-javascript.wasm" with { type: "file" };
import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" };
import typescriptGrammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" };
import { inertFor, type Language, type Preprocessed } from "../../core/language";
import { CONFIG_NAMES, unaskedImport } from "./bundlers";
import { componentFile } from "./components";
import { FORMATS } from "./components/formats";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { locate } from "./modules";
import { repair } from "./repair";
import { rules } from "./rules";

const COMMON_JS = /\brequire\(|\bexports\b/;

function preprocess(path: string, source: string): Preprocessed | undefined {
  const component = componentFile(path, source);
  if (!component) return undefined;
  const { langs, scripts, readMarkup } = component;
  if (!langs.some((lang) => /^(?:tsx?|typescript)$/.test(lang)))
    return { language: javascript, text: scripts, read: readMarkup };
  const language = langs.includes("tsx") ? { ...typescript, grammar: () => tsxGrammar } : typescript;
  return { language, text: repair(scripts), read: readMarkup };
}

export const typescript: Language = {
  name: "typescript",
  aliases: ["ts", "tsx"],
  extensions: [".ts", ".tsx", ".mts", ".cts", ...Object.keys(FORMATS)],
  interpreters: ["bun", "deno", "ts-node", "tsx", "vite-node"],
  manifests: new RegExp(`^(?:(?:package|[tj]sconfig.*)\\.json|${CONFIG_NAMES.map(RegExp.escape).join("|")})$`),
  dialect,
  grammar: (path) => (path.endsWith(".tsx") ? tsxGrammar : typescriptGrammar),
  repair,
  preprocess,
  withoutMarkup: (path, source) => componentFile(path, source)?.scripts ?? source,
  family: "javascript",
  begin: (file, root, source) => {
    const isModule = root.ofType("import_statement") || root.ofType("export_statement") || COMMON_JS.test(source);
    // Scripts share one global scope.
    if (!isModule && /\.[jt]sx?$/.test(file.path)) file.package = "";
  },
  rules,
  values,
  types,
  implicitNames:
    /^(?:toString|toJSON|valueOf|then|next|apply|handleEvent|ng[A-Z]\w+|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|load|loader|action|handle(?:r|Error|Fetch)?|middleware|onRequest|reroute|client(?:Loader|Action)|Component|ErrorBoundary|HydrateFallback|meta|links|shouldRevalidate|proxy|generate(?:(?:Image)?Metadata|StaticParams|Viewport|Sitemaps)|get(?:Static|ServerSide)P\w+|(?:de)?activate|up|down|seed)$/,
  implicitFiles:
    /(?:^|\/)(?:__mocks__\/|(?:gatsby-\w+|instrumentation)\.\w+$)|\.(?:stories|web|browser|native|ios|android)\.\w+$/,
  inert: {
    ...inertFor("import_statement"),
    export_statement: (node) => !!node.child("source") || !!node.ofType("export_clause"),
    call_expression: ({ first }) => first?.type === "identifier" && first.text === "require",
    // A key or a method of an object defines its name.
    property_identifier: ({ field, parent }) => field === "name" || (field === "key" && parent?.type === "pair"),
  },
  constructorName: "constructor",
  callName: "()",
  holders: {
    element: ["at", "find", "findLast", "get", "pop", "shift"],
    same: ["concat", "filter", "reverse", "slice", "sort", "splice", "toReversed", "toSorted", "values"],
    visit: ["every", "filter", "find", "findIndex", "findLast", "flatMap", "forEach", "map", "some", "sort", "then"],
  },
  locate,
  unaskedImport,
};

export const javascript: Language = {
  ...typescript,
  name: "javascript",
  aliases: ["js", "jsx"],
  extensions: [".js", ".jsx", ".mjs", ".cjs", ...Object.keys(FORMATS)],
  interpreters: ["node", "nodejs", "zx"],
  grammar: () => javascriptGrammar,
  repair: undefined,
};
