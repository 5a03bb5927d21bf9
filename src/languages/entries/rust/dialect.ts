import { beforeOperand, CHARACTER, type Dialect, headsOf, NAME, proseOf, SLASHED } from "../../core/dialect";
import { annotated, NO_RESULT, type Parameter, resultInTail, type WrittenParameter } from "../../signatures/syntax";
import { hashesOf } from "../../tokens/token";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("match"),
    hasMultilineStrings: true,
    hasWhereClauses: true,
    beforeOptionalBrace: hashesOf("=> | ||"),
    character: /'(?:\\.[^'\n]{0,8}|[^'\\])'/uy,
    rawString: /[bc]?r(#*)"[\s\S]*?"\1/y,
  },
  functions: {
    prose: proseOf(SLASHED, String.raw`\br(#*)"[^]*?(?:"\2|$)|"(?:[^"\\]|\\[^])*"?|${CHARACTER}`),
    heads: headsOf(String.raw`\bfn\s+((?:r#)?${NAME})\s*`),
    tail: /[^{};()[\]]+|[([]/y,
  },
  signatures: {
    parameters: (written) => written.map(parameter),
    result: (head) => resultInTail({ ...head, tail: head.tail.replace(/\bwhere\b.*/, "") }) || NO_RESULT,
    // Neither lifetimes nor the paths to a type change what a call writes.
    plainType: (type) =>
      type
        .replace(/'\w+,?|\b[a-z_]+::/g, "")
        .replace(/<\s*>/g, "")
        .replace(/^\(\)$/, NO_RESULT),
    ownType: /(?<=^(?:unsafe )?impl\b.*?[ >])(?!.* for )(?!for )\w+(?:<.*>)?(?= ?(?:\{|where\b|$))/,
    marks: { async: /\basync\b/, unsafe: /\bunsafe\b.*\bfn\b/ },
    module: "file",
  },
};

/** A receiver is given as the borrows that it can be called on. */
function parameter(written: WrittenParameter): Parameter {
  const {
    declared,
    annotation = /^&(?!.*\bmut\b)/.test(declared) ? "&|&mut|self" : /^&/.test(declared) ? "&mut|self" : "self",
  } = written;
  return annotated({ ...written, annotation }, /^\.\.\./);
}
