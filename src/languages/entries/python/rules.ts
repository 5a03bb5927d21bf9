import { type Rules, readBlock, readReturn, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  classOf,
  either,
  element,
  imported,
  item,
  member,
  outside,
  result,
  self,
  WHOLE_MODULE,
} from "../../core/terms";
import { lastName } from "./meanings";
import { noteAssignment, noteCall, withSearchPath } from "./search-path";

const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;
const PROPERTY = /property$|\.(setter|getter|deleter)$/i;

const withDecorators = (node: Syntax): Syntax => (node.parent?.type === "decorated_definition" ? node.parent : node);
const decoratorsOf = (node: Syntax): Syntax[] =>
  withDecorators(node).children.filter(({ type }) => type === "decorator");

function blockEnd(node: Syntax | undefined): number {
  return !node ? Infinity : node.type === "block" ? node.end : blockEnd(node.parent);
}

/** Binds the names of a target, which become symbols at the top level and in a class if a `statement` assigns them. */
function bindTarget(
  target: Syntax | undefined,
  value: Expression,
  file: Reader,
  from: number,
  statement?: Syntax,
): void {
  if (!target) return;
  const { scope } = file;
  if (target.type === "identifier") {
    const name = target.text;
    if (scope.isLocal) file.bind(name, value, { from, certainUntil: statement ? blockEnd(statement) : Infinity });
    else if (!statement) file.alias(name, value, "file");
    else {
      const kind = file.inType ? "field" : CONSTANT_NAME.test(name) ? "constant" : "variable";
      file.assign(statement, target, kind, { value });
    }
  } else if (target.type === "attribute") {
    const name = target.child("attribute");
    const isField = statement && name && scope.isLocal && target.first?.text === "self" && file.typeScope;
    if (isField) file.assign(statement, name, "field", { value, scope: file.typeScope });
    else file.walk(target);
  } else if (target.type === "subscript") file.walk(target);
  else if (target.type === "as_pattern_target") bindTarget(target.first, value, file, from);
  else {
    target.children.forEach((part, place) => {
      bindTarget(part, target.type.includes("splat") ? null : item(value, place), file, from, statement);
    });
  }
}

function bindParameters(list: Syntax | undefined, receiver: Expression, file: Reader): void {
  const declared = (parameter: Syntax): Expression => {
    const value = parameter.child("value");
    // A default that is a literal says little about what callers pass.
    return file.type(parameter.child("type")) ?? (lastName(value) ? file.value(value) : null);
  };
  list?.children.forEach((parameter, place) => {
    const name = parameter.type === "identifier" ? parameter : (parameter.child("name") ?? parameter.first);
    if (name?.type.includes("splat") || parameter.type.includes("splat"))
      file.bind((name?.first ?? name)?.text ?? "", outside);
    // The default in `key=key` means the outer name.
    else if (name) file.bind(name.text, (place === 0 ? receiver : null) ?? declared(parameter), { from: list.end });
  });
}

function readFunction(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const body = node.child("body");
  if (!name) {
    file.walkChildren(node);
    return;
  }
  const decorators = decoratorsOf(node).map((decorator) => decorator.first?.text ?? "");
  const has = (decorator: string): boolean => decorators.some((text) => text.endsWith(decorator));
  const isProperty = decorators.some((text) => PROPERTY.test(text));
  const onClass = has("classmethod") || has("classproperty") || name.text === "__new__";
  const own = file.inType && !has("staticmethod") ? self(file.enclosingType) : null;
  const kind = file.inType ? "method" : "function";
  // An overload has only a signature, whatever stands in for its body.
  const draft = file.define(withDecorators(node), name, kind, { body: has("overload") ? undefined : body });
  file.inBlock(() => {
    for (const decorator of decoratorsOf(node)) file.walk(decorator);
    file.walk(node.child("parameters"));
  }, draft);
  file.inFunction(draft, () => {
    bindParameters(node.child("parameters"), onClass ? classOf(own) : own, file);
    file.declareResult(file.type(node.child("return_type")));
    file.walk(body);
  });
  if (isProperty) Object.assign(draft.entry, { value: draft.entry.returns, returns: null });
}

function readClass(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const body = node.child("body");
  if (!name) {
    file.walkChildren(node);
    return;
  }
  const superclasses = node.child("superclasses");
  const bases = superclasses?.children.filter(({ type, text }) => type !== "keyword_argument" && text !== "object");
  const draft = file.define(withDecorators(node), name, "class", {
    body,
    bases: bases?.map((base) => file.type(base)),
  });
  file.inBlock(() => {
    for (const part of [...decoratorsOf(node), superclasses]) file.walk(part);
  }, draft);
  file.inMembers(draft, () => file.walk(body));
}

