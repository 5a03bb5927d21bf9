// Functions, types, traits and `impl` blocks.
import type { Rule } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { ANY_OWNER, builtIn, either, instance, lambda, parameter, typeVariable } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { readModuleDeclaration } from "./imports";
import { bindPattern, placed } from "./patterns";
import { boundsIn, lastName, pathValue, reference, referenceKind } from "./types";

/** The attributes that stand before an item, the first first. `readList` notes them. */
export const attributesOf = new WeakMap<Syntax, Syntax[]>();

function define(node: Syntax, kind: SymbolKind, file: Reader): DraftEntry | undefined {
  const name = node.child("name");
  const whole = node.startingAt((attributesOf.get(node)?.[0] ?? node).start);
  const body = node.child("body");
  return name && file.define(whole, name, kind, { body: body?.type.startsWith("ordered") ? undefined : body });
}

/** The bounds that a `where` clause puts on a name, or on a reference to it. */
function boundsWhere(node: Syntax, name: string, file: Reader): Expression[] {
  return (node.ofType("where_clause")?.children ?? []).flatMap((predicate) => {
    let subject = predicate.first;
    while (subject?.type === "higher_ranked_trait_bound" || subject?.type === "reference_type") subject = subject.last;
    return subject?.text === name ? boundsIn(predicate.child("bounds"), file) : [];
  });
}

/** Gives their names. */
function bindTypeParameters(node: Syntax, file: Reader): string[] {
  return (node.child("type_parameters")?.children ?? []).flatMap((each) => {
    const name = each.child("name")?.text;
    if (each.type === "lifetime_parameter" || !name) return [];
    const bounds = [...boundsIn(each.child("bounds"), file), ...boundsWhere(node, name, file)];
    file.bindTypeParameter(name, either(bounds) ?? file.type(each.child("default_type")));
    return name;
  });
}

function readReceiver(node: Syntax, method: DraftEntry | undefined, file: Reader): void {
  const written = node.child("type");
  const isReference = (written ?? node).has("&");
  const value =
    file.type(written) ?? (isReference ? reference(node, file.name(node, "Self")) : file.name(node, "Self"));
  file.bind("self", value, { from: node.end });
  if (!method) return;
  const wrapper = written?.type === "generic_type" ? lastName(written)?.text : undefined;
  method.entry.receiver = isReference ? referenceKind(written ?? node) : (wrapper ?? "self");
}

/** A trait's method that calls its namesake on `self` passes the call on to one that the type has of its own. */
function passesOn({ entry, syntax }: DraftEntry): boolean {
  const body = syntax?.body?.text ?? "";
  return body.includes(`self.${entry.name}(`) || body.includes(`::${entry.name}(self`);
}

export function readFunction(node: Syntax, file: Reader): void {
  const draft = define(node, file.inType ? "method" : "function", file);
  // Its body may be in the repository, in another language.
  if (node.parent?.parent?.type === "foreign_mod_item") file.use(node.child("name"), null);
  const selfType = file.name(node, "Self");
  file.inFunction(draft, () => {
    const typeParameters = bindTypeParameters(node, file);
    const narrower = boundsWhere(node, "Self", file);
    if (narrower.length > 0 && !file.scope.parent?.attachedTo)
      file.bind("Self", typeVariable("Self", either([selfType, ...narrower])));
    const parameters: Expression[] = [];
    for (const each of node.child("parameters")?.children ?? []) {
      const [pattern, type] = [each.child("pattern"), file.type(each.child("type"))];
      if (each.type === "self_parameter" || pattern?.type === "self") readReceiver(each, draft, file);
      else if (each.type !== "attribute_item") {
        bindPattern(pattern, type, each.end, file);
        parameters.push(type);
      }
    }
    if (draft) Object.assign(draft.entry, { parameters, typeParameters });
    const result = file.type(node.child("return_type"));
    const isAsync = node.ofType("function_modifiers")?.has("async");
    file.declareResult(isAsync ? builtIn("Future", [result]) : result);
    file.walk(node.child("body"));
  });
}

