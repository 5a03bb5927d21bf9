import { type Rule, type Rules, readBlock, readReturn, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { DraftEntry } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, element, instance, lambda, MODULE_VALUE, member, UNSPELT, WHOLE_MODULE } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { lastAssigned, readAssignment, readDefinedProperty } from "./assignments";
import { formatOf } from "./components/formats";
import {
  bindLocals,
  bindPattern,
  defineValue,
  FUNCTION,
  readFunction,
  readMembers,
  readType,
  statementOf,
  unwrapped,
  visibility,
} from "./definitions";
import { readExport, readImport } from "./imports";
import { requiredModule, unquoted } from "./meanings";
import { makerOfStore, stateOwners } from "./stores";

function readDeclarator(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const initial = node.child("value");
  // In `const A = module.exports = …`, the declaration is the symbol and the export stands for it.
  if (name && initial?.type === "assignment_expression" && initial.first?.text === "module.exports") {
    defineValue(statementOf(node), name, lastAssigned(initial), "constant", file, { visibleTo: "file" });
    file.alias(MODULE_VALUE, file.name(name), "importers");
    return;
  }
  const type = node.child("type");
  const kind = node.parent?.child("kind")?.type === "const" ? "constant" : "variable";
  const isImport = requiredModule(initial?.type === "member_expression" ? initial.first : initial) !== null;
  const isCode = FUNCTION.test(unwrapped(initial)?.type ?? "") || initial?.type === "class";
  if (name?.type === "identifier" && !isImport && (isCode || !file.scope.isLocal)) {
    defineValue(statementOf(node), name, initial, kind, file, visibility(node, file), type);
    return;
  }
  const isHoisted = node.parent?.type === "variable_declaration";
  const scope = (isHoisted && file.scope.closest((outer) => outer.kind === "function")) || file.scope;
  // The top of a component's script is the body of a function, and what it takes from a composable is no new symbol.
  const isBorrowed = formatOf(file.path) && /^use[A-Z]/.test(initial?.child("function")?.text ?? "");
  bindPattern(name, type ? file.type(type) : file.value(initial), (bound, value) => {
    const key = bound.parent?.type === "pair_pattern" ? bound.parent.first : undefined;
    if (key?.text === "default") file.use(key, value);
    if (isImport || isBorrowed) file.alias(bound.text, value, "file");
    else if (scope.isLocal) file.bind(bound.text, value, { scope });
    else {
      file.define(statementOf(node), bound, kind, { value, ...visibility(node, file) });
      // `const { total } = cart` also reads a member.
      if (bound.type.startsWith("shorthand")) file.use(bound, value);
    }
  });
  file.walk(name);
  file.walk(initial);
}

function declaration(kind: SymbolKind, read: (node: Syntax, draft: DraftEntry, file: Reader) => void): Rule {
  return (node, file) => {
    const name = node.child("name");
    const value = node.child("value");
    const body = node.child("body") ?? (value?.type === "object_type" ? value : undefined);
    if (!name) return file.inBlock(() => file.walkChildren(node));
    const named = name.type === "string" ? unquoted(name) : name.text;
    read(node, file.define(statementOf(node), name, kind, { body, named, ...visibility(node, file) }), file);
  };
}

function readCall(callee: Syntax | undefined, args: Syntax | undefined, file: Reader): void {
  const target = callee?.type === "non_null_expression" ? callee.first : callee;
  const name = target?.type === "member_expression" ? target.last : target;
  const isNamed = name && /identifier$|^super$/.test(name.type);
  const value = file.value(target);
  file.call(isNamed ? name : undefined, target?.type === "super" ? classOf(value) : value, args?.children);
}

const HANDS_ON = /^(?:arrow_function|return_statement|arguments)$/;

/** A module that is loaded and handed on whole goes to something that takes the default export: `lazy`, or a router. */
function readLazyImport(call: Syntax, file: Reader): void {
  const { parent } = call;
  const isCaught = parent?.type === "member_expression" && parent.last?.text === "catch";
  const loaded = isCaught ? parent.parent : parent?.type === "await_expression" ? parent : call;
  if (HANDS_ON.test(loaded?.parent?.type ?? "")) file.use(call.first, member(requiredModule(call), "default"), UNSPELT);
}

