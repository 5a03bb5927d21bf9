// Functions, types and named values, wherever they stand.
import type { Reader } from "../../core/reader";
import type { Details, DraftEntry, Expression, Scope } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, item, member, parameter, result, self } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { namedType, parameterTypes, unquoted } from "./meanings";
import { claimState, OPTION_GROUP } from "./stores";

export const FUNCTION = /^(arrow_function|function_expression|generator_function|method_definition)$/;
const WRAPPER = /^(parenthesized|as|satisfies)_expression$/;
const STATEMENT_PART = /^(export_statement|ambient_declaration|lexical_declaration|variable_declaration)$/;

export function unwrapped(node: Syntax | undefined): Syntax | undefined {
  if (node?.type === "call_expression" && node.first?.text === "Object.freeze") {
    const frozen = unwrapped(node.last?.first);
    return frozen?.type === "object" ? frozen : node;
  }
  return node && WRAPPER.test(node.type) ? unwrapped(node.first) : node;
}

/** Whether a value is a function or class, or an object with one somewhere in it. Mere data is no symbol. */
export function holdsCode(node: Syntax | undefined): boolean {
  const value = unwrapped(node);
  if (node?.parent?.type === "pair" && node.parent.first?.type === "computed_property_name") return false;
  if (value?.type === "object") return value.children.some((each) => holdsCode(each.child("value") ?? each));
  return value !== undefined && (FUNCTION.test(value.type) || value.type === "class");
}

/** A declaration with the keywords and decorators before it. */
export function statementOf(node: Syntax): Syntax {
  const { parent } = node;
  const isAlone = node.type !== "variable_declarator" || parent?.children.length === 1;
  return parent && isAlone && STATEMENT_PART.test(parent.type) ? statementOf(parent) : node;
}

export function visibility(node: Syntax, file: Reader): Details {
  let outer = node.parent;
  while (outer && outer.type !== "export_statement" && STATEMENT_PART.test(outer.type)) outer = outer.parent;
  const isExported = outer?.type === "export_statement" && !outer.has("default");
  const isShared = isExported || file.package !== undefined || file.path.endsWith(".d.ts");
  return file.scope === file.top && !isShared ? { visibleTo: "file" } : {};
}

export function bindPattern(
  pattern: Syntax | undefined,
  value: Expression,
  bind: (name: Syntax, value: Expression) => void,
): void {
  if (!pattern) return;
  if (/^(identifier|shorthand_property_identifier_pattern|this)$/.test(pattern.type)) bind(pattern, value);
  else if (pattern.type.endsWith("assignment_pattern") || pattern.type === "rest_pattern")
    bindPattern(pattern.first, value, bind);
  else {
    pattern.children.forEach((part, place) => {
      if (pattern.type === "array_pattern") bindPattern(part, item(value, place), bind);
      else if (pattern.type === "object_pattern") {
        bindPattern(part.child("value") ?? part, member(value, (part.first ?? part).text), bind);
      }
    });
  }
}

export function bindLocals(pattern: Syntax | undefined, value: Expression, file: Reader): void {
  bindPattern(pattern, value, (name, part) => file.bind(name.text, part));
}

function bindTypeParameters(node: Syntax, file: Reader): void {
  for (const each of node.child("type_parameters")?.children ?? []) {
    file.bindTypeParameter(each.child("name")?.text ?? "", file.type(each.child("constraint")));
  }
}

/** The functions in a group of options, such as Vue's `methods`, are called on the object that holds the group. */
function receiverScope(members: Scope): Scope {
  const { owner, parent } = members;
  const isGroup = owner?.syntax?.node.type === "pair" && OPTION_GROUP.test(owner.entry.name);
  return isGroup && parent?.kind === "members" ? parent : members;
}

export function readFunction(node: Syntax, draft: DraftEntry | undefined, file: Reader): void {
  const members = file.inType ? file.scope : undefined;
  const own = members ? self(receiverScope(members).container) : null;
  const isStatic = (node.type === "method_definition" ? node : node.parent)?.has("static");
  file.inFunction(draft, () => {
    if (members || node.type !== "arrow_function") file.bind("this", isStatic ? classOf(own) : own);
    bindTypeParameters(node, file);
    const parameters = node.child("parameters")?.children ?? node.all("parameter");
    const offset = parameters[0]?.first?.type === "this" ? 1 : 0;
    parameters.forEach((each, place) => {
      const pattern = each.child("pattern") ?? each;
      const type = each.child("type");
      const value = type
        ? file.type(type)
        : (parameter(node.expected, place - offset) ?? file.value(each.child("value")));
      bindLocals(pattern, value, file);
      const isField = each.ofType("accessibility_modifier") || each.has("readonly");
      if (isField && members) file.define(each, pattern, "field", { value, scope: members });
      file.walkChildren(each);
    });
    if (draft) draft.entry.parameters = parameterTypes(node, file);
    file.declareResult(file.type(node.child("return_type")) ?? (draft ? null : result(node.expected)));
    const body = node.child("body");
    if (body?.type === "statement_block") return file.walkChildren(body);
    file.returns(body);
    file.walk(body);
  });
}

