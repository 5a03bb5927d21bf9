import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { element, holder, imported, item } from "../../core/terms";
import { resultType } from "./meanings";

/** The name in `*pkg.Type[T]`. */
function typeName(node: Syntax | undefined): Syntax | undefined {
  if (!node || node.type === "type_identifier") return node;
  return typeName(node.type === "qualified_type" ? node.last : node.first);
}

/** A lone spec stands with its keyword. */
const statementOf = (node: Syntax): Syntax => (node.parent && !node.parent.has("(") ? node.parent : node);

function bindTypeParameters(node: Syntax, file: Reader): void {
  for (const each of node.child("type_parameters")?.children ?? []) {
    for (const name of each.all("name")) file.bindTypeParameter(name.text, file.type(each.child("type")));
  }
}

function readFunction(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const body = node.child("body");
  const draft = name && file.define(node, name, file.inType ? "method" : "function", { body });
  file.inFunction(draft, () => {
    bindTypeParameters(node, file);
    for (const each of node.children.flatMap((list) => (list.type === "parameter_list" ? list.children : []))) {
      const type = file.type(each.child("type"));
      const value = each.type === "variadic_parameter_declaration" ? holder(type) : type;
      for (const parameter of each.all("name")) file.bind(parameter.text, value, { from: body?.start ?? node.end });
    }
    file.declareResult(resultType(node.child("result"), file));
    file.walk(body);
  });
}

function readMethod(node: Syntax, file: Reader): void {
  const receiver = node.child("receiver")?.first?.child("type");
  const type = typeName(receiver);
  if (!type) {
    readFunction(node, file);
    return;
  }
  file.inAttached(type.text, file.name(type), () => {
    for (const each of type.parent?.child("type_arguments")?.children ?? []) file.bindTypeParameter(each.text);
    readFunction(node, file);
  });
}

function readType(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const type = node.child("type");
  if (!name || !type) return;
  const kind = type.type === "struct_type" ? "struct" : type.type === "interface_type" ? "interface" : "type";
  const members = kind === "struct" ? type.first : kind === "interface" ? type : undefined;
  const body = kind === "interface" ? type.startingAt(type.start + "interface".length) : members;
  const bases: Expression[] = [];
  const draft = file.define(statementOf(node), name, kind, { body, bases });
  file.inMembers(draft, () => {
    bindTypeParameters(node, file);
    if (!members) draft.entry.value = file.type(type);
    for (const each of members?.children ?? []) {
      if (each.type === "method_elem") {
        readFunction(each, file);
        continue;
      }
      const value = file.type(each.child("type") ?? each);
      for (const field of each.all("name")) if (field.text !== "_") file.define(each, field, "field", { value });
      if (each.child("name")) continue;
      bases.push(value);
      if (kind === "struct") file.alias(typeName(each.child("type"))?.text ?? "", value);
    }
  });
}

/** The value of each name in `a, b := f()` or `a, b := x, y`. */
function valueAt(place: number, count: number, list: Syntax | undefined, file: Reader): Expression {
  const values = list?.type === "expression_list" ? list.children : [list];
  if (values.length === count) return file.value(values[place]);
  const [only] = values;
  return only?.type === "call_expression" ? item(file.value(only), place) : place === 0 ? file.value(only) : null;
}

function readSpec(node: Syntax, file: Reader): void {
  const names = node.all("name").filter(({ type }) => type === "identifier");
  const initial = node.child("value");
  const kind = node.type === "const_spec" ? "constant" : "variable";
  // A constant without a value repeats the type of the one before it.
  const typed = kind === "constant" && !initial ? node.parent?.first : node;
  const drafts = names.flatMap((name, place) => {
    const value = file.type(typed?.child("type")) ?? valueAt(place, names.length, initial, file);
    if (name.text === "_") return [];
    if (!file.scope.isLocal) return [file.define(statementOf(node), name, kind, { value })];
    file.bind(name.text, value, { from: node.end });
    return [];
  });
  file.inBlock(() => file.walk(initial), drafts[0]);
}

function readShortDeclaration(node: Syntax, file: Reader): void {
  const names = node.has(":=") ? (node.child("left")?.children ?? []) : [];
  const right = node.child("right");
  names.forEach((name, place) => {
    const ranged = place === names.length - 1 ? element(file.value(right)) : null;
    // A name that this scope already has is only assigned, and keeps its type.
    if (file.scope.bindings?.has(name.text)) return;
    file.bind(name.text, node.type === "range_clause" ? ranged : valueAt(place, names.length, right, file), {
      from: node.end,
    });
  });
  file.walkChildren(node);
}

function readImport(node: Syntax, file: Reader): void {
  const path = node.child("path")?.text.slice(1, -1) ?? "";
  const usualName = path.replace(/[/.]v\d+$/, "").replace(/^.*\/(go-)?|[-.]go$/g, "");
  const name = node.child("name")?.text ?? usualName;
  file.alias(name === "." ? "*" : name, imported(path), "file");
}

export const rules: Rules = {
  ...ruleFor("function_declaration func_literal", readFunction),
  method_declaration: readMethod,
  ...ruleFor("type_spec type_alias", readType),
  ...ruleFor("var_spec const_spec", readSpec),
  ...ruleFor("short_var_declaration range_clause receive_statement", readShortDeclaration),
  import_spec: readImport,
  ...ruleFor(
    "block if_statement for_statement expression_switch_statement type_switch_statement expression_case communication_case",
    readBlock,
  ),
  ...ruleFor("type_case default_case", (node, file) => {
    const [type, ...others] = node.all("type").filter((each) => each.type !== ",");
    const alias = node.parent?.child("alias");
    const value = type && others.length === 0 ? file.type(type) : file.value(node.parent?.child("value"));
    file.inBlock(() => {
      if (alias) file.bind(alias.text, value, { from: type?.end ?? node.start });
      file.walkChildren(node);
    });
  }),
  call_expression: (node, file) => {
    const callee = node.first?.type === "index_expression" ? node.first.first : node.first;
    const name = callee?.type === "selector_expression" ? callee.last : callee;
    if (name?.type.endsWith("identifier")) file.call(name, file.value(callee));
    file.walkChildren(node);
  },
};