function readAssignment(node: Syntax, file: Reader): void {
  const right = node.child("right");
  noteAssignment(node, file);
  // The fallback for an import that failed is not what its calls mean.
  if (right?.type === "none" && file.scope.drafts?.get(node.first?.text ?? "")?.some(({ entry }) => !entry.kind))
    return;
  const before = file.drafts.length;
  bindTarget(node.child("left"), file.type(node.child("type")) ?? file.value(right), file, node.end, node);
  // Calls in the value of a constant or class attribute are that symbol's own.
  const symbol = file.scope.isLocal || right?.type === "assignment" ? undefined : file.drafts[before];
  if (symbol) file.inBlock(() => file.walk(right), symbol);
  else file.walk(right);
}

function readImportFrom(node: Syntax, file: Reader): void {
  const module = imported(withSearchPath(node.child("module_name")?.text.replace(/\s/g, "") ?? "", file));
  if (node.ofType("wildcard_import")) file.alias("*", module);
  for (const name of node.all("name")) {
    file.alias((name.child("alias") ?? name).text, member(module, (name.child("name") ?? name).text));
  }
}

function readImport(node: Syntax, file: Reader): void {
  for (const name of node.all("name")) {
    const alias = name.child("alias");
    const module = (alias ? name.child("name") : name.first)?.text ?? "";
    file.alias(alias?.text ?? module, imported(withSearchPath(module, file)));
  }
}

/** A value of a class, or of one in a tuple of classes. */
const anyOf = (classes: Syntax | undefined, file: Reader): Expression =>
  either((classes?.type === "tuple" ? classes.children : [classes]).map((type) => file.type(type)));

function readAsPattern(node: Syntax, file: Reader): void {
  const value = file.value(node.first);
  const bound = node.parent?.type === "with_item" ? result(member(value, "__enter__")) : anyOf(node.first, file);
  bindTarget(node.child("alias"), bound, file, node.end);
  file.walk(node.first);
}

function readLoop(node: Syntax, file: Reader, from: number): void {
  const right = node.child("right");
  bindTarget(node.child("left"), element(file.value(right)), file, from);
  for (const child of node.children) if (child.field !== "left") file.walk(child);
}

/** Narrows the locals that a condition tests with `isinstance`, up to an offset. */
function narrow(condition: Syntax | undefined, until: number, file: Reader): void {
  if (condition?.type === "boolean_operator" && condition.child("operator")?.type === "and") {
    for (const part of condition.children) narrow(part, until, file);
  } else if (condition?.type === "call" && condition.first?.text === "isinstance") {
    const [subject, tested] = condition.last?.children ?? [];
    if (subject?.type === "identifier") file.narrow(subject.text, anyOf(tested, file), condition.end, until);
  }
}

/** As in `getattr(commands, name)`. A plain string names the one member that is meant. */
function readWholeModule(call: Syntax, file: Reader): void {
  const [subject, name] = call.last?.children ?? [];
  if (subject?.type !== "identifier" || (name?.type === "string" && !name.ofType("interpolation"))) return;
  if (/^(?:getattr|getmembers|vars)$/.test(lastName(call.first)?.text ?? ""))
    file.use(
      subject.spanning(subject.start, subject.start),
      file.top.drafts?.get(subject.text)?.[0]?.entry.value ?? outside,
      WHOLE_MODULE,
    );
}

export const rules: Rules = {
  function_definition: readFunction,
  class_definition: readClass,
  decorated_definition: (node, file) => file.walk(node.child("definition")),
  decorator: (node, file) => {
    if (node.first?.type !== "call") file.call(lastName(node.first), file.value(node.first));
    file.walkChildren(node);
  },
  type_alias_statement: (node, file) => {
    const left = node.first?.first;
    const name = left?.type === "generic_type" ? left.first : left;
    if (name) file.define(node, name, "type", { value: file.type(node.last) });
  },
  assignment: readAssignment,
  augmented_assignment: (node, file) => {
    noteAssignment(node, file);
    file.walkChildren(node);
  },
  named_expression: (node, file) => {
    bindTarget(node.child("name"), file.value(node), file, node.end);
    file.walk(node.child("value"));
  },
  import_statement: readImport,
  import_from_statement: readImportFrom,
  as_pattern: readAsPattern,
  ...ruleFor("if_statement elif_clause assert_statement", (node, file) => {
    narrow(node.first, node.child("consequence")?.end ?? blockEnd(node), file);
    file.walkChildren(node);
  }),
  for_statement: (node, file) => readLoop(node, file, node.child("right")?.end ?? node.start),
  for_in_clause: (node, file) => readLoop(node, file, 0),
  ...ruleFor("list_comprehension set_comprehension dictionary_comprehension generator_expression", readBlock),
  lambda: (node, file) => {
    file.inFunction(undefined, () => {
      bindParameters(node.child("parameters"), null, file);
      file.walkChildren(node);
    });
  },
  return_statement: readReturn,
  call: (node, file) => {
    const callee = node.child("function");
    noteCall(node, file);
    readWholeModule(node, file);
    // `self.__class__(…)` makes an instance of any subclass.
    if (callee?.last?.text !== "__class__") file.call(lastName(callee), file.value(callee));
    file.walkChildren(node);
  },
};
