// C and C++ share their rules: the grammars differ only in what C lacks.

import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, element, instance, outside } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import * as functions from "./functions";
import { argumentsOf, declaredType, pathOf, valueOfPath } from "./meanings";

const KINDS: Record<string, SymbolKind> = { class_specifier: "class", enum_specifier: "enum" };

/** Returns a value of the type. One without a name takes that of its `typedef`, or else lends its members out. */
function readType(node: Syntax | undefined, file: Reader, alias?: Syntax): Expression {
  const body = node?.child("body");
  if (!node || !body) return file.type(node);
  const owners = pathOf(node.child("name"));
  const name = owners.pop() ?? alias;
  if (!name) {
    if (file.inType || node.type === "enum_specifier") file.walkChildren(body);
    return null;
  }
  let value: Expression = null;
  functions.inOwners(owners, file, () => {
    const bases: Expression[] = [];
    // C has no nested types.
    const scope = file.language.bareMembers || file.scope.isLocal ? undefined : file.top;
    const whole = alias ? node.parent : functions.withTemplate(node);
    const draft = file.define(whole ?? node, name, KINDS[node.type] ?? "struct", { body, bases, scope });
    value = instance(draft);
    if (node.type === "enum_specifier" && !node.has("class") && !node.has("struct")) return file.walkChildren(body);
    file.inBlock(() => {
      functions.bindTemplateParameters(node, file);
      const listed = node.ofType("base_class_clause")?.children.filter(({ type }) => type !== "access_specifier");
      bases.push(...(listed?.map((base) => file.type(base)) ?? []));
    });
    file.inMembers(draft, () => {
      functions.bindTemplateParameters(node, file);
      file.walkChildren(body);
    });
  });
  return value;
}

function readTypedef(node: Syntax, file: Reader): void {
  const type = node.child("type");
  const declarators = node.all("declarator");
  const tag = type?.child("name")?.text;
  const alias = type?.child("body") && !tag ? declarators.find(({ children }) => children.length === 0) : undefined;
  const base = readType(type, file, alias);
  for (const declarator of declarators) {
    const { name } = functions.unwrap(declarator);
    if (!name || name === alias) continue;
    const details = { value: declaredType(base, declarator) };
    // `typedef struct node node` gives way to the struct.
    if (name.text === tag) file.assign(node, name, "type", details);
    else file.define(node, name, "type", details);
  }
}

function construct(type: Syntax | undefined, list: Syntax | undefined, file: Reader): void {
  const value = file.type(type);
  if (value && value !== outside) file.call(pathOf(type).at(-1), classOf(value), argumentsOf(list));
}

/** C's types are otherwise not looked up, since they outnumber its calls. */
function useInLiteral(type: Syntax | undefined, file: Reader): void {
  const name = type?.child("name") ?? type;
  if (name?.type === "type_identifier" && !type?.child("body") && !file.language.bareMembers)
    file.use(name, file.type(name));
}

function readDeclaration(node: Syntax, file: Reader): void {
  const type = node.child("type");
  const base = readType(type, file);
  const isExtern = functions.hasSpecifier(node, "extern");
  const declarators = node.all("declarator");
  if (declarators.length === 0 && file.inType && type?.child("name") && !type.child("body"))
    file.declare(type.child("name")?.text ?? "", "class");
  for (const declarator of declarators) {
    const { name, call } = functions.unwrap(declarator);
    const initial = declarator.child("value") ?? node.child("value") ?? node.child("default_value");
    if (initial?.type === "initializer_list") useInLiteral(type, file);
    const isAuto = type?.type === "placeholder_type_specifier";
    const value = isAuto ? file.value(initial) : declaredType(base, declarator);
    // In a function, `Lock lock(mutex)` is read as a prototype.
    const isConstructed = file.scope.isLocal && declarator === call && !!file.language.bareMembers && !isExtern;
    if (isConstructed || (initial && !declarator.has("=") && declarator.first === name && !file.inType))
      construct(type, initial, file);
    // `Cart cart;` constructs one if `Cart` is a class, which its name does not say.
    else if (file.language.bareMembers && file.scope.isLocal && declarator === name && base)
      file.call(pathOf(type).at(-1), null);
    if (call && !isConstructed) {
      // The `= 0` of a pure virtual method is all the body that it will have.
      if (!file.scope.isLocal) functions.readFunction(node, declarator, initial, file);
    } else if (file.scope.isLocal) {
      for (const each of name?.first ? name.children : [name])
        file.bind(each?.text ?? "", each === name ? value : null, { from: declarator.start });
      file.walk(declarator);
      if (initial?.parent === node) file.walk(initial);
    } else if (name?.type.endsWith("identifier") && !name.first) {
      const details = {
        value: value,
        visibleTo: functions.isInternal(node, file) ? "file" : undefined,
      } as const;
      const isConstant = node.children.some(({ type, text }) => type === "type_qualifier" && text.startsWith("const"));
      const kind = file.inType
        ? "field"
        : isConstant && declarator.type !== "pointer_declarator"
          ? "constant"
          : "variable";
      if (isExtern && !initial) file.declare(name.text, kind, details);
      else file.inBlock(() => file.walk(initial), file.define(node, name, kind, details));
    } else file.walk(initial);
  }
}

