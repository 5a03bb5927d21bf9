import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Details, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, element, instance, lambda, member, parameter, self } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { fullyQualified, partsOf } from "../shared/jvm";
import { declareParameters, defineConstructor, type Parameter } from "../shared/overloads";
import { arrayOf, calleeOf, classNamed } from "./meanings";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  record_declaration: "class",
  enum_declaration: "enum",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
};

/** No number of arguments fits, since a call never means a field. */
const fieldArity = (): [number, number] => [1, 0];

function modifiersOf(node: Syntax): Details {
  const modifiers = node.ofType("modifiers");
  return { ...(modifiers?.has("static") && { static: true }), ...(modifiers?.has("private") && { visibleTo: "file" }) };
}

function bindTypeParameters(node: Syntax, file: Reader): void {
  for (const each of node.child("type_parameters")?.children ?? []) {
    file.bindTypeParameter(each.ofType("type_identifier")?.text ?? "", file.type(each.ofType("type_bound")));
  }
}

function parametersOf(list: Syntax | undefined, file: Reader): Parameter[] {
  return (list?.children ?? []).flatMap((each): Parameter[] => {
    if (each.type === "formal_parameter") return [{ name: each.child("name"), type: declaredType(each, each, file) }];
    if (each.type !== "spread_parameter") return [];
    const type = each.children.find(({ type }) => type !== "modifiers");
    return [{ name: each.last?.child("name"), type: arrayOf(file.type(type)), isVariadic: true }];
  });
}

/** Brackets may also follow the name. */
const declaredType = (node: Syntax, declarator: Syntax, file: Reader): Expression =>
  arrayOf(file.type(node.child("type")), declarator.child("dimensions")?.text ?? "");

function readType(node: Syntax, file: Reader): void {
  const [name, body] = [node.child("name"), node.child("body")];
  if (!name) return;
  const draft = file.define(node, name, KINDS[node.type] ?? "class", { body });
  const listed = (node.child("interfaces") ?? node.ofType("extends_interfaces"))?.first?.children ?? [];
  const bases = [...(node.child("superclass")?.children ?? []), ...listed];
  // The bases see the type's parameters, but not its members.
  file.inBlock(() => {
    bindTypeParameters(node, file);
    draft.entry.bases = bases.map((base) => file.type(base));
  });
  file.inMembers(draft, () => {
    bindTypeParameters(node, file);
    file.bind("this", self(draft));
    file.bind("super", node.child("superclass") ? (draft.entry.bases?.[0] ?? null) : null);
    const accessors = body?.children.filter((each) => each.child("parameters")?.children.length === 0);
    for (const { name, type } of parametersOf(node.child("parameters"), file)) {
      // A record's component is also its accessor, unless that is written out.
      if (!name || accessors?.some((each) => each.child("name")?.text === name.text)) continue;
      file.define(name.parent ?? name, name, "field", { value: type, returns: type, arity: [0, 0] });
    }
    file.walk(body);
  });
}

/** The members of an anonymous class are locals. */
function readAnonymous(body: Syntax | undefined, base: Expression, file: Reader): void {
  if (!body) return;
  file.inBlock(() => {
    file.alias("*", base);
    file.bind("this", null);
    file.bind("super", base);
    file.walkChildren(body);
  });
}

function readMethod(node: Syntax, file: Reader): void {
  const [name, body] = [node.child("name"), node.child("body")];
  if (!name) return;
  const draft = node.type.endsWith("constructor_declaration")
    ? defineConstructor(node, name, body, file)
    : file.define(node, name, "method", { body, ...modifiersOf(node) });
  file.inFunction(draft, () => {
    bindTypeParameters(node, file);
    declareParameters(draft, parametersOf(node.child("parameters"), file), file);
    file.declareResult(file.type(node.child("type")));
    file.walk(body);
  });
}

