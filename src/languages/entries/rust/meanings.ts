import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression, Scope } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  either,
  element,
  holder,
  imported,
  instance,
  item,
  lambda,
  member,
  outside,
  result,
  self,
  tuple,
} from "../../core/terms";

const HOLDERS = /^(Option|Result|Vec|VecDeque|HashSet|BTreeSet|RefCell|Mutex|RwLock|Iterator|IntoIterator)$/;
const MAPS = /^(Hash|BTree|Index|FxHash)Map$/;
/** These dereference to what they hold. */
const POINTERS = /^(Box|Rc|Arc|Cow|Pin|Ref|RefMut|MutexGuard)$/;

/** The last name of a path, without its type arguments. */
export function lastName(node: Syntax | undefined): Syntax | undefined {
  if (!node || /^(type_|field_)?identifier$|^primitive_type$/.test(node.type)) return node;
  if (!/^(scoped_|generic_|field_expression|reference_type|pointer_type|dynamic_type)/.test(node.type))
    return undefined;
  return lastName(
    node.child("name") ?? node.child("field") ?? node.child("function") ?? node.child("type") ?? node.last,
  );
}

const inlineModule = (scope: Scope | undefined): Scope | undefined =>
  scope?.closest(({ kind, owner, attachedTo }) => kind === "members" && !attachedTo && owner?.entry.kind === "module");

/** What a path names, where `self` is a module. */
export function pathValue(node: Syntax | undefined, file: Reader): Expression {
  const module = node?.type === "self" || node?.type === "super" ? inlineModule(file.scope) : undefined;
  switch (node?.type) {
    case "crate":
      return imported("crate");
    case "self":
      return module?.owner ?? imported("self");
    case "super":
      return module ? (inlineModule(module.parent)?.owner ?? imported("self")) : imported("super");
    case "identifier":
    case "type_identifier":
      return node.text === "Self" ? file.enclosingType : file.typeName(node);
    case "scoped_identifier":
    case "scoped_type_identifier":
      return node.child("path")
        ? member(pathValue(node.first, file), node.last?.text ?? "")
        : (node.last?.text ?? null);
    case "generic_type":
    case "generic_type_with_turbofish":
    case "bracketed_type":
    case "qualified_type":
      return pathValue(node.first, file);
    default:
      return null;
  }
}

function callValue(node: Syntax, file: Reader): Expression {
  const callee = node.first;
  const argument = (): Expression => file.value(node.child("arguments")?.first);
  if (callee?.type === "identifier" && /^(Some|Ok)$/.test(callee.text)) return holder(argument());
  if (callee?.type === "scoped_identifier") {
    if (POINTERS.test(callee.first?.text ?? "")) return argument();
    // Derived, more often than not.
    if (callee.last?.text === "default") return instance(pathValue(callee.first, file));
  }
  if (callee?.type === "field_expression" && callee.last?.text === "clone") return file.value(callee.first);
  return result(file.value(callee));
}

export const values: Meanings = {
  identifier: (node, file) => (node.text === "Self" ? file.enclosingType : file.name(node)),
  self: (node, file) => file.name(node),
  scoped_identifier: pathValue,
  field_expression: (node, file) => {
    const owner = file.value(node.first);
    const name = node.last?.text ?? "";
    return node.last?.type === "integer_literal" ? item(owner, Number(name) || 0) : member(owner, name);
  },
  call_expression: callValue,
  struct_expression: (node, file) => instance(pathValue(node.child("name"), file)),
  type_cast_expression: (node, file) => file.type(node.last),
  tuple_expression: (node, file) => tuple(node.children.map((part) => file.value(part))),
  generic_function: (node, file) => file.value(node.first),
  ...meaningFor("try_expression index_expression", (node, file) => element(file.value(node.first))),
  ...meaningFor("reference_expression parenthesized_expression await_expression unary_expression", (node, file) => {
    return file.value(node.last);
  }),
  ...meaningFor("string_literal raw_string_literal integer_literal", () => outside),
};

export const types: Meanings = {
  ...meaningFor("type_identifier scoped_type_identifier", (node, file) => {
    return node.text === "Self" ? self(file.enclosingType) : instance(pathValue(node, file));
  }),
  generic_type: (node, file) => {
    const name = lastName(node)?.text ?? "";
    const given = (node.last?.children ?? []).filter(({ type }) => type !== "lifetime").map((type) => file.type(type));
    const [first = null, second = null] = given;
    if (POINTERS.test(name)) return first;
    if (MAPS.test(name)) return holder(second);
    return HOLDERS.test(name) ? holder(first) : instance(pathValue(node.first, file), given);
  },
  ...meaningFor("reference_type pointer_type dynamic_type abstract_type type_binding", (node, file) => {
    return file.type(node.last);
  }),
  ...meaningFor("trait_bounds bounded_type", (node, file) => either(node.children.map((bound) => file.type(bound)))),
  array_type: (node, file) => holder(file.type(node.first)),
  tuple_type: (node, file) => tuple(node.children.map((part) => file.type(part))),
  function_type: (node, file) => {
    return lambda(
      file.type(node.child("return_type")),
      node.child("parameters")?.children.map((type) => file.type(type)),
    );
  },
  primitive_type: () => outside,
};