function readNamespace(node: Syntax, file: Reader, path = node.has("inline") ? [] : pathOf(node.child("name"))): void {
  const [name, ...rest] = path;
  const body = node.child("body");
  if (name) file.inMembers(file.define(node, name, "module", { body }), () => readNamespace(node, file, rest));
  else file.walkChildren(body);
}

export const rules: Rules = {
  function_definition: (node, file) => {
    const type = node.child("type");
    // `CATCH (...) { … }`
    if (!type && file.scope.isLocal) return file.walk(node.child("body"));
    const isRewritten =
      type && type.end === node.start + 1 && /^\w[\w(]/.test(node.spanning(node.start, type.end + 1).text);
    if (isRewritten) return functions.readMacroFunction(node, file);
    readType(type, file);
    const body = node.child("body") ?? node.ofType("try_statement") ?? node.ofType("default_method_clause");
    functions.readFunction(node, node.child("declarator"), body ?? node.ofType("pure_virtual_clause"), file);
  },
  ...ruleFor("declaration field_declaration", readDeclaration),
  ...ruleFor(
    "struct_specifier union_specifier class_specifier enum_specifier",
    (node, file) => void readType(node, file),
  ),
  type_definition: readTypedef,
  enumerator: (node, file) => {
    const name = node.child("name");
    const scope = file.language.bareMembers ? undefined : file.top;
    if (name && !file.scope.isLocal) file.define(node, name, "constant", { scope });
    file.walk(node.child("value"));
  },
  alias_declaration: (node, file) => {
    const name = node.child("name");
    const draft = name && file.define(functions.withTemplate(node), name, "type");
    file.inBlock(() => {
      functions.bindTemplateParameters(node, file);
      if (draft) draft.entry.value = file.type(node.child("type"));
    });
  },
  namespace_definition: readNamespace,
  namespace_alias_definition: (node, file) =>
    file.alias(node.first?.text ?? "", valueOfPath(pathOf(node.last), file, true)),
  using_declaration: (node, file) => {
    const path = pathOf(node.last);
    // In a class it only shows inherited overloads again, which are never hidden here.
    if (!file.inType)
      file.alias(
        node.has("namespace") ? "*" : (path.at(-1)?.text ?? ""),
        valueOfPath(path, file, true, node.last?.text.startsWith("::")),
      );
  },
  template_parameter_list: () => {},
  ...ruleFor("compound_statement for_statement if_statement while_statement switch_statement", readBlock),
  for_range_loop: (node, file) => {
    file.inBlock(() => {
      const declarator = node.child("declarator");
      const { name } = functions.unwrap(declarator);
      const value = declaredType(file.type(node.child("type")), declarator) ?? element(file.value(node.child("right")));
      for (const each of name?.first ? name.children : [name])
        file.bind(each?.text ?? "", each === name ? value : null);
      file.walkChildren(node);
    });
  },
  ...ruleFor("lambda_expression catch_clause", (node, file) => {
    file.inFunction(undefined, () => {
      functions.bindParameters((node.child("declarator") ?? node).child("parameters"), file);
      file.walkChildren(node);
    });
  }),
  call_expression: (node, file) => {
    let callee = node.first;
    // `(*handler)(event)`
    if (callee?.first?.type === "pointer_expression" && callee.type === "parenthesized_expression")
      callee = callee.first.last;
    const name = callee?.type === "identifier" ? callee : pathOf(callee?.child("field") ?? callee).at(-1);
    if (name?.type.endsWith("identifier")) {
      const args = file.language.openNamespaces && argumentsOf(node.child("arguments"));
      file.call(name, file.value(callee), args);
    }
    file.walkChildren(node);
  },
  ...ruleFor("new_expression compound_literal_expression", (node, file) => {
    const type = node.child("type");
    if (type?.type === "type_descriptor") useInLiteral(type.child("type"), file);
    else if (!node.child("declarator")) construct(type, undefined, file);
    file.walkChildren(node);
  }),
};
