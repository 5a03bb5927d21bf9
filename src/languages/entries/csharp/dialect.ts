import { C_LIKE, type Dialect, headsOf, NAME, unmarkedHead } from "../../core/dialect";
import { nullableAsUnion, PRIVATE, passableByName, resultInLead, STATIC, typeFirst } from "../../signatures/syntax";

/** These open a statement or a clause. */
const STATEMENT = String.raw`(?:foreach|using|lock|fixed|when|base|this|typeof|nameof)\b`;

const MODIFIERS =
  /(?<![\w\]>?])\[.*?\]|\b(?:public|protected|private|internal|static|virtual|override|abstract|sealed|async|partial|extern|unsafe|new|readonly|scoped|this)\b| <.*>$/g;

export const dialect: Dialect = {
  tokens: { ...C_LIKE.tokens, textBlock: /("{3,}).*?\1|@\$?"(?:[^"]|"")*"/sy },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(unmarkedHead(String.raw`operator ?(?:[^\w\s(]{1,3}|\w+)|~?${NAME}`, STATEMENT)),
    unbraced: { opener: /\s*(?==>)/y, stops: ";" },
  },
  signatures: {
    parameters: (written) => written.map((each) => passableByName(typeFirst(each, MODIFIERS, /\bparams\b/))),
    result: (head) => resultInLead(head, MODIFIERS),
    plainType: nullableAsUnion,
    marks: { static: STATIC },
    hidden: PRIVATE,
  },
};
