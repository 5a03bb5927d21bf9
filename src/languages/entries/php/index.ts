import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" };
import { inertFor, type Language } from "../../core/language";
import { dialect } from "./dialect";
import { types, values } from "./meanings";
import { rules } from "./rules";

/** The tags of a doc comment by which PHPUnit calls a method. */
const NAMING_TAG = /@(?:dataProvider|depends) +(?:[\w\\]+::)?(\w+)/g;

export const php: Language = {
  name: "php",
  aliases: [],
  extensions: [".php", ".phtml"],
  dialect,
  grammar: () => grammar,
  begin: (file, root, source) => {
    file.package = "";
    for (const { 0: tag, 1: name = "", index } of source.matchAll(NAMING_TAG))
      file.use(root.spanning(index + tag.length - name.length, index + tag.length), null);
  },
  rules,
  values,
  types,
  // Twig's `post.title` calls `getTitle`, and so do forms and serializers.
  implicitNames: /^(?:__|(?:get|set|is|has|boot)[A-Z]|(?:handle|boot|up|down)$)/,
  commentMark: /\*\s*@(?:test|before|after|[A-Z])(?:(?!\*\/).)*\*\/\s*$/s,
  findsSubclasses: true,
  constructorName: "__construct",
  inert: inertFor("namespace_use_declaration namespace_name variable_name"),
  openNamespaces: true,
  // Properties and methods do not hide each other.
  reaches: ({ kind }, { isCall }) => !kind || isCall === (kind === "method"),
  locate: (specifier) => ({ package: specifier }),
};
