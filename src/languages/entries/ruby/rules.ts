import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, either, instance, member, result, self } from "../../core/terms";
import {
  around,
  calledName,
  calleeOf,
  constructed,
  isClassBody,
  isSingleton,
  localScope,
  sideOf,
  typeScope,
} from "./meanings";

const BRANCH = /^(?:then|else|do|block|do_block|\w+_modifier)$/;
/** Their symbols name methods, but do not call them. */
const ONLY_NAMES = /^(?:private|protected|public|\w+_class_method|\w+_constant|autoload|undef_method|remove_method)$/;
const SENDS = /^(?:send|public_send|__send__|method|try|try!)$/;

/** The name in `:name` or `"name"`. */
function nameIn(node: Syntax | undefined): Syntax | undefined {
  if (node?.type === "string")
    return node.children.length === 1 && node.first?.type === "string_content" ? node.first : undefined;
  return node?.type === "simple_symbol"
    ? node.spanning(node.start + 1, node.end)
    : node?.type === "identifier" && node.parent?.type === "alias"
      ? node
      : undefined;
}

/** The qualifiers of `class A::B` own it, but its body does not see their constants. */
function defineAt(path: Syntax, file: Reader, define: (name: Syntax) => DraftEntry): DraftEntry {
  const qualifier = path.child("scope");
  const name = path.child("name") ?? path;
  if (!qualifier) return path.type === "scope_resolution" ? file.within(file.top, () => define(name)) : define(name);
  const owner = defineAt(qualifier, file, ({ text }) => file.declare(text, "module", { visibleTo: "local" }));
  return file.inMembers(owner, () => define(name));
}

function readType(
  node: Syntax,
  path: Syntax | undefined,
  base: Syntax | undefined,
  body: Syntax | undefined,
  file: Reader,
): void {
  if (!path) return;
  const bases = base ? [instance(file.value(base))] : [];
  const headEnd = node.type === "assignment" ? (body?.parent?.start ?? node.end) : (base ?? path).end;
  const details = { body: node.spanning(headEnd, node.end), bases };
  file.walk(base);
  const draft = defineAt(path, file, (name) =>
    file.define(node, name, node.type === "module" ? "module" : "class", details),
  );
  file.inMembers(draft, () => file.walk(body));
}

function bindAll(node: Syntax | undefined, file: Reader): void {
  if (node?.type === "identifier") file.bind(node.text, null);
  else if (node?.type === "keyword_pattern" && !node.child("value")) file.bind(node.first?.text ?? "", null);
  else if (node?.child("value") && node.type.endsWith("_parameter")) {
    file.bind(node.first?.text ?? "", null);
    file.walk(node.last);
  } else for (const child of node?.children ?? []) bindAll(child, file);
}

function readMethod(node: Syntax, file: Reader): void {
  const [name, parameters, body] = [node.child("name"), node.child("parameters"), node.child("body")];
  if (!name) return;
  const object = node.child("object") ?? around(node, /^(?:singleton_class|class|module)$/)?.child("value");
  const isOwn = !object || object.type === "self" || object.text === typeScope(file)?.owner?.entry.name;
  const details = { body: node.spanning((parameters ?? name).end, node.end), static: isSingleton(node) || undefined };
  const kind = typeScope(file) || object ? "method" : "function";
  const define = (): DraftEntry => file.define(node, name, kind, details);
  // A method of some other object is no member of the class around it.
  file.inFunction(isOwn ? define() : file.inBlock(define), () => {
    bindAll(parameters, file);
    file.walk(body);
    file.returns(
      body?.type === "body_statement" ? body.children.findLast(({ type }) => !/^(?:rescue|ensure)$/.test(type)) : body,
    );
  });
}

function assign(target: Syntax | undefined, value: Expression, at: Syntax, file: Reader): void {
  const members = typeScope(file);
  if (target?.type === "identifier") {
    const scope = localScope(target.text, file) ?? file.scope;
    file.bind(target.text, value, { scope, from: at.end, certainUntil: around(at, BRANCH)?.end });
  } else if (target?.type === "instance_variable") {
    const side = sideOf(target, file);
    if (value && side && members)
      file.within(members, () => file.alias(target.text, value, undefined, { static: side === "class" || undefined }));
  } else if (target?.type === "constant" || target?.type === "scope_resolution") {
    defineAt(target, file, (name) => file.assign(at, name, "constant", { value }));
  } else if (target?.type.includes("_assignment")) {
    for (const each of target.children) assign(each, null, at, file);
  } else file.walk(target);
}

