import { beforeOperand, type Dialect, headsOf, NAME, proseOf, QUOTED, REGEX } from "../../core/dialect";
import { annotated, type Parameter, passableByName, type WrittenParameter } from "../../signatures/syntax";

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
  signatures: {
    parameters: (written) => written.flatMap(parameter),
    result: () => "",
    marks: { "a class method": /\bself\./ },
  },
};

/** What follows a keyword's colon is its default. A block is no argument. */
function parameter(written: WrittenParameter): Parameter | never[] {
  const { declared, annotation, hasDefault } = written;
  if (declared.startsWith("&")) return [];
  const plain = annotated({ declared, annotation: "", hasDefault: hasDefault || !!annotation }, /^\*|^\.\.\./);
  const isKeyword = annotation !== undefined || declared.startsWith("**");
  return isKeyword ? { ...passableByName(plain), isPositional: false } : plain;
}