function readVariables(node: Syntax, file: Reader): void {
  const modifiers = modifiersOf(node);
  const isConstant = node.type === "constant_declaration" || (modifiers.static && node.first?.has("final"));
  for (const declarator of node.all("declarator")) {
    const [name, initial] = [declarator.child("name"), declarator.child("value")];
    if (!name) continue;
    const value = declaredType(node, declarator, file) ?? file.value(initial);
    if (file.scope.isLocal) {
      file.bind(name.text, value, { from: name.start });
      file.walk(initial);
    } else {
      const draft = file.define(node, name, isConstant ? "constant" : "field", {
        value,
        arity: fieldArity(),
        ...modifiers,
      });
      file.inBlock(() => file.walk(initial), draft);
    }
  }
}

function readLambda(node: Syntax, file: Reader): void {
  const list = node.child("parameters");
  const untyped = list?.type === "identifier" ? [list] : list?.type === "inferred_parameters" ? list.children : [];
  file.inFunction(undefined, () => {
    declareParameters(undefined, parametersOf(list, file), file);
    for (const [place, name] of untyped.entries()) file.bind(name.text, parameter(node.expected, place));
    file.walk(node.child("body"));
  });
}

/** Binds the variable of a pattern, a resource or a `catch`, whose type stands just before it. */
function readTypedName(node: Syntax, file: Reader): void {
  const name = node.child("name") ?? (node.type.includes("pattern") ? node.ofType("identifier") : undefined);
  const type = name && file.type(node.children[node.children.indexOf(name) - 1]);
  if (name) file.bind(name.text, type ?? file.value(node.child("value")), { from: name.start });
  file.walkChildren(node);
}

function lastName(type: Syntax | undefined): Syntax | undefined {
  return type?.type === "generic_type"
    ? lastName(type.first)
    : type?.type === "scoped_type_identifier"
      ? type.last
      : type;
}

export const rules: Rules = {
  import_declaration: (node, file) => {
    const parts = partsOf(node.first?.text ?? "");
    if (node.ofType("asterisk")) file.alias("*", fullyQualified(parts, parts.length), "file");
    else file.alias(parts.at(-1) ?? "", fullyQualified(parts), "file");
  },
  ...ruleFor(Object.keys(KINDS).join(" "), readType),
  ...ruleFor(
    "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
    readMethod,
  ),
  ...ruleFor("field_declaration constant_declaration local_variable_declaration", readVariables),
  enum_constant: (node, file) => {
    const [name, body] = [node.child("name"), node.child("body")];
    const value = instance(file.enclosingType);
    if (!name) return;
    const draft = file.define(node, name, "constant", { body, value, static: true, arity: fieldArity() });
    file.inBlock(() => {
      file.walk(node.child("arguments"));
      readAnonymous(body, value, file);
    }, draft);
  },
  ...ruleFor("block for_statement try_with_resources_statement catch_clause switch_block switch_rule", readBlock),
  ...ruleFor(
    "instanceof_expression type_pattern record_pattern_component resource catch_formal_parameter",
    readTypedName,
  ),
  enhanced_for_statement: (node, file) => {
    const value = declaredType(node, node, file) ?? element(file.value(node.child("value")));
    file.walk(node.child("value"));
    file.inBlock(() => {
      file.bind(node.child("name")?.text ?? "", value);
      file.walk(node.child("body"));
    });
  },
  lambda_expression: readLambda,
  method_invocation: (node, file) => {
    const [name, args = []] = [node.child("name"), node.child("arguments")?.children];
    const callee = calleeOf(node, file);
    file.call(undefined, callee, args);
    if (name)
      file.callOverload(
        name,
        callee,
        args.map((each) => file.value(each)),
      );
    file.walkChildren(node);
  },
  method_reference: (node, file) => {
    const { first, last } = node;
    if (last !== first) file.use(last, lambda(member(file.value(first) ?? file.type(first), last?.text ?? "")));
    file.walk(first);
  },
  object_creation_expression: (node, file) => {
    const [type, body] = [node.child("type"), node.ofType("class_body")];
    // `outer.new Inner()` names a member of another object.
    file.call(lastName(type), node.has(".") ? null : classOf(instance(classNamed(type, file))));
    for (const child of node.children) if (child !== body) file.walk(child);
    readAnonymous(body, file.type(type), file);
  },
  explicit_constructor_invocation: (node, file) => {
    const keyword = node.child("constructor");
    if (keyword?.type === "super") file.call(keyword, classOf(file.value(keyword)));
    file.walkChildren(node);
  },
};
