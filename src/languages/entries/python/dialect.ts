import { beforeOperand, type Dialect, headsOf, NAME, proseOf, QUOTED, TRIPLE } from "../../core/dialect";
import {
  annotated,
  NO_RESULT,
  type Parameter,
  passableByName,
  resultInTail,
  type WrittenParameter,
} from "../../signatures/syntax";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("elif not and or is raise assert del with import except lambda"),
    indentsBlocks: true,
  },
  functions: {
    prose: proseOf("#.*", `${TRIPLE}|'''[^]*?(?:'''|$)|${QUOTED}`),
    heads: headsOf(String.raw`\bdef\s+(${NAME})\s*`),
    tail: /[^:([]+|[([]/y,
    unbraced: { opener: /:/y },
  },
  signatures: {
    parameters,
    result: resultInTail,
    plainType,
    marks: { async: /\basync def\b/, "a property": /@[\w.]*(?:property|\.setter|\.deleter)\b/ },
    module: "file",
  },
};

/** Those before `/` have no name for a caller, and those after `*` no position. */
function parameters(all: WrittenParameter[]): Parameter[] {
  const written = all.filter(({ declared }, at) => at > 0 || !/^(?:self|cls)$/.test(declared));
  const slash = written.findIndex(({ declared }) => declared === "/");
  const star = written.findIndex(({ declared }) => declared.startsWith("*"));
  return written.flatMap((each, at) => {
    const parameter = annotated(each, /^\*/);
    const isPositional = !each.declared.startsWith("**") && (star < 0 || at <= star);
    return parameter.name === "" ? [] : { ...(at > slash ? passableByName(parameter) : parameter), isPositional };
  });
}

/** `typing` has older spellings for most types. Nothing holds a call to a hint, so the arguments of one are left out. */
function plainType(hint: string): string {
  let type = hint.replace(/["']|\w+\./g, "").toLowerCase();
  for (let last = ""; type !== last; ) {
    last = type;
    type = type.replace(/(\w*)\[([^[\]]*)\]/g, (_, name: string, inner: string) =>
      name === "optional" ? `${inner}|none` : name === "union" ? inner.replaceAll(",", "|") : name,
    );
  }
  return type.replace(/\bnone\b/g, NO_RESULT);
}
