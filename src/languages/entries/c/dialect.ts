import { C_LIKE, type Dialect, headsOf, NAME, tailOf, unmarkedHead } from "../../core/dialect";
import { resultInLead, resultInTail, typeFirst } from "../../signatures/syntax";

/** A word of a directive or a statement, or a macro that opens a loop. */
const NO_FUNCTION = String.raw`(?:defined|constexpr)\b|(?<=#[ \t]{0,9}(?:define )?)|(?<=^[ \t]{1,80})\w*(?:for_?each|FOR_?EACH)`;
/** `EXPORT(int) load(void)` */
const ANNOTATION = String.raw`(?:[A-Z][A-Z_]+|__\w+)\([^()]{0,80}\)\s*[A-Z]?[a-z][\w\s*:]{0,200}\(`;
const OPERATOR = String.raw`operator ?(?:\(\)|[^\w\s(]{1,3}|[\w ]{1,40}\b\*?)`;

const MODIFIERS =
  /\b(?:static|inline|extern|virtual|explicit|constexpr|friend|register|restrict|__\w+|[A-Z]+_[A-Z_]*(?= \w))\b|\[\[.*?\]\]|template ?<.*>(?= \w+ )|(?:\w+(?:<.*>)?::)+$/g;

export const dialect: Dialect = {
  tokens: {
    ...C_LIKE.tokens,
    // A character is no string, and a raw string may hold anything.
    textBlock: /'(?:\\.|[^'\\\n]){1,8}'|(?<=R)"([^\s(]{0,16})\(.*?\)\1"/sy,
  },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(unmarkedHead(`${OPERATOR}|~?${NAME}`, `${NO_FUNCTION}|${ANNOTATION}`)),
    // A member's initialiser may have braces.
    tail: tailOf(String.raw`(?<=\s[:,]\s{0,80}|,\s{0,80})\w+\{`, String.raw`\s+(?=(?:const|noexcept|override)\b)`),
  },
  signatures: {
    parameters: (written) =>
      written.filter(({ declared }) => declared !== "void").map((each) => typeFirst(each, MODIFIERS)),
    result: (head) => resultInTail({ ...head, tail: head.tail.replace(/^:.*/, "") }) || resultInLead(head, MODIFIERS),
    plainType: (type) => type.replace(/\bconst\b/g, ""),
  },
};
