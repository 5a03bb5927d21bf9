// A macro's arguments are only tokens. Most are expressions or items all the same, and are parsed again as those.
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { ANY_COUNT, builtIn, member, outside } from "../../core/terms";
import { conditionOf, underCondition } from "./conditions";
import { heldBy, on } from "./meanings";
import { lastName, pathValue } from "./types";

/** What these are given is code for some other program, or only text. */
const QUOTING = /^(quote|quote_spanned|parse_quote|parse_quote_spanned|stringify)$/;
/** Each level parses all that is inside it once more. */
const MAX_NESTING = 6;
const nestings = new WeakMap<Reader, number>();

export function readMacroDefinition(node: Syntax, file: Reader): void {
  const name = node.child("name");
  const draft = name && file.define(node, name, "macro", { body: node.startingAt(name.end) });
  // One of the form `$( #[cfg(…)] $item )*` puts its items under a condition.
  const attributes = /\$\(\s*(#\[[^$]{1,1000})\$\w+\s*\)\s*\*/.exec(node.text)?.[1];
  const condition = conditionOf(attributes?.match(/#\[[^\]]*\]/g) ?? []);
  if (draft && condition.length > 0) draft.entry.value = ["when", outside, ...condition];
}

export function readMacro(node: Syntax, file: Reader): void {
  const [name, tokens] = [lastName(node.first), node.last];
  file.call(name, ["macro", pathValue(node.first, file)]);
  if (!name || tokens?.type !== "token_tree" || QUOTING.test(name.text)) return;
  const code = readArguments(tokens, file);
  const first = code?.type === "array_expression" ? file.value(code.first) : null;
  node.meaning = resultOf(name.text, first);
}

function resultOf(macro: string, first: Expression): Expression {
  if (macro === "vec") return builtIn("Vec", [first]);
  if (macro === "format") return builtIn("String");
  if (macro === "try" || macro === "ready") return heldBy(first, macro === "try" ? "Ok" : "Ready", "Ok", 0);
  return macro === "dbg" || macro === "pin" ? first : null;
}

/** Gives the code that took the place of the tokens, if they could be parsed. */
function readArguments(tokens: Syntax, file: Reader): Syntax | undefined {
  const nesting = nestings.get(file) ?? 0;
  nestings.set(file, nesting + 1);
  const code = nesting < MAX_NESTING && isWorthParsing(tokens, file) ? parseArguments(tokens, file) : undefined;
  if (!code) readTokens(tokens, file);
  else {
    tokens.children = [code];
    if (file.scope.isLocal) file.walk(code);
    // Outside a function, a block holds items that belong to the module or the `impl` around it.
    else if (code.type === "block") readItems(code, lastName(tokens.parent?.child("macro"))?.text, file);
    else file.inBlock(() => file.walk(code));
  }
  nestings.set(file, nesting);
  return code;
}

/** Nearly all invocations hold only a format string and names, which the tokens tell as well. */
function isWorthParsing(tokens: Syntax, file: Reader): boolean {
  if (!file.scope.isLocal || /^(vec|try|ready|dbg|pin)$/.test(lastName(tokens.parent?.first)?.text ?? "")) return true;
  const hasCall = ({ children }: Syntax): boolean =>
    children.some((token) => token.type === "token_tree" && (token.tokens.startsWith(" ( ") || hasCall(token)));
  return hasCall(tokens);
}

function parseArguments(tokens: Syntax, file: Reader): Syntax | undefined {
  const inside = tokens.text.slice(1, -1);
  const forms = [`[${inside}];`, `{${inside};}`];
  for (const form of tokens.text[0] === "{" ? forms.reverse() : forms) {
    const code = file.parsePiece(form, tokens.start)?.first?.first;
    if (code && code.end >= tokens.end) return code;
  }
  return undefined;
}

function readItems(block: Syntax, macro: string | undefined, file: Reader): void {
  const isItem = ({ type, first }: Syntax): boolean =>
    /_item$|^(use|extern_crate)_declaration$|^macro_|^empty_statement$/.test(type) ||
    first?.type === "macro_invocation";
  const first = file.drafts.length;
  if (!block.children.every(isItem)) file.walk(block);
  else underCondition(macro ? [`${macro}!`] : [], file, () => file.language.rules.declaration_list?.(block, file));
  if (macro === "thread_local")
    for (const { entry } of file.drafts.slice(first)) entry.value = builtIn("LocalKey", [entry.value ?? null]);
}

/** In tokens, `a.b(…)` and `a::b(…)` are still calls, and braces may still hold code. */
function readTokens(node: Syntax, file: Reader): void {
  const source = node.text;
  let value: Expression = null;
  let isDefinition = false;
  /** The `cfg` attributes of `cfg_if!`: those of the branches so far, and that of the coming one. */
  const passed: string[] = [];
  let attribute: string | undefined;
  node.children.forEach((token, place) => {
    const before = node.children[place - 1];
    const gap = source.slice((before?.end ?? node.start) - node.start, token.start - node.start).trim();
    if (token.type !== "token_tree") {
      isDefinition = /\bfn$/.test(gap);
      if (gap === "." || gap === "::") value = gap === "." ? on(value, token.text) : member(value, token.text);
      else if (/(^|[^.])\.$|::$/.test(gap)) value = null;
      else value = token.type === "crate" || token.type === "super" ? pathValue(token, file) : file.value(token);
      return;
    }
    const opener = source[token.start - node.start];
    const isCall = before?.type === "identifier" && gap === "" && opener === "(" && !isDefinition;
    if (isCall) file.call(before, value);
    else if (before?.type === "identifier" && gap === "!") file.call(before, value && ["macro", value]);
    value = isCall && value ? ["()", value, ANY_COUNT] : null;
    if (gap.endsWith("#")) attribute = /\bif\s*#$/.test(gap) ? `#${token.text}` : undefined;
    else if (opener === "{" && (file.scope.isLocal || attribute || before?.text === "else")) {
      const earlier = passed.map((each) => each.replace(/cfg\s*(\(.*\))/s, "cfg(not$1)"));
      underCondition(conditionOf(attribute ? [...earlier, attribute] : earlier), file, () =>
        readArguments(token, file),
      );
      if (attribute) passed.push(attribute);
      attribute = undefined;
    } else file.inBlock(() => readTokens(token, file));
  });
}
