// Blanks the macros that decorate declarations, which the grammar cannot read. A declaration has one type and one
// name, so any other word in it that is no keyword must be such a macro.
import type { Span } from "../../facts";
import { type Head, HeadReader, type Word } from "./heads";
import { interpret, type Place, startOf } from "./naming";
import { blank } from "./preprocess";
import { missingSemicolons, withPlainArguments } from "./statements";

/** Stands in for the head of `TEST(Cart, Total) { … }`. The rules take the name from the source. */
const MACRO_FUNCTION = "x x()";
/** `int f(a, b) int a; char *b; {` */
const OLD_STYLE_PARAMETERS = /(\w\s*\([\w\s,]+\))(\s*\w[^{}=]{1,600};)(?=\s*^\{)/gm;
/** `UNUSED(static int f(void))` */
const WRAPPED_FUNCTION = /^\s*\w+[\s*]+[\w\s*]+\(/;
const MAX_NESTED_PARAMETERS = 8;
const ACCESS = /^(?:public|protected|private|signals|Q_SIGNALS)$/;

export interface Cleaned {
  text: string;
  /** What was blanked and may hold calls. */
  blanked: Span[];
  /** It has methods, references or default arguments, which C has not. */
  needsCpp: boolean;
}

export function withoutAnnotations(code: string, isCpp: boolean): Cleaned {
  const modern = /;\s*^\{/m.test(code)
    ? code.replace(OLD_STYLE_PARAMETERS, (all, head: string, types: string) =>
        types.includes(head.match(/\w+/g)?.at(-1) ?? "") ? head + blank(types.length) : all,
      )
    : code;
  return new Cleaner(withPlainArguments(modern), isCpp).run();
}

interface OpenType {
  name: string;
  isAliased: boolean;
}

class Cleaner extends HeadReader {
  private readonly edits: (Span & { text?: string })[] = [];
  /** For each open brace, its type. Undefined for a namespace. */
  private readonly open: (OpenType | undefined)[] = [];
  private needsCpp = false;
  private depth = 0;

  run(): Cleaned {
    const { code } = this;
    for (let place: Place = "statement"; this.at < code.length; ) {
      this.declaration(place);
      const closed = code[this.at] === "}" ? this.open.pop() : undefined;
      place = !closed ? "statement" : closed.isAliased ? "after type" : "after body";
      if (code[this.at] === "}" || code[this.at] === ")") this.at++;
    }
    let text = "";
    for (const { start, end, text: replacement = "" } of this.edits.sort((a, b) => a.start - b.start)) {
      if (start >= text.length) text += code.slice(text.length, start) + replacement.padEnd(end - start);
    }
    return { text: text + code.slice(text.length), blanked: this.edits, needsCpp: this.needsCpp };
  }

  /** Reads up to the end of a declaration, or into the body of a type or namespace. */
  private declaration(place: Place): void {
    const head = this.head();
    const { words, stop, start } = head;
    const has = (text: string): boolean => words.some((word) => word.text === text);
    if (stop === ":" && this.isCpp && words.some(({ text }) => ACCESS.test(text))) {
      this.edits.push({ start, end: ++this.at });
    } else if (this.isCpp && (has("using") || has("namespace") || has("static_assert") || has("concept"))) {
      this.drop(words.filter(({ isMacro }, at) => isMacro && words[at - 1]?.text !== "namespace" && !has("using")));
      if (stop === "{") this.enter(undefined);
      else this.skipTo(";");
    } else if (stop === "{" && words.at(-1)?.text === "extern") {
      this.drop(words.slice(0, -1));
      this.enter(undefined);
    } else if (stop === ";" && this.isCpp && (has("friend") || has("class"))) {
      this.edits.push({ start, end: ++this.at, text: has("friend") ? "" : this.forwardClass(head) });
    } else if (!this.typeHead(head)) this.declarators(head, place);
  }

  private forwardClass({ words, start }: Head): string {
    const [tag, name] = [words.find(({ role }) => role === "tag"), words.at(-1)];
    if (!tag || !name || name.start <= tag.end || name.group !== undefined || words[0]?.role === "specifier") return "";
    return `${"class".padEnd(name.start - start)}${name.text};`;
  }

  private enter(type: OpenType | undefined): void {
    this.open.push(type);
    this.at++;
  }

  /** `class API Cart final : public Base {` */
  private typeHead({ words, stop }: Head): boolean {
    const tag = words.findLastIndex(({ role }) => role === "tag");
    if (tag < 0 || (stop !== "{" && (stop !== ":" || !this.isCpp || this.sees(/:\s*\d/y)))) return false;
    const after = words.slice(tag + 1).filter(({ role }) => !role);
    const isFunction = after.some(
      (word, place) => place > 0 && word.group !== undefined && (!word.isMacro || !after[place + 1]),
    );
    if (isFunction || words.at(-1)?.isAfterPointer) return false;
    const bare = after.filter(({ group }) => group === undefined);
    const name = bare.findLast(({ isMacro }) => !isMacro) ?? bare.at(-1);
    this.drop(words.filter((word) => word !== name && !word.role));
    this.skipUntil("{;");
    if (this.code[this.at] !== "{") return true;
    const isAliased = words.some(({ text }) => text === "typedef");
    this.enter({ name: name?.text.replace(/<.*|.*::/gs, "") ?? "", isAliased });
    if (words.some(({ text }) => text === "enum")) this.enumerators();
    return true;
  }

  private enumerators(): void {
    while (this.at < this.code.length && this.code[this.at] !== "}") {
      const { words, stop, start } = this.head();
      const name = words.find(({ group }) => group === undefined);
      this.drop(words.filter((word) => word !== name));
      this.skipUntil(",");
      if (this.code[this.at] !== "}") this.at++;
      if (!name && stop === ",") this.edits.push({ start: Math.max(start, this.at - 1), end: this.at });
    }
  }

  /** Reads the rest of a declaration, or of a list of parameters. */
  private declarators(first: Head, place: Place): void {
    let isFunction = this.tidy(first, place);
    for (let stop = this.code[this.at]; stop && stop !== "}" && stop !== ")"; stop = this.code[this.at]) {
      if (stop === "(") this.group();
      else if (stop === "{" && isFunction) this.body();
      else if (stop === "{" || stop === "[") this.skipGroup();
      else if (stop === ":" && isFunction) this.skipInitialisers();
      else if (stop === "=" || stop === ":") this.initialiser(place);
      else this.at++;
      if (stop === ";" || (stop === "{" && (isFunction || !this.sees(/\s*[;,]/y)))) return;
      const head = this.head();
      if (stop === ",") isFunction = this.tidy(head, place === "parameter" ? place : "after type");
      else if (stop !== "-" && stop !== ">") this.drop(head.words.filter(({ isMacro }) => isMacro));
    }
  }

  private body(): void {
    const start = this.at;
    this.skipGroup();
    for (const at of missingSemicolons(this.code, start, this.at))
      this.edits.push({ start: at, end: at + 1, text: ";" });
  }

  /** Either half of `(CALLBACK *handler)(int IN code)`. */
  private group(): void {
    const start = this.at;
    this.skipGroup();
    const [end, holdsName] = [this.at, this.sees(/\s*[([]/y) || /^\(\s*[*&^]/.test(this.code.slice(start, this.at))];
    this.at = start + 1;
    if (holdsName)
      this.drop(
        this.head()
          .words.slice(0, -1)
          .filter(({ isMacro }) => isMacro),
      );
    else if (this.depth++ < MAX_NESTED_PARAMETERS) this.declarators(this.head(), "parameter");
    this.depth -= Number(!holdsName);
    this.at = end;
  }

  /** Tables are slow to parse, and in C they hold no code but macros. */
  private initialiser(place: Place): void {
    const table = !this.isCpp && this.sees(/=\s*\{/y) ? this.code.indexOf("{", this.at) + 1 : 0;
    this.needsCpp ||= place === "parameter" && this.code[this.at] === "=";
    this.skipUntil(",;");
    if (table) this.edits.push({ start: table, end: Math.max(table, this.code.lastIndexOf("}", this.at - 1)) });
  }

  /** Leaves the keywords, the type and the name of a head. Returns whether it declares a function. */
  private tidy(head: Head, place: Place): boolean {
    const { type, name, others, isFunction, isMacroUse } = interpret(head, place, this.open.at(-1)?.name, this.isCpp);
    if (isMacroUse) {
      this.macroUse(head, isFunction ? name : undefined);
      return true;
    }
    this.drop(others);
    if (type?.group !== undefined) this.edits.push({ start: type.start, end: type.end, text: type.text });
    if (name?.group === undefined) return false;
    const after = this.at;
    this.needsCpp ||= (this.open.at(-1) !== undefined && !name.isMacro) || /\w\s*&\s*\w/.test(name.group);
    this.at = name.end - name.group.length - 1;
    this.declarators(this.head(), "parameter");
    this.at = after;
    return true;
  }

  private macroUse({ start, stop }: Head, macro: Word | undefined): void {
    if (macro?.group && WRAPPED_FUNCTION.test(startOf(macro.group)) && macro.group.trimEnd().endsWith(")")) {
      const inside = macro.end - macro.group.length - 1;
      this.edits.push({ start, end: inside }, { start: macro.end - 1, end: this.at });
    } else if (macro && stop === "{" && this.at - macro.start >= MACRO_FUNCTION.length) {
      this.edits.push({ start, end: macro.start }, { start: macro.start, end: this.at, text: MACRO_FUNCTION });
    } else {
      if ("=[:".includes(stop)) this.skipUntil(";");
      this.edits.push({ start, end: this.at + Number(this.code[this.at] === ";") });
    }
  }

  private drop(words: Word[]): void {
    for (const { start, end } of words) this.edits.push({ start, end });
  }
}
