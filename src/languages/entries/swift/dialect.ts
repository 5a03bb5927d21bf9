import { beforeOperand, C_LIKE, type Dialect, headsOf, NAME, tailOf } from "../../core/dialect";
import {
  annotated,
  NO_RESULT,
  nullableAsUnion,
  type Parameter,
  PRIVATE,
  resultInTail,
  type WrittenParameter,
} from "../../signatures/syntax";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw guard try"),
    textBlock: /"""(?:\\.|[^\\])*?"""|(#+)".*?"\1/sy,
  },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(
      String.raw`\bfunc\s+\x60?(${NAME}|[^\w\s(]{1,3})\x60?\s*`,
      String.raw`(?<![\w.])(init|subscript)[?!]?\s*`,
    ),
    tail: tailOf("==", String.raw`\s+(?=(?:async|rethrows)\b)`),
  },
  signatures: {
    parameters: (written) => written.map(parameter),
    result: (head) => resultInTail(head).replace(/^(?:Void|\(\))$/, "") || NO_RESULT,
    plainType: (type) => nullableAsUnion(type.replace(/@\w+/g, "")),
    marks: { async: /\(\)[^>]*\basync\b/, throwing: /\(\)[^>]*\bthrows\b/, static: /\b(?:static|class) func\b/ },
    hidden: PRIVATE,
  },
};

/** A call must give the first of its names, unless that is `_`. */
function parameter(written: WrittenParameter): Parameter {
  const label = written.declared.replace(/@\w+ /g, "").split(" ")[0];
  return { ...annotated(written, /\.\.\.$/), ...(label !== "_" && { label, isPositional: false }) };
}
