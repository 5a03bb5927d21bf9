// Valid Kotlin that the grammar misreads, sometimes at the cost of the whole file.

const spaces = (text: string): string => " ".repeat(text.length);

/** The last member of a body that is written on one line needs a semicolon. */
const ONE_LINE_BODY = /\b(?:class|interface|object)\b.*\{.*\}/g;
const BEFORE_BRACE = /(?<=[^\s{;]) (?=\})/g;
/** `find<T>(key)` and `find<T> { }` are read as two comparisons. A capital may also start a type, so it needs more. */
const TYPE_ARGUMENTS =
  /<(?<=(?:\b[a-z]\w*|(?:^|[=(.]|return|->)[ \t]*[A-Z]\w*(?=<[^>]*>+\()|(?:^|=|return)[ \t]*[A-Z]\w*)<)(?<!\bfun<|\bsuper<)[A-Z*][\w.,?*<> ]{0,200}>(?=\((?!\))| ?\{)/gm;
/** At the top level, an annotation is read as the start of an expression. A modifier keeps its place in the definition. */
const TOP_ANNOTATION = /^@(?!file:)[\w.]+(?:\((?:[^()"]|"(?:[^"\\\n]|\\.)*"|\([^()]*\)){0,500}\))?(?![\w.(])/gm;
/** Names that are taken for keywords. */
const KEYWORD_LIKE = /\b(?:dynamic\b|open(?=\s*[^\s\w@])|in(?=\d)|[gs]et(?= =|[.[])(?<=\s[gs]et))/g;

export function repair(source: string): string {
  return source
    .replace(KEYWORD_LIKE, ({ length }) => "x".repeat(length))
    .replace(ONE_LINE_BODY, (line) => line.replace(BEFORE_BRACE, ";"))
    .replace(TYPE_ARGUMENTS, spaces)
    .replace(TOP_ANNOTATION, ({ length }) => (length < 4 ? "" : "open").padEnd(length));
}
