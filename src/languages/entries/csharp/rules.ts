import { baseNameOf } from "../../../workspace/paths";
import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Details, DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, either, element, inherited, instance, lambda, parameter, self, UNSPELT } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { isConditional } from "../shared/conditionals";
import { declareParameters, defineConstructor, type Parameter, signatureOf } from "../shared/overloads";
import { lastName, nameValue } from "./meanings";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  record_declaration: "class",
  struct_declaration: "struct",
  enum_declaration: "enum",
  interface_declaration: "interface",
};

const hasModifier = (node: Syntax | undefined, word: string): boolean =>
  node?.children.some(({ type, text }) => type === "modifier" && text === word) ?? false;

const modifiersOf = (node: Syntax): Details => ({
  ...(hasModifier(node, "static") && { static: true }),
  ...(hasModifier(node, "private") && !hasModifier(node.parent?.parent, "partial") && { visibleTo: "file" }),
});

function bindTypeParameters(node: Syntax, file: Reader): void {
  for (const each of node.ofType("type_parameter_list")?.children ?? []) {
    const name = each.child("name")?.text ?? "";
    const clause = node.children.find(({ type, first }) => type.endsWith("constraints_clause") && first?.text === name);
    file.bindTypeParameter(name, either(clause?.children.map((bound) => file.type(bound.child("type"))) ?? []));
  }
}

function parametersOf(node: Syntax, file: Reader): Parameter[] {
  const list = node.child("parameters") ?? node.ofType("parameter_list");
  if (list?.type === "implicit_parameter") return [{ name: list, type: parameter(node.expected, 0) }];
  return (list?.children ?? []).flatMap((each, place): Parameter[] => {
    // The parts of a `params` parameter stand directly in the list.
    if (each.field === "name") return [{ name: each, type: file.type(list?.child("type")), isVariadic: true }];
    if (each.type !== "parameter") return [];
    const type = each.child("type") ? file.type(each.child("type")) : parameter(node.expected, place);
    return [{ name: each.child("name"), type, isOptional: each.has("=") }];
  });
}

/** `[Audit]` means the class `AuditAttribute`. */
function readAttributes(node: Syntax, file: Reader): void {
  for (const list of node.children) {
    for (const attribute of list.type === "attribute_list" ? list.children : []) {
      const name = attribute.child("name");
      if (name?.type === "identifier" && !name.text.endsWith("Attribute"))
        file.use(name, classOf(instance(file.typeName(name, `${name.text}Attribute`))), UNSPELT);
    }
  }
}

function readType(node: Syntax, file: Reader): void {
  const [name, body, list] = [node.child("name"), node.child("body"), node.ofType("base_list")];
  if (!name) return;
  const draft = file.define(node, name, node.has("struct") ? "struct" : (KINDS[node.type] ?? "class"), { body });
  // Calls of a partial type go to the part in the file of its name.
  if (hasModifier(node, "partial") && baseNameOf(file.path) !== `${name.text}.cs`) draft.entry.declaredOnly = true;
  file.inBlock(() => {
    bindTypeParameters(node, file);
    draft.entry.bases =
      list?.children.filter(({ type }) => type !== "argument_list").map((base) => file.type(base)) ?? [];
  });
  file.inMembers(draft, () => {
    readAttributes(node, file);
    bindTypeParameters(node, file);
    for (const { name, type } of parametersOf(node, file)) {
      if (name && node.type === "record_declaration") file.define(name.parent ?? name, name, "field", { value: type });
      else if (name) file.bind(name.text, type);
    }
    file.walk(list);
    file.walk(body);
  });
}

/** Operators are named `operator +`, and a destructor `~Cart`. */
function nameOfFunction(node: Syntax): Syntax | undefined {
  const name = node.child("name");
  const end = node.child("parameters")?.start ?? node.start;
  if (name) return node.type === "destructor_declaration" ? node.spanning(name.start - 1, name.end) : name;
  const at = node.spanning(node.start, end).text.search(/\boperator\b/);
  return at < 0
    ? undefined
    : node.spanning(node.start + at, (node.child("operator") ?? node.child("type"))?.end ?? end);
}

function readFunction(node: Syntax, file: Reader): void {
  const [name, body] = [nameOfFunction(node), node.child("body")];
  if (!name) return;
  // An explicit implementation is only reached through its interface.
  const isNameless = node.type === "constructor_declaration" || node.ofType("explicit_interface_specifier");
  const details: Details = {
    ...modifiersOf(node),
    ...(!body && hasModifier(node, "partial") && { declaredOnly: true }),
  };
  const draft = isNameless
    ? defineConstructor(node, name, body, file)
    : file.define(node, name, file.inType ? "method" : "function", { body, ...details });
  // Its body may be in the repository, in another language.
  if (!body && hasModifier(node, "extern")) file.use(name, null);
  file.inFunction(draft, () => {
    readAttributes(node, file);
    bindTypeParameters(node, file);
    const parameters = parametersOf(node, file);
    declareParameters(draft, parameters, file);
    file.declareResult(file.type(node.child("returns") ?? node.child("type")));
    const first = node.child("parameters")?.first;
    if (draft && hasModifier(first, "this")) extend(first?.child("type"), draft, parameters.slice(1), file);
    file.walk(node.ofType("constructor_initializer"));
    file.walk(body);
  });
}

