// Takes a component file apart: its scripts, and the names in its markup. No grammar sees the markup, so a mistake
// there cannot damage what is read of the scripts.
import type { Span } from "../../../facts";
import type { Format } from "./formats";

export interface Script extends Span {
  /** Its `lang` attribute. */
  lang: string;
}

/** A name with the members that follow it, as in `cart.items.length`. */
export interface Mention extends Span {
  /** How the script spells it, if not as it is written. */
  named?: string;
  isCall?: boolean;
  /** It follows a dot, after something that is no name. */
  isMember?: boolean;
}

export interface Component {
  scripts: Script[];
  mentions: Mention[];
  /** Strings and other text that may name anything. */
  unread: Span[];
}

const IN_TEXT = /<!--|<(\/?)([A-Za-z][\w.:-]*|(?=>))|\{/g;
const ATTRIBUTE = /[\s/]*([^\s"'=<>/{]*)(\s*=\s*)?/y;
const BARE_VALUE = /[^\s>]*/y;
const IN_CODE =
  /\/\*.*?(?:\*\/|$)|(?<![\\:])\/\/[^\n]*|("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|(?<![\w$])([\p{L}_$][\p{L}\p{N}_$]*(?:!?\??\.[\p{L}_$][\p{L}\p{N}_$]*)*)|[{}`]|<(?=[A-Za-z>])/gsu;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\.|\$(?!\{))*/sy;
const BLOCK_WORD = /(?:[#:@]\w+|\/\w+(?=\s*\}))?/y;
const BEFORE_ELEMENT = /(?:[(>&|?:,{[]|\breturn)\s*$/;
const KEYWORD = /^(?:if|else|as|in|of|then|catch|new|typeof|await|async|return|const|let|true|false|null|undefined)$/;
const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const SCRIPT_TYPE = /^(?:module|\w+\/(?:javascript|typescript|babel))?$/;

export const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export function scanComponent(source: string, format: Format): Component {
  const scanner = new MarkupScanner(source, format);
  const [start, end] = format.frontMatter?.exec(source)?.indices?.[1] ?? [];
  if (start !== undefined && end !== undefined) scanner.component.scripts.push({ start, end, lang: "ts" });
  scanner.markup(end ?? 0, false);
  return scanner.component;
}

/** Each method reads from an offset, and returns where what it has read ends. */
class MarkupScanner {
  readonly component: Component = { scripts: [], mentions: [], unread: [] };
  private closingBraces = 0;

  constructor(
    private readonly source: string,
    private readonly format: Format,
  ) {}

  markup(from: number, isOneElement: boolean): number {
    let [at, depth] = [from, 0];
    do {
      const found = this.match(IN_TEXT, at);
      if (!found) return this.source.length;
      const { 0: text, 1: slash, 2: tag = "", index } = found;
      at = index + text.length;
      if (text === "<!--") at = this.find("-->", at);
      else if (text === "{") at = this.interpolation(at);
      else if (slash) [at, depth] = [this.find(">", at) + 1, depth - 1];
      else {
        const attributes = new Map<string, string>();
        at = this.openingTag(tag, at, attributes);
        if (this.source[at - 2] === "/" || VOID_ELEMENT.test(tag)) continue;
        at = this.rawContent(tag, at, attributes);
        depth++;
      }
    } while (!isOneElement || depth > 0);
    return at;
  }

  private interpolation(from: number): number {
    if (!this.format.doublesBraces) return this.code(from + (this.match(BLOCK_WORD, from)?.[0].length ?? 0));
    if (this.source[from] !== "{") return from;
    if (this.closingBraces < from) this.closingBraces = this.find("}}", from);
    const end = this.closingBraces;
    // Half-written code must not take the script below with it.
    const script = this.source.slice(from, end).indexOf("<script");
    return script < 0 ? this.codeWithin(from + 1, end) : from + script;
  }

  private openingTag(tag: string, from: number, attributes: Map<string, string>): number {
    const { source, format } = this;
    if (/^[A-Z]|\./.test(tag)) this.component.mentions.push({ start: from - tag.length, end: from });
    else if (tag.includes("-") && format.seesOptions) this.mentionAs(camelCase(`-${tag}`), from, tag);
    let at = from;
    while (at < source.length && source[at] !== "<") {
      const [text = "", name = "", equals = ""] = this.match(ATTRIBUTE, at) ?? [];
      at += text.length;
      const [directive, named] = format.directive?.pattern.exec(name) ?? [];
      if (directive && named) {
        const end = at - equals.length - name.length + directive.length;
        this.mentionAs(camelCase(format.directive?.prefix + named), end, named);
      }
      // `:total` is short for `:total="total"`.
      const bound = equals ? undefined : /^(?:v-bind)?:([\w-]+)$/.exec(name)?.[1];
      if (bound) this.mentionAs(camelCase(bound), at, bound);
      if (source[at] === ">") return at + 1;
      if (source[at] === "{") at = this.interpolation(at + 1);
      else if (equals) {
        const start = at;
        at = this.attributeValue(name, at);
        attributes.set(name, source.slice(start, at).replace(/^["']|["']$/g, ""));
      } else if (!text) at++;
    }
    return at;
  }

  private attributeValue(name: string, from: number): number {
    const { source, format } = this;
    const quote = source[from] ?? "";
    if (quote === "`") return this.template(from + 1);
    const isQuoted = quote === '"' || quote === "'";
    const start = isQuoted ? from + 1 : from;
    let end = isQuoted ? this.find(quote, start) : start + (this.match(BARE_VALUE, start)?.[0].length ?? 0);
    if (format.holdsCode?.test(name)) this.codeWithin(start, end);
    else if (/^(?:on\w+|is|action|formaction)$/.test(name)) this.component.unread.push({ start, end });
    // Svelte has code inside quotes, and that may have the same quotes again.
    for (let at = start; !format.doublesBraces && !format.nestsMarkup && at < end; at++) {
      if (source[at] !== "{") continue;
      at = this.code(at + 1) - 1;
      if (at >= end) end = isQuoted ? this.find(quote, at) : at + 1;
    }
    return isQuoted ? end + 1 : end;
  }

  /** Reads the content of an element that holds no markup. */
  private rawContent(tag: string, start: number, attributes: Map<string, string>): number {
    const lang = attributes.get("lang") ?? "";
    const isOtherMarkup = tag === "template" && lang !== "" && lang !== "html";
    if (tag !== "script" && tag !== "style" && !isOtherMarkup) return start;
    const end = this.find(`</${tag}`, start);
    if (isOtherMarkup || (tag === "style" && this.source.slice(start, end).includes("v-bind(")))
      this.component.unread.push({ start, end });
    else if (tag === "script" && SCRIPT_TYPE.test(attributes.get("type") ?? ""))
      this.component.scripts.push({ start, end, lang });
    return end;
  }

  private codeWithin(start: number, end: number): number {
    // On a slice, no search runs past the end.
    const inner = new MarkupScanner(this.source.slice(start, end), this.format);
    for (let at = 0; at < end - start; ) at = inner.code(at);
    const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + start, end: span.end + start });
    for (const mention of inner.component.mentions) this.component.mentions.push(moved(mention));
    for (const span of inner.component.unread) this.component.unread.push(moved(span));
    return end;
  }

  /** Up to the brace that closes it. */
  private code(from: number): number {
    const { source } = this;
    for (let at = from, depth = 1; ; ) {
      const found = this.match(IN_CODE, at);
      if (!found) return source.length;
      const { 0: text, 1: string, 2: path, index: start } = found;
      at = start + text.length;
      if (string) this.component.unread.push({ start, end: at });
      else if (path) this.mention(start, at);
      else if (text === "`") at = this.template(at);
      else if (text === "{") depth++;
      else if (text === "}" && --depth === 0) return at;
      else if (text === "<" && this.format.nestsMarkup && BEFORE_ELEMENT.test(this.before(start)))
        at = this.markup(start, true);
    }
  }

  private template(from: number): number {
    for (let start = from; ; ) {
      const end = start + (this.match(TEMPLATE_TEXT, start)?.[0].length ?? 0);
      this.component.unread.push({ start, end });
      if (this.source[end] !== "$") return end + 1;
      start = this.code(end + 2);
    }
  }

  private mention(start: number, end: number): void {
    const [before, after] = [this.before(start), this.source.slice(end, end + 8)];
    const isMember = /(?<!\.)\.\s*$/.test(before);
    const isKey = /^\s*:/.test(after) && /[{,]\s*$/.test(before);
    if (isKey || (!isMember && KEYWORD.test(this.source.slice(start, end)))) return;
    this.component.mentions.push({ start, end, isMember, isCall: /^(?:\?\.)?\(/.test(after) });
  }

  private mentionAs(named: string, end: number, written: string): void {
    this.component.mentions.push({ start: end - written.length, end, named });
  }

  private before(offset: number): string {
    return this.source.slice(Math.max(0, offset - 80), offset);
  }

  private match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.source);
  }

  /** The end of the file stands in for what is missing. */
  private find(text: string, from: number): number {
    const at = this.source.indexOf(text, from);
    return at < 0 ? this.source.length : at;
  }
}