function readDecorators(node: Syntax, draft: DraftEntry, file: Reader): void {
  const decorators = node.children.filter(({ type }) => type === "decorator");
  if (decorators.length > 0) file.inBlock(() => decorators.forEach(file.walk, file), draft);
}

export function readType(node: Syntax, draft: DraftEntry, file: Reader): void {
  readDecorators(node, draft, file);
  if (node.parent?.type === "export_statement") readDecorators(node.parent, draft, file);
  file.inMembers(draft, () => {
    bindTypeParameters(node, file);
    const heritage = node.ofType("class_heritage");
    const clauses = heritage?.children ?? node.children.filter(({ type }) => type === "extends_type_clause");
    draft.entry.bases = clauses.flatMap((clause) => {
      if (/^(implements|extends_type)_clause$/.test(clause.type)) return clause.children.map((base) => file.type(base));
      return [namedType(clause.child("value") ?? clause, clause.child("type_arguments"), file)];
    });
    file.walk(heritage);
    const value = node.child("value");
    if (value && (value.type !== "object_type" || value.ofType("index_signature")))
      draft.entry.value = file.type(value);
    const parts = value?.type === "intersection_type" ? value.children : [value];
    readMembers(node.child("body"), file);
    for (const part of parts) if (part?.type === "object_type") readMembers(part, file);
  });
}

/** Reads the members of a class, interface, enum, object type or object. */
export function readMembers(body: Syntax | undefined, file: Reader): void {
  let decorators: Syntax[] = [];
  for (const node of body?.children ?? []) {
    const name = node.child("name") ?? node.child("property") ?? node.child("key");
    if (node.type === "decorator") {
      decorators.push(node);
      continue;
    }
    if (node.type === "call_signature") {
      file.alias("()", ["fn", file.type(node.child("return_type")), ...parameterTypes(node, file)]);
    } else if (node.type === "shorthand_property_identifier") file.alias(node.text, file.value(node));
    else if (node.type === "spread_element") file.alias("*", file.value(node.first));
    if (node.type === "property_identifier") file.define(node, node, "constant");
    else if (!name) file.inBlock(() => file.walk(node));
    else if (node.type === "enum_assignment") file.define(node, name, "constant");
    else if (node.type === "pair" && !holdsCode(node.last)) readPair(node, name, file);
    else {
      const isMethod = node.type.includes("method");
      const whole = decorators[0] ? node.startingAt(decorators[0].start) : node;
      const draft = defineValue(
        whole,
        name,
        isMethod ? node : node.child("value"),
        "field",
        file,
        {},
        node.child("type"),
      );
      if (node.type === "pair" && OPTION_GROUP.test(name.text)) raiseMembers(draft, node.last, file);
      if (name.type === "computed_property_name") file.inBlock(() => file.walk(name));
      if (node.has("static")) draft.entry.static = true;
      if (node.has("get")) Object.assign(draft.entry, { value: draft.entry.returns, returns: null });
      if (decorators.length > 0) file.inBlock(() => decorators.forEach(file.walk, file), draft);
      readDecorators(node, draft, file);
    }
    decorators = [];
  }
}

function raiseMembers(group: DraftEntry, object: Syntax | undefined, file: Reader): void {
  for (const each of object?.type === "object" ? object.children : []) {
    const name = each.child("name") ?? each.child("key") ?? each;
    if (name.type.endsWith("identifier")) file.alias(name.text, member(group, name.text));
  }
}

/** The data in an object is no symbol, but calls are followed through it. */
function readPair(node: Syntax, name: Syntax, file: Reader): void {
  if (node.last?.type === "identifier") file.alias(name.text, file.value(node.last));
  file.inBlock(() => file.walkChildren(node));
}

/** Defines a name as a function or class if that is its value, and otherwise as `kind`. */
export function defineValue(
  node: Syntax,
  name: Syntax,
  initial: Syntax | undefined,
  kind: SymbolKind,
  file: Reader,
  details: Details,
  type?: Syntax,
): DraftEntry {
  const value = unwrapped(initial);
  const placed = { ...details, named: name.type === "string" ? unquoted(name) : name.text, body: value?.child("body") };
  if (value && (FUNCTION.test(value.type) || value.type.endsWith("method_signature"))) {
    const draft = file.define(node, name, file.inType ? "method" : "function", placed);
    value.expected = file.type(type);
    readFunction(value, draft, file);
    return draft;
  }
  if (value?.type === "class") {
    const draft = file.define(node, name, "class", placed);
    readType(value, draft, file);
    return draft;
  }
  const own = file.inType ? self(file.enclosingType) : null;
  const draft = file.define(node, name, kind, placed);
  const declared = file.type(type);
  if (value?.type === "object" && !node.type.endsWith("field_definition")) {
    draft.entry.value = declared;
    file.inMembers(draft, () => readMembers(value, file));
    return draft;
  }
  file.inBlock(() => {
    if (own) file.bind("this", node.has("static") ? classOf(own) : own);
    if (!claimState(value, draft, file)) draft.entry.value = declared ?? file.value(initial);
    file.walk(initial);
  }, draft);
  return draft;
}