const readLambda: Rule = (node, file) => {
  file.inBlock(() => {
    if (node.type !== "method_definition" && node.child("name")) file.bind(node.child("name")?.text ?? "", null);
    readFunction(node, undefined, file);
  });
};

/** Narrows the locals that a condition tests with `instanceof`, up to an offset. */
function narrow(condition: Syntax | undefined, until: number, file: Reader): void {
  const operator = condition?.child("operator")?.type;
  if (condition?.type === "parenthesized_expression" || operator === "&&") {
    for (const part of condition?.children ?? []) narrow(part, until, file);
  } else if (operator === "instanceof" && condition?.first?.type === "identifier") {
    file.narrow(condition.first.text, instance(file.value(condition.last)), condition.end, until);
  }
}

const TAKES_WHOLE = /^(?:arguments|array|object|pair|spread_element|subscript_expression)$/;

/** As in `combineReducers(reducers)` and `commands[name]`. A string after the module names the member that is meant. */
function readWholeModule(node: Syntax, file: Reader): void {
  const { parent } = node;
  if (!parent || !TAKES_WHOLE.test(parent.type) || parent.children[1]?.type === "string") return;
  const value = file.top.drafts?.get(node.text)?.[0]?.entry.value;
  if (Array.isArray(value) && value[0] === "import")
    file.use(node.spanning(node.start, node.start), value, WHOLE_MODULE);
}

export const rules: Rules = {
  ...ruleFor("identifier shorthand_property_identifier", readWholeModule),
  ...ruleFor(
    "function_declaration generator_function_declaration function_signature",
    declaration("function", readFunction),
  ),
  ...ruleFor("class_declaration abstract_class_declaration class", declaration("class", readType)),
  interface_declaration: declaration("interface", readType),
  type_alias_declaration: declaration("type", readType),
  enum_declaration: declaration("enum", readType),
  ...ruleFor(
    "internal_module module",
    declaration("module", (node, draft, file) => file.inMembers(draft, () => file.walkChildren(node.child("body")))),
  ),
  ...ruleFor("arrow_function function_expression generator_function method_definition", readLambda),
  variable_declarator: readDeclarator,
  assignment_expression: readAssignment,
  import_statement: readImport,
  export_statement: readExport,
  import_alias: (node, file) => file.alias(node.first?.text ?? "", file.value(node.last)),
  ...ruleFor("statement_block for_statement switch_body", readBlock),
  ...ruleFor("for_in_statement catch_clause", (node, file) => {
    const value = node.child("operator")?.type === "of" ? element(file.value(node.child("right"))) : null;
    file.inBlock(() => {
      bindLocals(node.child("left") ?? node.child("parameter"), value, file);
      file.walkChildren(node);
    });
  }),
  ...ruleFor("if_statement ternary_expression", (node, file) => {
    narrow(node.first, node.child("consequence")?.end ?? node.end, file);
    file.walkChildren(node);
  }),
  return_statement: readReturn,
  ...ruleFor("call_expression new_expression", (node, file) => {
    if (readDefinedProperty(node, file)) return;
    if (node.first?.type === "import") readLazyImport(node, file);
    readCall(node.first, node.child("arguments"), file);
    const loaded = node.first?.last?.text === "then" ? requiredModule(node.first.first) : null;
    const callback = loaded && node.child("arguments")?.first;
    if (callback) callback.expected = lambda(null, [loaded]);
    file.walkChildren(node);
  }),
  object: (node, file) => {
    const owner = stateOwners.get(node) ?? makerOfStore(node, file);
    if (owner) file.inMembers(owner, () => readMembers(node, file));
    else file.walkChildren(node);
  },
  decorator: (node, file) => {
    if (node.first?.type !== "call_expression") readCall(node.first, undefined, file);
    file.walkChildren(node);
  },
  ...ruleFor("jsx_opening_element jsx_self_closing_element", (node, file) => {
    const name = node.child("name");
    if (name && !/^[a-z][^.]*$/.test(name.text)) readCall(name, undefined, file);
    file.walkChildren(node);
  }),
  ...ruleFor("type_annotation type_arguments", () => {}),
};