/** Makes a static method a member of the type of its first parameter too. */
function extend(written: Syntax | undefined, method: DraftEntry, parameters: Parameter[], file: Reader): void {
  const type = written?.type === "nullable_type" ? written.first : written;
  const name = type?.type === "array_type" ? "[]" : (lastName(type)?.text ?? type?.text ?? "");
  const details: Details = {
    ...signatureOf(parameters),
    ...(written && isConditional(written) && { mayBePolyfill: true }),
  };
  file.inAttached(name, nameValue(type, file), () =>
    file.alias(method.entry.name, method, method.entry.visibleTo && "file", details),
  );
}

/** A target-typed `new()` constructs what its place asks for. */
function readInitial(initial: Syntax | undefined, type: Expression, file: Reader): void {
  if (initial) initial.expected = type;
  file.walk(initial);
}

function readVariables(node: Syntax, file: Reader): void {
  const statement = node.parent ?? node;
  const declared = file.type(node.child("type"));
  for (const declarator of node.children.filter(({ type }) => type === "variable_declarator")) {
    const [name, initial] = [declarator.child("name"), declarator.has("=") ? declarator.last : undefined];
    const value = node.child("type")?.type === "implicit_type" ? file.value(initial) : declared;
    if (name && file.inType) {
      const kind = hasModifier(statement, "const") ? "constant" : "field";
      const draft = file.define(statement, name, kind, { value, ...modifiersOf(statement) });
      file.inBlock(() => readInitial(initial, declared, file), draft);
    } else {
      if (name) file.bind(name.text, value, { from: name.start });
      else file.walk(declarator.first);
      readInitial(initial, declared, file);
    }
  }
}

function readProperty(node: Syntax, file: Reader): void {
  const [name, accessors] = [node.child("name"), node.child("accessors")];
  const value = file.type(node.child("type"));
  const draft =
    name && file.define(node, name, "field", { body: accessors ?? node.child("value"), value, ...modifiersOf(node) });
  file.inBlock(() => {
    readAttributes(node, file);
    declareParameters(undefined, parametersOf(node, file), file);
    file.bind("value", value);
    file.walk(accessors);
    readInitial(node.child("value"), value, file);
  }, draft);
}

function readCall(node: Syntax, file: Reader): void {
  const [name, args = []] = [lastName(node.first), node.child("arguments")?.children];
  const callee = file.value(node.first);
  if (name?.text === "nameof") return;
  args.forEach(({ last }, place) => {
    if (last?.type === "lambda_expression") last.expected = parameter(callee, place);
  });
  if (name)
    file.callOverload(
      name,
      callee,
      args.map((each) => file.value(each)),
    );
  file.walkChildren(node);
}

export const rules: Rules = {
  ...ruleFor(Object.keys(KINDS).join(" "), readType),
  delegate_declaration: (node, file) => {
    const name = node.child("name");
    const draft = name && file.define(node, name, "type");
    if (!draft) return;
    file.inMembers(draft, () => {
      bindTypeParameters(node, file);
      draft.entry.value = lambda(
        file.type(node.child("type")),
        parametersOf(node, file).map(({ type }) => type),
      );
    });
  },
  ...ruleFor(
    "method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement",
    readFunction,
  ),
  ...ruleFor("property_declaration event_declaration indexer_declaration", readProperty),
  variable_declaration: readVariables,
  enum_member_declaration: (node, file) => {
    const name = node.child("name");
    if (name) file.define(node, name, "constant", { value: instance(file.enclosingType), static: true });
  },
  // The statements at the top of a file share their locals.
  compilation_unit: (node, file) => {
    const { statements = [], others = [] } = Object.groupBy(node.children, ({ type }) =>
      type === "global_statement" ? "statements" : "others",
    );
    for (const each of others) file.walk(each);
    file.inBlock(() => statements.forEach((each) => void file.walk(each)));
  },
  ...ruleFor(
    "block for_statement using_statement catch_clause switch_body switch_expression_arm query_expression",
    readBlock,
  ),
  ...ruleFor(
    "declaration_pattern recursive_pattern declaration_expression catch_declaration tuple_pattern from_clause",
    (node, file) => {
      for (const name of node.all("name")) file.bind(name.text, file.type(node.child("type")), { from: name.start });
      file.walkChildren(node);
    },
  ),
  foreach_statement: (node, file) => {
    const value = file.type(node.child("type")) ?? element(file.value(node.child("right")));
    file.walk(node.child("right"));
    file.inBlock(() => {
      file.bind(node.child("left")?.text ?? "", value);
      file.walk(node.child("left"));
      file.walk(node.child("body"));
    });
  },
  ...ruleFor("lambda_expression anonymous_method_expression", (node, file) => {
    file.inFunction(undefined, () => {
      declareParameters(undefined, parametersOf(node, file), file);
      file.walk(node.last);
    });
  }),
  invocation_expression: readCall,
  object_creation_expression: (node, file) => {
    const type = node.child("type");
    const isTypeParameter = file.scope.closest(({ bindings }) => bindings?.get(type?.text ?? "")?.[0]?.from === 0);
    if (!isTypeParameter) file.call(lastName(type), classOf(instance(nameValue(type, file))));
    file.walkChildren(node);
  },
  implicit_object_creation_expression: (node, file) => {
    if (node.expected) file.call(node.spanning(node.start, node.start + "new".length), classOf(node.expected));
    file.walkChildren(node);
  },
  constructor_initializer: (node, file) => {
    const at = node.start + node.text.indexOf("base");
    if (node.has("base"))
      file.call(node.spanning(at, at + "base".length), classOf(inherited(self(file.enclosingType))));
    file.walkChildren(node);
  },
};