export function readClosure(node: Syntax, file: Reader): void {
  file.inFunction(undefined, () => {
    const list = node.child("parameters");
    for (const [each, place = 0] of list ? placed(list, list.children) : []) {
      const written = file.type(each.child("type"));
      const isTyped = each.type === "parameter";
      bindPattern(
        isTyped ? each.child("pattern") : each,
        isTyped && written ? written : parameter(node.expected, place),
        each.end,
        file,
      );
    }
    const body = node.child("body");
    file.walk(body);
    node.meaning = lambda(file.type(node.child("return_type")) ?? file.value(body));
  });
}

export function typeItem(kind: SymbolKind): Rule {
  return (node, file) => {
    const draft = define(node, kind, file);
    if (!draft) return;
    const { entry } = draft;
    file.inMembers(draft, () => {
      const variables = bindTypeParameters(node, file).map((name): Expression => file.typeName(node, name));
      const own = instance(draft, variables);
      const body = node.child("body");
      if (kind === "trait") file.bind("Self", typeVariable("Self", own));
      else if (kind === "struct" || kind === "enum") file.bind("Self", own);
      const made = kind === "constant" ? file.name(node, "Self") : own;
      if (body?.type === "ordered_field_declaration_list") {
        entry.parameters = body.all("type").map((type) => file.type(type));
        entry.returns = made;
      } else entry.value = kind === "constant" ? made : file.type(node.child("type"));
      entry.bases = [
        ...boundsIn(node.child("bounds"), file),
        ...(kind === "trait" ? boundsWhere(node, "Self", file) : []),
      ];
      const required = body?.children.find(
        ({ type }) => type === "function_signature_item" || type === "associated_type",
      );
      if (required) entry.requires = required.child("name")?.text;
      file.walk(body);
    });
  };
}

export function valueItem(kind: SymbolKind): Rule {
  return (node, file) => {
    const value = file.type(node.child("type"));
    const draft = file.scope.isLocal ? undefined : define(node, kind, file);
    if (draft) draft.entry.value = value;
    else file.bind(node.child("name")?.text ?? "", value);
    file.inBlock(() => file.walk(node.child("value")), draft);
  };
}

/** The name by which resolution finds a block, where that is not the name of its type. */
function lookupNameOf(node: Syntax, name: Syntax | undefined): string | undefined {
  const parameters = node.child("type_parameters")?.children ?? [];
  if (name) return parameters.some((each) => each.child("name")?.text === name.text) ? ANY_OWNER : undefined;
  let type = node.child("type");
  while (type?.type === "reference_type") type = type.last;
  if (type?.type === "array_type") return type.child("length") ? "[;]" : "[]";
  return type?.type === "tuple_type" ? "tuple" : undefined;
}

export function readImpl(node: Syntax, file: Reader): void {
  const [written, trait] = [node.child("type"), node.child("trait")];
  const name = lastName(written);
  const path = name?.parent?.type === "scoped_type_identifier" ? name.parent : name;
  const [typeName, lookupName] = [name?.text ?? "impl", lookupNameOf(node, name)];
  const attachedTo = { name: lookupName ?? typeName, type: lookupName ? null : pathValue(path, file) };
  file.inAttached(typeName, attachedTo.type, () => {
    bindTypeParameters(node, file);
    const selfType = file.type(written);
    file.bind("Self", selfType);
    const bases = trait ? [file.type(trait)] : [];
    let block: DraftEntry | undefined;
    if (trait || written !== path) {
      file.addBases(attachedTo, bases);
      block = file.drafts.at(-1) as DraftEntry;
      block.entry.value = selfType;
    }
    const { scope } = file;
    file.walk(node.child("body"));
    for (const member of [...(scope.drafts?.values() ?? [])].flat()) {
      const { entry } = member;
      if (!entry.kind) continue;
      if (lookupName) entry.attachedTo = attachedTo;
      if (entry.kind === "method") entry.bases = bases;
      if (trait && passesOn(member)) entry.mayBePolyfill = true;
      entry.partOf = block;
    }
  });
}

export function readModule(node: Syntax, file: Reader): void {
  const body = node.child("body");
  const draft = body && define(node, "module", file);
  if (draft) file.inMembers(draft, () => file.walk(body));
  else readModuleDeclaration(node, attributesOf.get(node) ?? [], file);
}
