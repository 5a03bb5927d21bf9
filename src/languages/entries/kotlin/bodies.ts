// Rules for what stands inside functions: locals, lambdas and calls.
import { type Rules, readBlock, ruleFor, words } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, either, element, instance, member, parameter } from "../../core/terms";
import { classNamed, nameOf, namesIn, partsOfCall, typeIn } from "./meanings";

export const VISITORS =
  words(`forEach onEach map mapNotNull flatMap filter filterNot find first firstOrNull any all none
  count sumOf sortedBy groupBy associateBy`);
const PASSES_RECEIVER = /^(let|also|takeIf|takeUnless|use)$/;

/** Binds the names that a declaration holds. Those of a destructuring are unknown unless they state their types. */
export function bindVariables(node: Syntax | undefined, value: Expression, file: Reader, from = 0): void {
  if (node?.type === "variable_declaration")
    file.bind(nameOf(node.ofType("identifier")), typeIn(node, file) ?? value, { from });
  else if (node?.type === "multi_variable_declaration")
    for (const each of node.children) bindVariables(each, null, file, from);
}

export const declarationIn = (node: Syntax | undefined): Syntax | undefined =>
  node?.children.find(({ type }) => type.endsWith("variable_declaration"));

function readLambda(
  node: Syntax,
  expected: Expression,
  file: Reader,
  known: { it?: Expression; receiver?: Expression } = {},
): void {
  const outer = known.receiver ? file.name(node, "this") : null;
  file.inFunction(undefined, () => {
    const declared = node.ofType("lambda_parameters")?.children ?? [];
    const valueAt = (place: number): Expression => known.it ?? parameter(expected, place);
    if (declared.length === 0) file.bind("it", valueAt(0));
    for (const [place, each] of declared.entries()) bindVariables(each, valueAt(place), file);
    if (known.receiver !== undefined) {
      file.alias("*", known.receiver);
      file.bind("this", expected ? either([known.receiver, outer]) : known.receiver);
    }
    file.walkChildren(node);
  });
}

function readCall(node: Syntax, file: Reader): void {
  const { callee, name, receiver, args, trailing } = partsOfCall(node);
  const [text, target] = [nameOf(name), file.value(callee)];
  const values = args.map((each) => file.value(each));
  // The trailing lambda goes to the last parameter, wherever that is.
  if (name) file.callOverload(name, target, trailing ? [...values, null] : values);
  file.walk(callee);
  args.forEach((each, place) => {
    if (each.last?.type !== "lambda_literal" || each.has("=")) file.walk(each);
    else readLambda(each.last, parameter(target, place), file, { receiver: element(parameter(target, place)) });
  });
  if (!trailing) return;
  const subject = text === "with" ? (values[0] ?? null) : file.value(receiver);
  const expected = parameter(target, -1);
  if (PASSES_RECEIVER.test(text)) readLambda(trailing, null, file, { it: subject });
  else if (text === "with" || (receiver && /^(apply|run)$/.test(text)))
    readLambda(trailing, null, file, { receiver: subject });
  else readLambda(trailing, expected, file, VISITORS.includes(text) ? {} : { receiver: element(expected) });
}

/** After `x is T`, which branch knows it is not followed, so `x` is either that or what it was. */
function narrow(subject: Syntax | undefined, type: Expression, file: Reader, from: number, isCertain = false): void {
  if (subject?.type !== "identifier" || !file.scope.isLocal) return;
  file.bind(nameOf(subject), isCertain ? type : either([type, file.value(subject)]), { from });
}

function readWhen(node: Syntax, file: Reader): void {
  const header = node.ofType("when_subject");
  const subject = declarationIn(header)?.ofType("identifier") ?? header?.last;
  file.inBlock(() => {
    bindVariables(declarationIn(header), file.value(header?.last), file, header?.end);
    for (const entry of node.children) {
      const [test, ...others] = entry.all("condition");
      const isOneType = test?.type === "type_test" && test.has("is") && others.length === 0;
      file.inBlock(() => {
        if (isOneType) narrow(subject, typeIn(test, file), file, test.end, true);
        file.walkChildren(entry);
      });
    }
  });
}

export const bodyRules: Rules = {
  block: readBlock,
  when_expression: readWhen,
  is_expression: (node, file) => {
    narrow(node.first, file.type(node.last), file, node.end);
    file.walk(node.first);
  },
  for_statement: (node, file) => {
    const declaration = declarationIn(node);
    const source = declaration && node.children[node.children.indexOf(declaration) + 1];
    file.inBlock(() => {
      bindVariables(declaration, element(file.value(source)), file, source?.end);
      file.walkChildren(node);
    });
  },
  catch_block: (node, file) => {
    file.inBlock(() => {
      file.bind(nameOf(node.ofType("identifier")), typeIn(node, file));
      file.walk(node.last);
    });
  },
  lambda_literal: (node, file) => readLambda(node, null, file),
  call_expression: readCall,
  ...ruleFor("callable_reference navigation_expression", (node, file) => {
    const { first, last } = node;
    if (node.has("::") && last?.type === "identifier")
      file.use(last, first === last ? file.value(last) : member(file.value(first), nameOf(last)), nameOf(last));
    file.walkChildren(node);
  }),
  // The grammar reads `$name` as text.
  ...ruleFor("string_literal multiline_string_literal", (node, file) => {
    for (const { 0: name, index } of node.text.matchAll(/(?<=(?<!\\)\$)[A-Za-z_]\w*/g)) {
      const word = node.spanning(node.start + index, node.start + index + name.length);
      file.use(word, file.name(word));
    }
    file.walkChildren(node);
  }),
  infix_expression: (node, file) => {
    const [left, name, right] = node.children;
    if (name && right) file.callOverload(name, member(file.value(left), nameOf(name)), [file.value(right)]);
    file.walkChildren(node);
  },
  constructor_invocation: (node, file) => {
    file.call(namesIn(node.first).at(-1), classOf(instance(classNamed(node.first, file))));
    file.walk(node.last);
  },
  annotation: () => {},
};
