import { type Rules, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Details, DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { builtIn, classOf, either, imported, inherited, instance, self } from "../../core/terms";
import { fullyQualified, partsOf } from "../shared/jvm";
import { declareParameters, defineConstructor, type Parameter } from "../shared/overloads";
import { bindVariables, declarationIn } from "./bodies";
import { classNamed, isType, nameOf, namesIn, typeIn } from "./meanings";

const hasModifier = (node: Syntax, word: string): boolean =>
  node.ofType("modifiers")?.children.some(({ text }) => text === word) ?? false;

/** The members of a companion belong to its class. */
const isInCompanion = (node: Syntax): boolean => node.parent?.parent?.type === "companion_object";

const detailsOf = (node: Syntax, name: Syntax): Details & { named: string } => ({
  named: nameOf(name),
  ...(isInCompanion(node) && { static: true }),
  ...(hasModifier(node, "private") && { visibleTo: "file" }),
});

const bodyOf = (node: Syntax): Syntax | undefined => node.children.find(({ type }) => /_body$|^block$/.test(type));
const basesOf = (node: Syntax, file: Reader): Expression[] =>
  node.ofType("delegation_specifiers")?.children.map((base) => typeIn(base, file)) ?? [];

function bindTypeParameters(node: Syntax, file: Reader): void {
  for (const each of node.ofType("type_parameters")?.children ?? []) {
    file.bindTypeParameter(nameOf(each.ofType("identifier")), typeIn(each, file));
  }
}

/** Modifiers and default values are the siblings of their parameter. */
function parametersOf(list: Syntax | undefined, file: Reader): Parameter[] {
  return (list?.children ?? []).flatMap((each, place, all): Parameter[] => {
    if (!each.type.endsWith("parameter")) return [];
    const [before, after] = [all[place - 1], all[place + 1]];
    const isVariadic =
      hasModifier(each, "vararg") || (before?.type === "parameter_modifiers" && /\bvararg\b/.test(before.text));
    const isOptional = each.has("=") || (after !== undefined && !after.type.includes("parameter"));
    const type = typeIn(each, file);
    return [
      { name: each.ofType("identifier"), type: isVariadic ? builtIn("Array", [type]) : type, isOptional, isVariadic },
    ];
  });
}

function readClass(node: Syntax, file: Reader): void {
  const [name, body] = [node.child("name"), bodyOf(node)];
  if (!name) return;
  const kind = node.has("interface") ? "interface" : hasModifier(node, "enum") ? "enum" : "class";
  const draft = file.define(node, name, kind, { body, ...detailsOf(node, name) });
  const list = node.ofType("primary_constructor")?.last;
  file.inBlock(() => {
    bindTypeParameters(node, file);
    const parameters = parametersOf(list, file);
    declareParameters(undefined, parameters, file);
    Object.assign(draft.entry, { bases: basesOf(node, file), parameters: parameters.map(({ type }) => type) });
    file.inBlock(() => {
      file.walk(list);
      file.walk(node.ofType("delegation_specifiers"));
    }, draft);
  });
  file.inMembers(draft, () => {
    bindTypeParameters(node, file);
    for (const spelling of ["this", `this@${name.text}`]) file.bind(spelling, self(draft));
    file.bind("super", inherited(self(draft)));
    const plain = parametersOf(list, file).filter(({ name, type }) => {
      const each = name?.parent;
      if (!name || !each || !(each.has("val") || each.has("var"))) return true;
      file.define(each, name, "field", { value: type, ...detailsOf(each, name) });
      return false;
    });
    constructorParameters.set(draft, plain);
    file.walk(body);
  });
}

/** Those of a class that are no properties, which only its initialisers see. */
const constructorParameters = new WeakMap<DraftEntry, Parameter[]>();

function bindConstructorParameters(type: DraftEntry | undefined, file: Reader): void {
  declareParameters(undefined, (type && constructorParameters.get(type)) ?? [], file);
}

/** The members of an anonymous object are locals. */
function readAnonymous(node: Syntax, base: Expression, file: Reader, owner?: DraftEntry): void {
  file.inBlock(() => {
    for (const child of node.children) if (child !== bodyOf(node)) file.walk(child);
    file.inBlock(() => {
      file.alias("*", base);
      file.bind("this", null);
      file.bind("super", base);
      file.walkChildren(bodyOf(node));
    });
  }, owner);
}

/** Reads a function or property, as a member of its receiver if it is an extension. `bindThis` is for its body. */
function withReceiver(node: Syntax, file: Reader, read: (bindThis: () => void) => void): void {
  const written = node.has(".") ? node.children.find(isType) : undefined;
  const type = written?.type === "nullable_type" ? written.first : written;
  const name = namesIn(type).findLast(({ text }) => text !== "Companion");
  if (!name || file.scope.isLocal) {
    read(() => {
      if (written) file.alias("*", file.type(written));
      if (written || isInCompanion(node)) file.bind("this", written ? file.type(written) : file.enclosingType);
      if (isInCompanion(node)) file.alias("*", file.enclosingType);
    });
    return;
  }
  file.inBlock(() => {
    bindTypeParameters(node, file);
    const bindThis = (): void => {
      for (const spelling of ["this", `this@${node.child("name")?.text}`]) file.bind(spelling, file.type(type));
    };
    file.inAttached(name.text, classNamed(type, file), () => read(bindThis));
  });
}

const LIBRARY_TYPE =
  /^(?:String(?:Builder)?|CharSequence|\w*Array|(?:Mutable|Array|Hash)?(?:List|Set|Map|Collection|Iterable)|Int|Long|Double|File)$/;
const LIBRARY_MEMBER =
  /^(?:get|set|put|add(?:All)?|remove|clear|contains(?:All|Key|Value)?|isEmpty|indexOf|iterator|append|plus|minus|compareTo|to(?:Int|Long|Double)|exists|delete)$/;

/** Whether an extension has the name of a member that the standard library gives its receiver, which would win. */
function mayBeHidden({ entry: { name }, scope: { attachedTo } }: DraftEntry, parameters: Syntax | undefined): boolean {
  if (!attachedTo) return false;
  const isOfAny = /^(?:toString 0|hashCode 0|equals 1)$/.test(`${name} ${parameters?.children.length}`);
  return isOfAny || (LIBRARY_TYPE.test(attachedTo.name) && LIBRARY_MEMBER.test(name));
}

function readFunction(node: Syntax, file: Reader): void {
  const [name, body, list] = [node.child("name"), bodyOf(node), node.ofType("function_value_parameters")];
  const kind = node.parent?.type.endsWith("class_body") && !node.has(".") ? "method" : "function";
  withReceiver(node, file, (bindThis) => {
    const details = name && {
      body,
      ...detailsOf(node, name),
      ...(hasModifier(node, "expect") && { declaredOnly: true as const }),
    };
    const draft = name && file.define(node, name, kind, details);
    if (draft && mayBeHidden(draft, list)) draft.entry.mayBePolyfill = true;
    readCallable(draft, node, file, () => {
      bindThis();
      const declared = node.children.find((each) => isType(each) && each.start >= (list?.end ?? 0));
      file.declareResult(file.type(declared));
      if (!declared && body?.has("=")) file.returns(body.first);
    });
  });
}

function readCallable(draft: DraftEntry | undefined, node: Syntax, file: Reader, prepare: () => void): void {
  file.inFunction(draft, () => {
    bindTypeParameters(node, file);
    const parameters = parametersOf(node.ofType("function_value_parameters"), file);
    declareParameters(draft, parameters, file);
    prepare();
    file.walkChildren(node);
  });
}

function readProperty(node: Syntax, file: Reader): void {
  const declaration = declarationIn(node);
  const name = declaration?.ofType("identifier");
  const accessors = node.children.filter(({ type }) => type === "getter" || type === "setter");
  const initial = node.has("=")
    ? node.children.findLast((each) => !accessors.includes(each))
    : node.ofType("property_delegate");
  if (file.scope.isLocal || !name) {
    if (file.scope.isLocal)
      bindVariables(declaration, file.value(initial), file, node.parent?.type === "class_body" ? 0 : node.end);
    file.walkChildren(node);
    return;
  }
  withReceiver(node, file, (bindThis) => {
    const kind = hasModifier(node, "const") ? "constant" : file.inType ? "field" : "variable";
    const draft = file.define(node, name, kind, { body: accessors[0], ...detailsOf(node, name) });
    file.inBlock(() => {
      bindThis();
      if (accessors.length === 0) bindConstructorParameters(draft.scope.owner, file);
      const getter = node.ofType("getter")?.ofType("function_body")?.first;
      draft.entry.value = typeIn(declaration, file) ?? file.value(initial ?? getter);
      const assigned = node.ofType("setter")?.ofType("identifier");
      if (assigned) file.bind(assigned.text, draft.entry.value, { from: assigned.end });
      if (accessors.length > 0) file.bind("field", draft.entry.value);
      file.walkChildren(node);
    }, draft);
  });
}

export const rules: Rules = {
  import: (node, file) => {
    const parts = partsOf(node.first?.text ?? "").filter((part) => part !== "Companion");
    if (node.has("*")) file.alias("*", fullyQualified(parts, parts.length), "file");
    else file.alias(node.has("as") ? nameOf(node.last) : (parts.at(-1) ?? ""), fullyQualified(parts), "file");
  },
  // `@file:JvmName("Tools")` names the class in which Java finds the top level.
  file_annotation: (node, file) => {
    const [start, end] = /\bJvmName\("(\w+)"/d.exec(node.text)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined) return;
    file.define(node, node.spanning(node.start + start, node.start + end), "type", {
      value: imported(file.package ?? ""),
    });
  },
  ...ruleFor("class_declaration object_declaration", readClass),
  companion_object: (node, file) => {
    const [name, body] = [node.child("name"), bodyOf(node)];
    if (name) file.define(node, name, "type", { body, value: file.enclosingType });
    file.walkChildren(node);
  },
  type_alias: (node, file) => {
    const name = node.child("type");
    const draft = name && file.define(node, name, "type", detailsOf(node, name));
    if (!draft) return;
    file.inMembers(draft, () => {
      bindTypeParameters(node, file);
      draft.entry.value = file.type(node.last);
    });
  },
  ...ruleFor("function_declaration anonymous_function", readFunction),
  secondary_constructor: (node, file) => {
    const at = node.start + node.text.search(/\bconstructor\s*\(/);
    const keyword = node.spanning(at, at + "constructor".length);
    readCallable(defineConstructor(node, keyword, bodyOf(node), file), node, file, () => {});
  },
  constructor_delegation_call: (node, file) => {
    const keyword = node.spanning(node.start, node.start + "super".length);
    if (node.has("super")) file.call(keyword, classOf(inherited(self(file.enclosingType))));
    file.walkChildren(node);
  },
  anonymous_initializer: (node, file) => {
    file.inBlock(() => {
      bindConstructorParameters(file.scope.owner, file);
      file.walkChildren(node);
    });
  },
  property_declaration: readProperty,
  enum_entry: (node, file) => {
    const [name, value] = [node.ofType("identifier"), instance(file.enclosingType)];
    const draft =
      name && file.define(node, name, "constant", { body: bodyOf(node), value, static: true, named: nameOf(name) });
    readAnonymous(node, value, file, draft);
  },
  object_literal: (node, file) => readAnonymous(node, either(basesOf(node, file)), file),
};
