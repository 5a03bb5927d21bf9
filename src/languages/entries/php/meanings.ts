import { type Meaning, type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { either, element, holder, imported, instance, member, outside, result, self } from "../../core/terms";

const BUILT_IN =
  /^(?:null|void|never|true|false|bool(?:ean)?|int(?:eger)?|float|string|array|iterable|callable|object|mixed)$/i;
const COLLECTION = /^(?:array|list|iterable)<(?:[^,<>]+,\s*)?([^,<>]+)>$|^(.+)\[\]$/;
/** Enough for any doc comment. */
const COMMENT_WINDOW = 4000;

function currentNamespace(file: Reader): string {
  return file.scope.closest(({ owner }) => owner?.entry.kind === "module")?.owner?.entry.name ?? file.package ?? "";
}

export function absolute(name: string): Expression {
  const parts = name.split("\\").filter(Boolean);
  return member(imported(parts.slice(0, -1).join(".")), parts.at(-1) ?? "");
}

/** What `use` made of a name, which it does before the name is used. */
function importOf(name: string, file: Reader): Expression {
  const outermost = file.scope.closest(({ kind, owner }) => kind === "members" && owner?.entry.kind === "module");
  return (outermost ?? file.top).drafts?.get(name)?.find(({ syntax }) => !syntax)?.entry.value ?? null;
}

function resolveName(name: string, file: Reader): Expression {
  if (name.startsWith("\\")) return absolute(name);
  const [first = "", ...rest] = name.replace(/^namespace\\/, "").split("\\");
  return rest.reduce(member, importOf(first, file) ?? member(imported(currentNamespace(file)), first));
}

/** A bare name falls back to the global namespace, and then to the language's own functions. */
export function functionNamed(node: Syntax, file: Reader): Expression {
  const name = node.text;
  if (/^\\\w+$/.test(name)) return ["in", imported(""), name.slice(1), outside];
  if (node.type !== "name" || importOf(name, file)) return resolveName(name, file);
  return ["in", imported(currentNamespace(file)), name, ["in", imported(""), name, outside]];
}

function typeNamed(name: string, at: Syntax, file: Reader): Expression {
  if (/^(?:self|static|\$this)$/i.test(name)) {
    const own = file.scope.closest(({ kind, bindings }) => kind === "members" || !!bindings?.has("$this"));
    if (own?.kind !== "members") return null;
    return /^self$/i.test(name) ? instance(file.enclosingType) : self(file.enclosingType);
  }
  if (name !== "parent") return BUILT_IN.test(name) ? null : instance(resolveName(name, file));
  let type: Syntax | undefined = at;
  while (type && type.child("body")?.type !== "declaration_list") type = type.parent;
  const base = type?.ofType("base_clause")?.first;
  return base?.text === "parent" ? null : file.type(base);
}

/** The type that the doc comment before a node gives after a tag, for `@param` before the variable's name. */
export function documented(node: Syntax, tag: string, file: Reader, variable = ""): Expression {
  const before = node.spanning(Math.max(0, node.start - COMMENT_WINDOW), node.start).text.trimEnd();
  if (!before.endsWith("*/")) return null;
  const tags = before.slice(before.lastIndexOf("/**")).matchAll(/@(\w+)[ \t]+((?:, |[^\s*])+)(?:[ \t]+(\$\w+))?/g);
  const written = [...tags].find((each) => each[1] === tag && (!variable || each[3] === variable))?.[2];
  const read = (text: string): Expression => {
    const [, item = "", listed = item] = COLLECTION.exec(text) ?? [];
    if (listed) return holder(read(listed));
    return /^\??[\w\\$]+(?:<.*>)?$/.test(text) ? typeNamed(text.replace(/^\?|<.*/g, ""), node, file) : null;
  };
  return either(written?.split("|").map(read) ?? []);
}

/** What stands before `::` or `->`. */
const ownerOf = (node: Syntax, file: Reader): Expression =>
  node.child("object") ? file.value(node.first) : (file.type(node.first) ?? file.value(node.first));

export const memberOf: Meaning = (node, file) => {
  const name = node.child("name") ?? node.last;
  const isStaticProperty = node.type === "scoped_property_access_expression";
  return name?.type === "name" || isStaticProperty
    ? member(ownerOf(node, file), name?.text.replace("$", "") ?? "")
    : null;
};

export const METHOD_CALLS = "member_call_expression nullsafe_member_call_expression scoped_call_expression";

export const values: Meanings = {
  variable_name: (node, file) => (node.text === "$this" ? typeNamed("static", node, file) : file.name(node)),
  ...meaningFor(
    "member_access_expression nullsafe_member_access_expression scoped_property_access_expression",
    memberOf,
  ),
  class_constant_access_expression: memberOf,
  ...meaningFor(METHOD_CALLS, (node, file) => result(memberOf(node, file))),
  function_call_expression: (node, file) =>
    node.first?.type.endsWith("name") && node.first.type !== "variable_name"
      ? result(functionNamed(node.first, file))
      : null,
  object_creation_expression: (node, file) => file.type(node.first),
  ...meaningFor("parenthesized_expression clone_expression", (node, file) => file.value(node.first)),
  assignment_expression: (node, file) => file.value(node.last),
  subscript_expression: (node, file) => element(file.value(node.first)),
  binary_expression: (node, file) =>
    node.child("operator")?.type === "??" ? either([file.value(node.first), file.value(node.last)]) : null,
  conditional_expression: (node, file) => either([file.value(node.child("body") ?? node.first), file.value(node.last)]),
};

export const types: Meanings = {
  ...meaningFor("name qualified_name relative_name relative_scope", (node, file) => typeNamed(node.text, node, file)),
  ...meaningFor("named_type optional_type union_type intersection_type type_list", (node, file) =>
    either(node.children.map((each) => file.type(each))),
  ),
};
