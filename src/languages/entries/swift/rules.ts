import { type Rules, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Details, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { builtIn, instance } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { isConditional } from "../shared/conditionals";
import { declareParameters, type Parameter } from "../shared/overloads";
import { bindPattern } from "./bodies";
import { isType, nameOf, namesIn, typeIn, typeNamed } from "./meanings";

const KINDS: Record<string, SymbolKind> = { struct: "struct", enum: "enum", protocol: "interface" };

const hasModifier = (node: Syntax | undefined, words: RegExp): boolean =>
  node?.ofType("modifiers")?.children.some(({ text }) => words.test(text)) ?? false;
const isStatic = (node: Syntax): boolean => node.has("class") || hasModifier(node, /^(static|class)$/);

function detailsOf(node: Syntax, name: Syntax): Details & { named: string } {
  // An extension's access level is that of its members.
  const isPrivate = [node, node.parent?.parent].some((each) => hasModifier(each, /^(file)?private$/));
  return { named: nameOf(name), ...(isStatic(node) && { static: true }), ...(isPrivate && { visibleTo: "file" }) };
}

/** Binds `<T: Bound>`, and the names that a `where` clause constrains. */
function bindTypeParameters(node: Syntax, file: Reader): void {
  const constraints = node.ofType("type_constraints")?.children.flatMap(({ first }) => first ?? []) ?? [];
  const bounds = new Map(constraints.map((each) => [each.first?.text ?? "", typeIn(each, file)]));
  for (const each of node.ofType("type_parameters")?.children ?? []) {
    const name = each.first?.text ?? "";
    file.bindTypeParameter(name, typeIn(each, file) ?? bounds.get(name));
  }
  if (file.scope.attachedTo) for (const [name, bound] of bounds) file.bindTypeParameter(name, bound);
}

const basesOf = (node: Syntax, file: Reader): Expression[] =>
  node.children.filter(({ type }) => type === "inheritance_specifier").map((base) => typeIn(base, file));

function readExtension(node: Syntax, type: Syntax, file: Reader): void {
  const builtInName = type.type === "dictionary_type" ? "Dictionary" : "Array";
  const isNamed = type.type === "user_type";
  const attachedTo = {
    name: isNamed ? namesIn(type).map(nameOf).join(".") : builtInName,
    type: isNamed ? typeNamed(type, file) : file.type(type),
  };
  const bases = basesOf(node, file);
  if (bases.length > 0) file.addBases(attachedTo, bases);
  file.inAttached(attachedTo.name, attachedTo.type, () => {
    bindTypeParameters(node, file);
    file.walk(node.child("body"));
  });
}

function readType(node: Syntax, file: Reader): void {
  const [name, body, keyword = ""] = [node.child("name"), node.child("body"), node.child("declaration_kind")?.type];
  if (name && keyword === "extension") readExtension(node, name, file);
  if (!name || keyword === "extension") return;
  const draft = file.define(node, name, KINDS[keyword] ?? "class", { body, ...detailsOf(node, name) });
  file.inBlock(() => {
    bindTypeParameters(node, file);
    draft.entry.bases = basesOf(node, file);
  });
  file.inMembers(draft, () => {
    bindTypeParameters(node, file);
    file.walk(body);
  });
}

function parametersOf(node: Syntax, file: Reader): (Parameter & { label: string })[] {
  return node.children.flatMap((each, place) => {
    if (each.type !== "parameter") return [];
    const [isOptional, isVariadic] = [node.children[place + 1]?.field === "default_value", each.text.endsWith("...")];
    const label = nameOf(each.child("external_name") ?? each.child("name")) + (isOptional || isVariadic ? "?" : "");
    const type = isVariadic ? builtIn("Array", [typeIn(each, file)]) : typeIn(each, file);
    return [{ name: each.child("name"), type, isOptional, isVariadic, label }];
  });
}

/** `deinit` and `subscript` are named by their keywords. */
function nameOfFunction(node: Syntax): Syntax | undefined {
  const keyword = /^(deinit|subscript)_/.exec(node.type)?.[1];
  if (!keyword) return node.child("name");
  const from = node.ofType("modifiers")?.end ?? node.start;
  const start = from + node.startingAt(from).text.indexOf(keyword);
  return node.spanning(start, start + keyword.length);
}

function readFunction(node: Syntax, file: Reader): void {
  const [name, body] = [nameOfFunction(node), node.child("body") ?? node.ofType("computed_property")];
  if (!name) return;
  const draft = file.define(node, name, file.inType ? "method" : "function", { body, ...detailsOf(node, name) });
  file.inFunction(draft, () => {
    bindTypeParameters(node, file);
    const parameters = parametersOf(node, file);
    declareParameters(draft, parameters, file);
    if (parameters.length > 0) draft.entry.labels = parameters.map(({ label }) => label);
    if (draft.scope.attachedTo && isConditional(node, /\b(swift|compiler)\(/)) draft.entry.mayBePolyfill = true;
    file.declareResult(typeIn(node, file));
    if (isStatic(node)) file.alias("*", file.enclosingType);
    file.walkChildren(node);
  });
}

/** One declaration may hold several patterns, each followed by its own type, value and accessors. */
function readProperties(node: Syntax, file: Reader): void {
  const patterns = node.children.filter(({ type }) => type === "pattern");
  patterns.forEach((pattern, place) => {
    const parts = node.children.filter(
      ({ start }) => start >= pattern.end && start < (patterns[place + 1]?.start ?? node.end),
    );
    const declared = typeIn(
      parts.find(({ type }) => type === "type_annotation"),
      file,
    );
    const value = declared ?? file.value(parts.find(({ field }) => field === "value"));
    const name = file.scope.isLocal ? undefined : pattern.child("bound_identifier");
    const body = parts.find(({ type }) =>
      /^(computed_property|willset_didset_block|protocol_property_requirements)$/.test(type),
    );
    const kind = file.inType ? "field" : node.ofType("value_binding_pattern")?.text === "let" ? "constant" : "variable";
    const draft = name && file.define(node, name, kind, { body, value, ...detailsOf(node, name) });
    if (file.scope.isLocal) bindPattern(pattern, value, file, parts.at(-1)?.end ?? pattern.end);
    file.inBlock(() => {
      if (body) for (const implicit of ["newValue", "oldValue"]) file.bind(implicit, value);
      for (const part of parts) file.walk(part);
    }, draft);
  });
}

export const rules: Rules = {
  ...ruleFor("class_declaration protocol_declaration", readType),
  ...ruleFor("typealias_declaration associatedtype_declaration", (node, file) => {
    const name = node.child("name");
    const draft = name && file.define(node, name, "type", detailsOf(node, name));
    if (!draft) return;
    file.inBlock(() => {
      bindTypeParameters(node, file);
      draft.entry.value = file.type(node.children.find(isType));
    });
  }),
  ...ruleFor(
    "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration",
    readFunction,
  ),
  ...ruleFor("property_declaration protocol_property_declaration", readProperties),
  enum_entry: (node, file) => {
    const value = instance(file.enclosingType);
    for (const name of node.all("name"))
      file.define(node, name, "constant", { value, static: true, named: nameOf(name) });
  },
};
