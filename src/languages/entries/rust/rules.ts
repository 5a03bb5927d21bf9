import { type Rule, type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Draft, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { either, element, imported, instance, item, member, parameter, self, tuple } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { lastName, pathValue } from "./meanings";

/** The attributes that stand before an item, the first first. */
function attributesOf(node: Syntax): Syntax[] {
  const siblings = node.parent?.children ?? [];
  const end = siblings.indexOf(node);
  let start = end;
  while (siblings[start - 1]?.type === "attribute_item") start--;
  return siblings.slice(start, end);
}

function define(node: Syntax, kind: SymbolKind, file: Reader): Draft | undefined {
  const name = node.child("name");
  const whole = node.startingAt((attributesOf(node)[0] ?? node).start);
  const body = node.child("body");
  return name && file.define(whole, name, kind, { body: body?.type.startsWith("ordered") ? undefined : body });
}

function bindPattern(pattern: Syntax | undefined, value: Expression, from: number, file: Reader): void {
  if (!pattern) return;
  const parts = pattern.children.filter(({ field }) => field !== "type" && field !== "condition");
  const bindParts = (partValue: (part: Syntax, place: number) => Expression): void => {
    for (const [place, part] of parts.entries()) bindPattern(part, partValue(part, place), from, file);
  };
  const type = pattern.child("type");
  if (/^(shorthand_field_)?identifier$/.test(pattern.type)) {
    // A capital starts a constant or variant.
    if (!/^[A-Z]/.test(pattern.text)) file.bind(pattern.text, value, { from });
  } else if (pattern.type === "tuple_pattern") bindParts((_, place) => item(value, place));
  else if (pattern.type === "struct_pattern") {
    bindParts((part) => member(instance(pathValue(type, file)), part.child("name")?.text ?? ""));
  } else if (pattern.type === "tuple_struct_pattern") {
    const isWrapper = type?.text === "Some" || type?.text === "Ok";
    bindParts((_, place) => (isWrapper ? element(value) : parameter(pathValue(type, file), place)));
  } else if (pattern.type !== "scoped_identifier") bindParts(() => (pattern.type === "slice_pattern" ? null : value));
}

function bindTypeParameters(node: Syntax, file: Reader): void {
  const predicates = node.ofType("where_clause")?.children ?? [];
  for (const each of node.child("type_parameters")?.children ?? []) {
    const name = each.child("name")?.text;
    if (each.type !== "type_parameter" || !name) continue;
    const bounded = [each, ...predicates.filter(({ first }) => first?.text === name)];
    file.bindTypeParameter(name, either(bounded.map((part) => file.type(part.child("bounds")))));
  }
}

function readFunction(node: Syntax, file: Reader): void {
  const draft = define(node, file.inType ? "method" : "function", file);
  const trait = node.parent?.parent?.child("trait");
  if (draft && trait) draft.entry.bases = [file.type(trait)];
  file.inFunction(draft, () => {
    bindTypeParameters(node, file);
    const parameters = node
      .child("parameters")
      ?.children.filter(({ type }) => !/^(self_parameter|attribute_item)$/.test(type));
    const given = parameters?.map((each, place) => {
      const value = each.type === "parameter" ? file.type(each.child("type")) : parameter(node.expected, place);
      bindPattern(each.child("pattern") ?? each, value, each.end, file);
      return value;
    });
    if (draft) draft.entry.parameters = given;
    file.declareResult(file.type(node.child("return_type")));
    file.walk(node.child("body"));
  });
}

function typeItem(kind: SymbolKind): Rule {
  return (node, file) => {
    const draft = define(node, kind, file);
    if (!draft) return;
    file.inMembers(draft, () => {
      bindTypeParameters(node, file);
      file.bind("self", self(draft));
      const body = node.child("body");
      if (body?.type === "ordered_field_declaration_list") {
        draft.entry.parameters = body.all("type").map((type) => file.type(type));
        draft.entry.value = tuple(draft.entry.parameters);
      } else if (kind === "constant") draft.entry.value = self(draft.scope.container);
      else draft.entry.value = file.type(node.child("type"));
      if (kind === "constant") draft.entry.returns = instance(draft.scope.container);
      draft.entry.bases = node.child("bounds")?.children.map((bound) => file.type(bound));
      file.walkChildren(body);
    });
  };
}

function valueItem(kind: SymbolKind): Rule {
  return (node, file) => {
    const value = file.type(node.child("type"));
    const draft = file.scope.isLocal ? undefined : define(node, kind, file);
    if (draft) draft.entry.value = value;
    else file.bind(node.child("name")?.text ?? "", value);
    file.inBlock(() => file.walk(node.child("value")), draft);
  };
}

function readImpl(node: Syntax, file: Reader): void {
  const written = node.child("type");
  const name = lastName(written);
  const path = name?.parent?.type === "scoped_type_identifier" ? name.parent : name;
  const attachedTo = { name: name?.text ?? "impl", type: pathValue(path, file) };
  file.inAttached(attachedTo.name, attachedTo.type, () => {
    bindTypeParameters(node, file);
    // The bounds of the type's arguments are written here, not on the type.
    const isGeneric = name?.parent?.type === "generic_type";
    file.bind("self", isGeneric ? file.type(written) : self(attachedTo.type));
    if (node.child("trait")) file.addBases(attachedTo, [file.type(node.child("trait"))]);
    file.walkChildren(node.child("body"));
  });
}

function readUse(node: Syntax | undefined, prefix: Expression, file: Reader): void {
  const pathOf = (path: Syntax | undefined): Expression => {
    if (!path || (prefix && path.type === "self")) return prefix;
    if (!prefix) return pathValue(path, file);
    return member(path.type === "scoped_identifier" ? pathOf(path.first) : prefix, (path.last ?? path).text);
  };
  if (node?.type === "use_list") for (const each of node.children) readUse(each, prefix, file);
  else if (node?.type === "scoped_use_list") readUse(node.child("list"), pathOf(node.child("path")), file);
  else if (node?.type === "use_wildcard") file.alias("*", pathOf(node.first));
  else if (node?.type === "use_as_clause") file.alias(node.last?.text ?? "", pathOf(node.first));
  else if (node) {
    const named = node.type === "self" ? node.parent?.parent?.child("path") : node;
    file.alias(lastName(named)?.text ?? "", pathOf(node));
  }
}

function readModule(node: Syntax, file: Reader): void {
  const body = node.child("body");
  const draft = body && define(node, "module", file);
  if (draft) {
    file.inMembers(draft, () => file.walkChildren(body));
    return;
  }
  const name = node.child("name")?.text ?? "";
  const path = attributesOf(node).flatMap(({ text }) => /^#\[path\s*=\s*"(.*)"/.exec(text)?.[1] ?? [])[0];
  let nested = name;
  for (let outer = file.scope.owner; outer; outer = outer.scope.owner) nested = `${outer.entry.name}/${nested}`;
  file.alias(name, imported(path ?? `./${nested}`));
}

/** A macro's arguments are only tokens, in which `a.b(…)` and `a::b(…)` are still calls. */
function readTokens(node: Syntax, file: Reader): void {
  const source = node.text;
  let value: Expression = null;
  node.children.forEach((token, place) => {
    const before = node.children[place - 1];
    const gap = source.slice((before?.end ?? node.start) - node.start, token.start - node.start).trim();
    if (token.type === "token_tree") {
      const isCall = before?.type === "identifier" && gap === "" && source[token.start - node.start] === "(";
      if (isCall) file.call(before, value);
      value = isCall && value ? ["()", value, -1] : null;
      readTokens(token, file);
    } else if (gap === "." || gap === "::") value = member(value, token.text);
    else if (/(^|[^.])\.$|::$|\bfn$/.test(gap)) value = null;
    else value = token.type === "crate" || token.type === "super" ? pathValue(token, file) : file.value(token);
  });
}

export const rules: Rules = {
  ...ruleFor("function_item function_signature_item closure_expression", readFunction),
  ...ruleFor("struct_item union_item", typeItem("struct")),
  ...ruleFor("type_item associated_type", typeItem("type")),
  enum_item: typeItem("enum"),
  enum_variant: typeItem("constant"),
  trait_item: typeItem("trait"),
  const_item: valueItem("constant"),
  static_item: valueItem("variable"),
  field_declaration: valueItem("field"),
  macro_definition: (node, file) => {
    const name = node.child("name");
    if (name) file.define(node, name, "macro", { body: node.startingAt(name.end) });
  },
  impl_item: readImpl,
  mod_item: readModule,
  use_declaration: (node, file) => readUse(node.child("argument"), null, file),
  ...ruleFor("let_declaration let_condition", (node, file) => {
    const value = file.type(node.child("type")) ?? file.value(node.child("value"));
    bindPattern(node.child("pattern"), value, node.end, file);
    file.walkChildren(node);
  }),
  ...ruleFor("block if_expression while_expression", readBlock),
  ...ruleFor("for_expression match_arm", (node, file) => {
    const isLoop = node.type === "for_expression";
    const subject = (isLoop ? node : node.parent?.parent)?.child("value");
    const value = isLoop ? element(file.value(subject)) : file.value(subject);
    file.inBlock(() => {
      bindPattern(node.child("pattern"), value, subject?.end ?? node.start, file);
      file.walkChildren(node);
    });
  }),
  call_expression: (node, file) => {
    const name = lastName(node.first);
    const receiver = name?.parent?.type === "field_expression" ? name.parent.first : undefined;
    // A trait of the repository may give methods to any type, so one that is not found is still a possible call.
    const callee: Expression =
      name && receiver ? ["in", file.value(receiver), name.text, null] : file.value(node.first);
    file.call(name, callee, node.child("arguments")?.children);
    file.walkChildren(node);
  },
  macro_invocation: (node, file) => {
    file.call(lastName(node.first), file.value(node.first));
    if (node.last) readTokens(node.last, file);
  },
  attribute_item: () => {},
};
