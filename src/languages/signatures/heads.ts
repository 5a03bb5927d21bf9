// The heads of a file's functions, with or without a body, found without a parser.
import { BracketedCode } from "../bracketed-code";
import { SourceText } from "../core/text";
import type { Span } from "../facts";
import { type FoundHead, headsIn } from "../functions";
import { dialectOf, type Language } from "../index";
import type { HeadText } from "./syntax";

export interface Head extends HeadText {
  name: string;
  /** From that of its name to that of its body's start. */
  lines: [first: number, last: number];
  /** The line that opens what it stands in, and what comes before its name in brackets or `::`, as a receiver does. */
  scope: string;
  /** Undefined for a declaration, as in an interface. */
  body: string | undefined;
}

const MAX_HEADS = 2000;
const MAX_HEAD_CHARS = 4000;
/** Lines looked at for the scopes of one file's heads. */
const MAX_SCOPE_STEPS = 300_000;

const HOLDS_DECLARATIONS = /\b(?:class|interface|trait|protocol|struct|type)\b/;
/** Neither a lone brace, a label nor the rest of an earlier line. */
export const OPENS_SCOPE = /^\s*(?!where\b|\w+:\s*$|#)[\w@$]/;
const DECORATORS = /(?<![^\n])(?:[ \t]*@.*\n)+$/;

export class HeadFinder {
  private readonly code: BracketedCode;
  private readonly text: SourceText;
  private found: FoundHead[] | undefined;
  private scopeSteps = 0;

  constructor(
    private readonly language: Language,
    private readonly source: string,
  ) {
    this.code = new BracketedCode(source, language.dialect.functions.prose);
    this.text = new SourceText(source, []);
  }

  /** Those whose own lines are wanted, from the top. */
  heads(isWanted: (first: number, last: number) => boolean = () => true): Head[] {
    this.found ??= this.find();
    return this.found
      .map((each) => ({ each, lines: this.linesOf(each) }))
      .filter(({ lines }) => isWanted(...lines))
      .slice(0, MAX_HEADS)
      .flatMap(({ each, lines }) => this.read(each, lines) ?? []);
  }

  private find(): FoundHead[] {
    const { functions, signatures } = this.language.dialect;
    const declared = signatures.declarations && { ...functions, heads: signatures.declarations };
    const found = [...headsIn(this.code, functions), ...(declared ? headsIn(this.code, declared) : [])];
    let bodyEnd = 0;
    // Inside a function, what has no body is a call.
    return found
      .sort((a, b) => a.start - b.start)
      .filter(({ start, body }) => {
        bodyEnd = Math.max(bodyEnd, body?.end ?? 0);
        return body || start >= bodyEnd;
      });
  }

  /** The code on some lines, without comments and strings. */
  codeOn(first: number, last: number): string {
    return this.code.text.slice(this.text.startOf(first), this.text.startOf(last + 1));
  }

  private linesOf({ start, parameters, body }: FoundHead): Head["lines"] {
    return [this.text.lineAt(start), this.text.lineAt(Math.max(start, (body?.start ?? parameters.end + 1) - 1))];
  }

  private read({ name, start, parameters, body }: FoundHead, lines: Head["lines"]): Head | undefined {
    const { text } = this.code;
    const close = parameters.end + Number(text[parameters.end] === ")");
    const end = body?.start ?? close + text.slice(close, close + 400).search(/[;\n}]|$/);
    if (end - start > MAX_HEAD_CHARS) return undefined;
    const own = this.plain({ start, end: parameters.start }).replace(/ ?\($/, "");
    const at = own.lastIndexOf(name);
    const decorators = DECORATORS.exec(text.slice(Math.max(0, start - 400), start))?.[0] ?? "";
    const [before, after] = [own.slice(0, Math.max(0, at)), own.slice(at + name.length)];
    const around = this.lineAround(start);
    const mayBeDeclared = this.language.includes || HOLDS_DECLARATIONS.test(`${around} ${before}`);
    if (!body && (!mayBeDeclared || /=|\.$/.test(before) || before + around === "")) return undefined;
    return {
      name,
      lines,
      scope: `${around} ${/\w+(?=(?:\[.*\])?\) ?$|::$|\.$)/.exec(before)?.[0] ?? ""}`.trim(),
      lead: `${decorators} ${before} ${after}`.replace(/\s+/g, " ").trim(),
      parameters: this.plain(parameters),
      tail: this.plain({ start: close, end }),
      body: body && this.source.slice(body.start, body.end),
    };
  }

  /** On one line and without comments. */
  private plain({ start, end }: Span): string {
    const masked = this.code.text.slice(start, end);
    const text = masked.replace(/"+/g, ({ length }, at) => this.source.slice(start + at, start + at + length));
    return text.replace(/\s+/g, " ").trim();
  }

  /** The nearest line above that is less deep. */
  private lineAround(start: number): string {
    const { text } = this.code;
    const depth = text.slice(start, start + 200).search(/\S/);
    for (let end = start - 1; depth > 0 && end > 0 && this.scopeSteps++ < MAX_SCOPE_STEPS; ) {
      const from = text.lastIndexOf("\n", end - 1) + 1;
      const line = text.slice(from, Math.min(end, from + 200));
      if (line.search(/\S/) < depth && OPENS_SCOPE.test(line)) return line.replace(/\s+/g, " ").trim();
      end = from - 1;
    }
    return "";
  }
}

/** As much as a symbol's stored signature tells, which starts at its name. Undefined if that was cut short. */
export function headInSignature(language: string, name: string, signature: string): HeadText | undefined {
  if (signature.endsWith("…")) return undefined;
  const code = new BracketedCode(signature, dialectOf(language).functions.prose);
  let open = name.length;
  while (open < signature.length && signature[open] !== "(") open = code.skipTyped(open, signature.length);
  if (open >= signature.length) {
    return { lead: undefined, parameters: signature.slice(name.length).replace(/^ ?[=:]/, ""), tail: "" };
  }
  const close = code.skip(open);
  return { lead: undefined, parameters: signature.slice(open + 1, close - 1), tail: signature.slice(close).trim() };
}
