// Components and stores that a library makes from an object. The object's members become those of the name that holds
// the result, so that `useCart().add()` and a template's `save` find their definitions.
import type { Reader } from "../../core/reader";
import type { DraftEntry } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { instance, lambda, member } from "../../core/terms";

/** The keys under which options keep the functions that are called on the whole. */
export const OPTION_GROUP = /^(?:methods|computed|filters|actions|getters)$/;

const MAKER = /^(?:define(?:Nuxt)?Component|Vue\.extend|defineStore|create(?:Store|Slice)?|Vuex\.Store)$/;
const LIBRARY = /^(?:vue|vuex|pinia|zustand(?:\/\w+)?|@reduxjs\/toolkit|#imports|#app)$/;
const IS_CALL = /^(?:call|new)_expression$/;
const IS_FUNCTION = /^(?:arrow_function|function_expression)$/;

/** By object: the definition whose members it holds. */
export const stateOwners = new WeakMap<Syntax, DraftEntry>();

function isLibraryMaker(name: string, file: Reader): boolean {
  if (!MAKER.test(name)) return false;
  const [declared] = file.top.drafts?.get(name.replace(/\..*/, "")) ?? [];
  if (!declared) return name.startsWith("define");
  const { value } = declared.entry;
  const module = Array.isArray(value) ? value[1] : undefined;
  return Array.isArray(module) && module[0] === "import" && LIBRARY.test(module[1]);
}

/** The object itself, or the one that a function returns, perhaps behind middleware: `persist((set) => ({ … }))`. */
function objectIn(node: Syntax | undefined): Syntax | undefined {
  if (!node || node.type === "object") return node;
  if (IS_FUNCTION.test(node.type)) return objectIn(node.child("body"));
  if (node.type === "statement_block") return objectIn(node.ofType("return_statement")?.first);
  if (node.type === "parenthesized_expression") return objectIn(node.first);
  if (!IS_CALL.test(node.type)) return undefined;
  return objectIn(node.child("arguments")?.children.find(({ type }) => type !== "string" && type !== "identifier"));
}

/** The function that returns this object as a store: a slice of Zustand's takes `set`, and Svelte's has `subscribe`. */
export function makerOfStore(object: Syntax, file: Reader): DraftEntry | undefined {
  const { owner } = file.scope;
  const body = object.parent?.type === "return_statement" ? object.parent.parent : object.parent;
  if (!body || body !== owner?.syntax?.body || owner.entry.kind !== "function") return undefined;
  const parameter = body.parent?.child("parameters")?.first ?? body.parent?.child("parameter");
  const isSlice = (parameter?.child("pattern") ?? parameter)?.text === "set";
  const isStore = isSlice || object.children.some((each) => (each.first ?? each).text === "subscribe");
  return isStore ? owner : undefined;
}

export function stateOf(call: Syntax | undefined, file: Reader): Syntax | undefined {
  if (!call || !IS_CALL.test(call.type)) return undefined;
  // The first call of `create<State>()(…)` only takes the type.
  const maker = call.first?.type === "call_expression" ? call.first.first : call.first;
  return maker && isLibraryMaker(maker.text, file) ? objectIn(call) : undefined;
}

/** Whether this is such a call, whose object the rule for objects will then read as the members of `draft`. */
export function claimState(call: Syntax | undefined, draft: DraftEntry, file: Reader): boolean {
  const object = stateOf(call, file);
  if (!object) return false;
  stateOwners.set(object, draft);
  const state = instance(draft);
  draft.entry.returns = state;
  draft.entry.parameters = [lambda(null, [state])];
  file.inMembers(draft, () => {
    if (call?.first?.text === "createSlice") file.alias("actions", member(draft, "reducers"));
    else if (call?.first?.text.startsWith("create")) file.alias("getState", lambda(state));
  });
  return true;
}
