import { C_LIKE, type Dialect } from "../../core/dialect";
import { ANNOTATION, PRIVATE, resultInLead, STATIC, typeFirst } from "../../signatures/syntax";

const MODIFIERS = new RegExp(
  String.raw`${ANNOTATION}|\b(?:public|protected|private|static|final|abstract|synchronized|native|default)\b`,
  "g",
);

export const dialect: Dialect = {
  tokens: { ...C_LIKE.tokens, textBlock: /"""(?:\\.|[^\\])*?"""/sy },
  functions: C_LIKE.functions,
  signatures: {
    parameters: (written) => written.map((each) => typeFirst(each, MODIFIERS)),
    result: (head) => resultInLead(head, MODIFIERS).replace(/^<.*?> /, ""),
    marks: { static: STATIC, throwing: /\bthrows\b/ },
    hidden: PRIVATE,
  },
};
