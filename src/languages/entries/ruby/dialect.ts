import { beforeOperand, type Dialect, headsOf, NAME, proseOf, QUOTED, REGEX } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("elsif unless until when and or not"),
    textBlock: /<<[~-]?(["']?)([A-Z_]+)\1.*?^[ \t]*\2$|'[^'\\\n]*(?:#\{|\\\w)[^'\n]*'/msy,
  },
  functions: {
    prose: proseOf("#.*", `${QUOTED}|${REGEX}`),
    heads: headsOf(String.raw`\bdef +(?:\w+\.)?(${NAME}[?!=]?|[^\w\s(]{1,3}) *`),
    bareParameters: /(?:[^\n;=][^\n;]*)?/y,
    unbraced: { opener: /(?:)/y, continues: /\s*(?:rescue|ensure|else|end)\b/y },
  },
};
