import { beforeOperand, C_LIKE, type Dialect, headsOf, NAME } from "../../core/dialect";
import { annotated, nullableAsUnion, PRIVATE, passableByName, resultInTail } from "../../signatures/syntax";

export const dialect: Dialect = {
  tokens: { beforeOperand: beforeOperand("when throw"), textBlock: /""".*?"{3,}/sy },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(
      String.raw`\bfun\b(?:[^(){}=\n]{0,200}[\s.>])(?:(${NAME})|\x60([^\x60\n]+)\x60)\s*(?=\()`,
      String.raw`^[ \t]*(?:\w+ )?(constructor)\s*`,
    ),
    unbraced: { opener: /\s*(?==)/y },
  },
  signatures: {
    parameters: (written) => written.map((each) => passableByName(annotated(each, /\bvararg\b/))),
    // What follows a class's parameters is its bases.
    result: (head) => (/\bfun\b/.test(head.lead ?? "") ? resultInTail(head) : ""),
    plainType: nullableAsUnion,
    marks: { suspending: /\bsuspend\b.*\bfun\b/ },
    hidden: PRIVATE,
    declarations: headsOf(String.raw`\bclass\s+(${NAME})\s*`),
  },
};