function readAssignment(node: Syntax, file: Reader): void {
  const [left, right] = [node.child("left"), node.child("right")];
  const block = right?.child("block");
  if (block && isClassBody(block)) {
    const base = right?.child("receiver")?.text.endsWith("Class") ? right.child("arguments")?.first : undefined;
    readType(node, left, base, block.child("body"), file);
    return;
  }
  file.walk(right);
  assign(left, file.value(node), node, file);
}

/** What a class's body says by calling `include`, `attr_reader` and the like. Returns whether the call was one. */
function readDeclaration(node: Syntax, name: string, file: Reader): boolean {
  const owner = file.scope.kind === "members" ? file.scope.owner : undefined;
  if (!owner) return false;
  const args = node.type === "alias" ? node.children : (node.child("arguments")?.children ?? []);
  const isStatic = isSingleton(node) || undefined;
  const own = isStatic ? classOf(self(owner)) : self(owner);
  if (name === "extend" || (name === "include" && isStatic)) {
    for (const each of args) file.alias("*", each.type === "self" ? instance(owner) : instance(file.value(each)));
  } else if (name === "module_function") file.alias("*", instance(owner));
  else if (name === "include" || name === "prepend")
    owner.entry.bases?.unshift(...args.map((each) => instance(file.value(each))));
  else if (/^attr(?:_reader|_writer|_accessor)?$/.test(name)) {
    for (const each of args.flatMap((argument) => nameIn(argument) ?? [])) {
      file.define(node, each, "field", { returns: member(own, `@${each.text}`), static: isStatic });
    }
  } else if (name === "alias" || name === "alias_method" || name === "define_method") {
    const [defined, original] = args.map(nameIn);
    const returns = original ? result(member(own, original.text)) : null;
    if (defined) file.define(node, defined, "method", { returns, static: isStatic, body: node.child("block") });
    if (original) file.call(original, null);
  } else return ONLY_NAMES.test(name);
  return true;
}

function readCall(node: Syntax, file: Reader): void {
  const [receiver, method = node] = [node.child("receiver"), node.child("method")];
  const name = calledName(node);
  const isDeclaration = !receiver && readDeclaration(node, name, file);
  const made = constructed(node, file);
  if (made)
    file.call(
      receiver?.type === "scope_resolution" ? receiver.last : receiver?.type === "constant" ? receiver : method,
      classOf(made),
    );
  else if (!isDeclaration && (node.type !== "call" || method !== node))
    file.call(method, calleeOf(node, file), undefined, name);
  // `before_action :log_in`, `send(:total)` and `map(&:price)` may call what they name.
  const namesMethods = SENDS.test(name) || (!receiver && !isDeclaration && file.scope.kind === "members");
  for (const each of node.child("arguments")?.children ?? []) {
    const symbol =
      each.type === "block_argument" ? each.first : namesMethods ? (each.child("value") ?? each) : undefined;
    if (symbol?.type === "simple_symbol") file.call(nameIn(symbol), null);
  }
  for (const child of node.children) if (child !== method) file.walk(child);
}

export const rules: Rules = {
  // The words of `%i[open close lock]` are names, though they look like a sentence.
  ...ruleFor("bare_symbol bare_string", (node, file) => {
    if (/^[a-z]+$/.test(node.text)) file.use(node, null);
    file.walkChildren(node);
  }),
  ...ruleFor("class module", (node, file) =>
    readType(node, node.child("name"), node.child("superclass")?.first, node.child("body"), file),
  ),
  ...ruleFor("method singleton_method", readMethod),
  ...ruleFor("assignment operator_assignment", readAssignment),
  ...ruleFor("call super", readCall),
  identifier: (node, file) => {
    if (!localScope(node.text, file)) readCall(node, file);
  },
  alias: (node, file) => void readDeclaration(node, "alias", file),
  undef: () => {},
  ...ruleFor("block do_block lambda", readBlock),
  ...ruleFor("block_parameters lambda_parameters", bindAll),
  ...ruleFor("for in_clause match_pattern test_pattern", (node, file) => {
    bindAll(node.child("pattern"), file);
    for (const child of node.children) if (child.field !== "pattern") file.walk(child);
  }),
  exception_variable: (node, file) => {
    const caught = node.parent?.child("exceptions")?.children.map((each) => instance(file.value(each)));
    assign(node.first, either(caught ?? []), node, file);
  },
  return: (node, file) => {
    file.walkChildren(node);
    file.returns(node.first?.children.length === 1 ? node.first.first : undefined);
  },
};
