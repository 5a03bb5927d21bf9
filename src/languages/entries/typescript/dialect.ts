import {
  beforeOperand,
  type Dialect,
  headsOf,
  NAME,
  proseOf,
  QUOTED,
  REGEX,
  SLASHED,
  unmarkedHead,
  WORD_START,
} from "../../core/dialect";
import { annotated, resultInTail, STATIC } from "../../signatures/syntax";

const KEY = String.raw`#?${NAME}|\[[\w.]+\]`;
const VALUE = String.raw`(?:async\s*)?(?:function\b\s*\*?\s*(?:${NAME})?\s*(?=[(<])|(?=[(<]|${NAME}\s*=>))`;

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw async typeof keyof void instanceof extends"),
    hasTemplates: true,
    hasRegexLiterals: true,
    hasMarkup: true,
    hasOneNumberType: true,
    hasOptionalKeyQuotes: true,
  },
  functions: {
    prose: proseOf(SLASHED, `${QUOTED}|(?<!\\\\)\`(?:[^\`\\\\]|\\\\[^])*\`|${REGEX}`),
    heads: headsOf(
      String.raw`\bexport (default)\s+(?!(?:async )?function\W+\w+\s*[(<])${VALUE}`,
      String.raw`\bfunction\b\s*\*?\s*(${NAME})\s*`,
      String.raw`${WORD_START}(?<!\btype )(?!exports\s*=\s*(?:async )?function\W+[\w$]+\()(${KEY})\s*(?::[^=;:{}\n]{0,200}=|[=:])\s*${VALUE}`,
      unmarkedHead(KEY, String.raw`function\b|(?<=\.)`),
    ),
    bareParameters: /[\w$]+(?=\s*=>)/y,
    // A return type may be an object's or a function's, and nothing else follows the parameters.
    tail: /\s*:\s*\((?:[^()]|\([^()]{0,200}\)){0,400}\)\s*=>|\s*(?:[:|&?]|\bextends|\bis)\s*(?:\{|\(|)|(?<!\))(?:[ \t]*(?:[\w$."-]+|[[<]))|\[|\s*=>(?=\s*\{)/y,
    // The type of a function is written like an arrow function, and most are told by their result.
    unbraced: {
      opener: /\s*=>\s*(?![\s{]|(?:void|boolean|string|number|any|unknown)\s*[;,)\n]|Promise<)/y,
      stops: ";,",
    },
  },
  signatures: {
    parameters: (written) =>
      written
        .filter(({ declared }) => declared !== "this")
        .map((each) => annotated({ ...each, hasDefault: each.hasDefault || each.declared.endsWith("?") }, /^\.\.\./)),
    result: resultInTail,
    plainType: (type) => type.replace(/\breadonly /g, "").replaceAll("'", '"'),
    marks: { async: /\basync\b|\(\): ?Promise</, static: STATIC, "a property": /\b[gs]et\(\)/ },
    hidden: /\bprivate\b|^(?:async )?(?:function|const|let)\b/,
    module: "file",
  },
};
