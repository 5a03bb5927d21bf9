// What paths and written types stand for.
import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression, Scope } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  builtIn,
  either,
  imported,
  instance,
  lambda,
  member,
  type ReferenceKind,
  record,
  tuple,
} from "../../core/terms";

/** Bounds that give no methods. */
const MARKERS = /^(Send|Sync|Sized|Unpin|Copy|UnwindSafe|RefUnwindSafe)$/;
const PRIMITIVE = /^([iu](8|16|32|64|128|size)|f32|f64|bool|char|str)$/;

/** The last name of a path, without its type arguments. */
export function lastName(node: Syntax | undefined): Syntax | undefined {
  if (!node || /^(type_|field_)?identifier$|^primitive_type$/.test(node.type)) return node;
  if (!/^(scoped_|generic_|field_expression|reference_type|pointer_type|dynamic_type)/.test(node.type))
    return undefined;
  return lastName(
    node.child("name") ?? node.child("field") ?? node.child("function") ?? node.child("type") ?? node.last,
  );
}

/** What a trait's associated type is for a value: its `Item` when iterated, its `Output` when indexed or awaited. */
export const associated = (value: Expression, name: string): Expression => instance(member(value, name));

export const referenceKind = (node: Syntax): ReferenceKind => (node.ofType("mutable_specifier") ? "&mut" : "&");
export const reference = (node: Syntax, value: Expression): Expression => value && ["&", value, referenceKind(node)];

/** In a trait's `impl`, `Self::Item` is that trait's, whichever others have one. */
function implementer(path: Syntax, file: Reader): Expression {
  let outer = path.parent;
  while (outer && outer.type !== "impl_item") outer = outer.parent;
  const trait = lastName(outer?.child("trait"));
  return trait?.parent?.type === "scoped_type_identifier" || !trait
    ? file.name(path)
    : ["as", file.name(path), instance(file.typeName(trait))];
}

const inlineModule = (scope: Scope | undefined): Scope | undefined =>
  scope?.closest(({ kind, owner, attachedTo }) => kind === "members" && !attachedTo && owner?.entry.kind === "module");

/** What `super` names, written so many times in a row. */
function ancestor(steps: number, file: Reader): Expression {
  let module = inlineModule(file.scope);
  for (; module && steps > 0; steps--) module = inlineModule(module.parent);
  return module?.owner ?? imported(steps === 0 ? "self" : Array(steps).fill("super").join("/"));
}

/** What a path names, where `self` is a module. */
export function pathValue(node: Syntax | undefined, file: Reader): Expression {
  switch (node?.type) {
    case "crate":
      return imported("crate");
    case "self":
      return ancestor(0, file);
    case "super":
      return ancestor(1, file);
    case "identifier":
    case "type_identifier":
      return node.text === "Self" ? file.name(node) : file.typeName(node);
    case "scoped_identifier":
    case "scoped_type_identifier": {
      const [path, name] = [node.child("path"), node.last?.text ?? ""];
      if (name === "super") return ancestor(node.text.split("super").length - 1, file);
      if (path && path.children.length === 0 && PRIMITIVE.test(path.text) && !/^(from_utf8|from_u32)/.test(name))
        return member(builtIn(path.text), name);
      if (path?.text === "Self" && node.type === "scoped_type_identifier") return member(implementer(path, file), name);
      return path ? member(pathValue(path, file), name) : name;
    }
    case "generic_type":
    case "generic_type_with_turbofish":
      return instance(pathValue(node.first, file), typeArguments(node.last, file));
    case "bracketed_type":
      return file.type(node.first);
    default:
      return null;
  }
}

/** Those that are given by place, and then a record of the associated types that are set. */
export function typeArguments(list: Syntax | undefined, file: Reader): Expression[] {
  const given = (list?.children ?? []).filter(({ type }) => type !== "lifetime");
  const set = record(
    given.flatMap((each): [string, Expression][] => {
      return each.type === "type_binding" ? [[each.first?.text ?? "", file.type(each.last)]] : [];
    }),
  );
  const placed = given.filter(({ type }) => type !== "type_binding").map((type) => file.type(type));
  return set ? [...placed, set] : placed;
}

export const boundsIn = (list: Syntax | undefined, file: Reader): Expression[] =>
  (list?.children ?? []).flatMap((bound) => (MARKERS.test(bound.text) ? [] : [file.type(bound)]));

export const types: Meanings = {
  type_identifier: (node, file) => (node.text === "_" ? null : instance(pathValue(node, file))),
  scoped_type_identifier: (node, file) => instance(pathValue(node, file)),
  generic_type: pathValue,
  qualified_type: (node, file) => ["as", file.type(node.first), file.type(node.last)],
  reference_type: (node, file) => reference(node, file.type(node.last)),
  ...meaningFor("pointer_type dynamic_type abstract_type higher_ranked_trait_bound", (node, file) => {
    return file.type(node.last);
  }),
  ...meaningFor("trait_bounds bounded_type", (node, file) => either(boundsIn(node, file))),
  array_type: (node, file) => builtIn(node.child("length") ? "[;]" : "[]", [file.type(node.first)]),
  tuple_type: (node, file) => tuple(node.children.map((part) => file.type(part))),
  function_type: (node, file) => {
    return lambda(
      file.type(node.child("return_type")),
      node.child("parameters")?.children.map((type) => file.type(type)),
    );
  },
  primitive_type: (node) => builtIn(node.text),
};
