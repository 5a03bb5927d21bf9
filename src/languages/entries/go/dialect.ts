import { C_LIKE, CHARACTER, type Dialect, headsOf, NAME, proseOf, SLASHED, STRING } from "../../core/dialect";
import { writtenParameters } from "../../signatures/lists";
import { annotated, type HeadText, NO_RESULT, type Parameter, type WrittenParameter } from "../../signatures/syntax";

export const dialect: Dialect = {
  tokens: C_LIKE.tokens,
  functions: {
    prose: proseOf(SLASHED, `${STRING}|${CHARACTER}|\`[^\`]*\``),
    heads: headsOf(String.raw`^[ \t]*func\b\s*(?:\([^()]*\)\s*)?(?!func\b)(${NAME})\s*`),
    tail: /[ \t]*(?:(?:interface|struct) ?\{|[\w.*]+|<-|[([])/y,
  },
  signatures: {
    parameters,
    result,
    plainType: (type) => type.replace(/\binterface ?\{\}/g, "any"),
    declarations: headsOf(String.raw`^[ \t]+(?!func\b)(${NAME})(?=\()`),
    module: "directory",
    hasImplicitInterfaces: true,
  },
};

/** In `a, b int` both have the type, and in `int, error` neither is a name. */
function parameters(written: WrittenParameter[]): Parameter[] {
  const parts = written.map(({ declared }) => /^(?!(?:chan|func|struct|interface)\b)([^\s.*[(]+) (.+)/.exec(declared));
  return written.map(({ declared }, at) => {
    const type = parts.slice(at).find(Boolean)?.[2];
    const name = type === undefined ? "" : (parts[at]?.[1] ?? declared);
    return annotated({ declared: name, annotation: type ?? declared, hasDefault: false }, /:\.\.\./);
  });
}

function result({ tail }: HeadText): string {
  const results = parameters(writtenParameters(dialect, tail.replace(/^\((.*)\)$/, "$1")));
  return results.map(({ type }) => type).join() || NO_RESULT;
}
