import { beforeOperand, type Dialect, headsOf, NAME, proseOf, QUOTED, SLASHED } from "../../core/dialect";
import { PRIVATE, passableByName, resultInTail, STATIC, typeFirst } from "../../signatures/syntax";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw elseif foreach echo and or"),
    textBlock:
      /<<<(["']?)(\w+)\1.*?^[ \t]*\2\b|'[^'\\$\n]*(?:[$\n]|\\\w)(?:\\.|[^'\\])*'|"(?:\\.|[^"\\\n])*\n(?:\\.|[^"\\])*"/msy,
  },
  functions: {
    prose: proseOf(`${SLASHED}|#(?!\\[).*`, QUOTED),
    heads: headsOf(String.raw`\bfunction\s+&?\s*(${NAME})\s*`),
    tail: /[^{};]+/y,
  },
  signatures: {
    parameters: (written) =>
      written.map((each) => passableByName(typeFirst(each, /\b(?:public|protected|private|readonly)\b/g))),
    result: resultInTail,
    plainType: (type) => type.replace(/^\?/, "null|"),
    marks: { static: STATIC },
    hidden: PRIVATE,
  },
};
