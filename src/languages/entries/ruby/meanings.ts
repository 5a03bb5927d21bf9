import { type Meaning, type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression, Scope } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, either, inherited, instance, member, result, self } from "../../core/terms";

/** Methods that run their block with another `self`. */
const CHANGES_SELF = /^(?:(?:instance|class|module)_(?:eval|exec)|define_(?:singleton_)?method|new)$/;
const SAME_VALUE = /^(?:dup|clone|freeze|tap)$/;

export const typeScope = (file: Reader): Scope | undefined => file.scope.closest(({ kind }) => kind === "members");

export const isSingleton = (method: Syntax): boolean =>
  method.type === "singleton_method" ||
  around(method.parent, /^(?:singleton_class|class|module)$/)?.type === "singleton_class";

export function around(node: Syntax | undefined, type: RegExp): Syntax | undefined {
  return !node || type.test(node.type) ? node : around(node.parent, type);
}

/** Whether `self` is an instance, or the class itself. Undefined where a block may be run on anything. */
export function sideOf(node: Syntax, file: Reader): "instance" | "class" | undefined {
  const method = around(node, /^(?:method|singleton_method|class|module|singleton_class|program)$/);
  const isInMethod = method?.type.endsWith("method") ?? false;
  if (isInMethod && file.scope.closest(({ kind }) => kind === "function")?.owner?.scope.isLocal) return undefined;
  for (let outer = node.parent; outer && outer !== method; outer = outer.parent) {
    const mayChange = !isInMethod || CHANGES_SELF.test(outer.parent?.child("method")?.text ?? "");
    if (mayChange && (outer.field === "block" || outer.type === "lambda") && !isClassBody(outer)) return undefined;
  }
  return method && isInMethod && !isSingleton(method) ? "instance" : "class";
}

/** The block of `Point = Struct.new(:x) do … end`. */
export const isClassBody = ({ parent: call }: Syntax): boolean =>
  /^(?:::)?(?:Struct|Class|Data)$/.test(call?.child("receiver")?.text ?? "") &&
  call?.parent?.child("left")?.type === "constant";

function selfAt(node: Syntax, file: Reader): Expression {
  const side = sideOf(node, file);
  const own = side ? self(typeScope(file)?.container ?? null) : null;
  return side === "class" ? classOf(own) : own;
}

/** The scope that has assigned this name so far. A method does not see the locals around it. */
export function localScope(name: string, file: Reader): Scope | undefined {
  const scope = file.scope.closest(({ kind, bindings }) => kind !== "block" || !!bindings?.has(name));
  return scope?.bindings?.has(name) ? scope : undefined;
}

/** The method that a call, a bare name or `super` reaches. */
export function calleeOf(node: Syntax, file: Reader): Expression {
  const method = node.child("method") ?? node;
  const receiver = node.child("receiver");
  const name = calledName(node);
  if (receiver) return member(file.value(receiver), name);
  const own = selfAt(node, file);
  if (method.type === "super") return sideOf(node, file) === "instance" ? member(inherited(own), name) : null;
  // A method that is defined outside any class is one of every object.
  return typeScope(file) ? own && ["in", own, name, name] : sideOf(node, file) ? name : null;
}

export function calledName(node: Syntax): string {
  const method = node.child("method") ?? node;
  if (method.type === "super") return around(node, /method$/)?.child("name")?.text ?? "";
  return node.field === "left" && node.parent?.type === "assignment" ? `${method.text}=` : method.text;
}

/** What `Cart.new`, or `new` in a method of the class, makes. */
export function constructed(node: Syntax, file: Reader): Expression {
  if (calledName(node) !== "new") return null;
  const receiver = node.child("receiver");
  if (receiver)
    return /^(?:constant|scope_resolution|self)$|^self\.class$/.test(
      receiver.type === "call" ? receiver.text : receiver.type,
    )
      ? instance(file.value(receiver))
      : null;
  return sideOf(node, file) === "class" ? self(typeScope(file)?.container ?? null) : null;
}

const called: Meaning = (node, file) => {
  const receiver = node.child("receiver");
  const name = calledName(node);
  if (receiver && SAME_VALUE.test(name)) return file.value(receiver);
  if (receiver && name === "class") return classOf(file.value(receiver));
  return constructed(node, file) ?? result(calleeOf(node, file));
};

export const values: Meanings = {
  identifier: (node, file) => {
    const scope = localScope(node.text, file);
    if (!scope) return called(node, file);
    return scope === file.top ? (scope.bindings?.get(node.text)?.at(-1)?.value ?? null) : file.name(node);
  },
  ...meaningFor("call super", called),
  self: selfAt,
  constant: (node, file) => file.name(node),
  scope_resolution: (node, file) => {
    const name = node.child("name")?.text ?? "";
    return node.child("scope") ? member(file.value(node.first), name) : name;
  },
  instance_variable: (node, file) => member(selfAt(node, file), node.text),
  ...meaningFor("parenthesized_statements assignment", (node, file) => file.value(node.last)),
  operator_assignment: (node, file) => (node.child("operator")?.type === "||=" ? file.value(node.last) : null),
  // The repository may add methods to these classes.
  string: () => instance("String"),
  ...meaningFor("array string_array", () => instance("Array")),
  hash: () => instance("Hash"),
  conditional: (node, file) => either([file.value(node.child("consequence")), file.value(node.last)]),
};
