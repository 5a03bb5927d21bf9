// What a language says about signatures: enough to tell whether a call that fits one also fits another.

/** One item of a parameter list, cut at its outermost `:` and `=`. */
export interface WrittenParameter {
  declared: string;
  /** What follows the colon. */
  annotation: string | undefined;
  hasDefault: boolean;
}

export interface Parameter {
  /** Empty if it has none. */
  name: string;
  /** Empty if it is not given. */
  type: string;
  isOptional: boolean;
  /** It takes any number of arguments. */
  isRest: boolean;
  isPositional: boolean;
  /** The name by which a call can pass it. */
  label: string | undefined;
}

/** A function's head, on one line and without comments. */
export interface HeadText {
  /** What stands before the parameters, with its decorators and without its name. Undefined if it is not known. */
  lead: string | undefined;
  parameters: string;
  tail: string;
  /** The line that opens what it stands in, if that is known. */
  scope?: string;
}

export interface SignatureSyntax {
  parameters(written: WrittenParameter[]): Parameter[];
  /** Empty if it is not given, and `NO_RESULT` for a function that returns nothing. */
  result(head: HeadText): string;
  /** Without what means nothing to a caller, and with alternatives joined by `|`. */
  plainType?(type: string): string;
  /** Finds, in a head's scope, the type that it may also call `Self`. */
  ownType?: RegExp;
  /** What calls depend on, by the words that complete "becomes". Each is tried on `lead()tail`. */
  marks?: Record<string, RegExp>;
  /** Matches the lead of a function that other files cannot call. */
  hidden?: RegExp;
  /** Like `FunctionSyntax.heads`, for heads without a body that those miss. */
  declarations?: RegExp;
  /** What callers name to reach a function, so that it cannot leave there unnoticed. */
  module?: "file" | "directory";
  /** A type implements an interface by having its methods. */
  hasImplicitInterfaces?: true;
}

export const NO_RESULT = "void";

const LAST_WORD = /([\w$\u00c0-\uffff]+)\??$/;

/** As in `name: Type = value`. */
export function annotated({ declared, annotation = "", hasDefault }: WrittenParameter, rest: RegExp): Parameter {
  const name = LAST_WORD.exec(declared)?.[1] ?? "";
  const isRest = rest.test(`${declared}:${annotation}`);
  return { name, type: annotation, isOptional: hasDefault || isRest, isRest, isPositional: true, label: undefined };
}

const DECLARATOR = /(?<=\( ?[*&^] ?)\w+(?= ?\))|(?<=\w[\s*&>\]?.]+)[\w$\u00c0-\uffff]+(?=(?: ?\[[^\]]*\])*$)|\$\w+$/;

/** As in `Type name = value`. */
export function typeFirst({ declared, hasDefault }: WrittenParameter, ignored: RegExp, rest = /\.\.\./): Parameter {
  const text = declared.replace(ignored, "").trim();
  const isRest = rest.test(declared);
  const [name = ""] = DECLARATOR.exec(text) ?? [];
  const type = text.replace(DECLARATOR, "").replace(rest, "");
  return { name, type, isOptional: hasDefault || isRest, isRest, isPositional: true, label: undefined };
}

export function passableByName(parameter: Parameter): Parameter {
  return { ...parameter, label: parameter.name.replace("$", "") };
}

/** The type behind `:` or `->`. */
export function resultInTail({ tail }: HeadText): string {
  return /(?:^:|->)(.*?)(?:\bwhere\b.*|=>|[:=;])?$/.exec(tail)?.[1]?.trim() ?? "";
}

/** The type before the name, which `ignored` frees of modifiers. */
export function resultInLead({ lead = "" }: HeadText, ignored: RegExp): string {
  return lead.replace(ignored, "").trim();
}

/** For `Type?`. */
export function nullableAsUnion(type: string): string {
  return type.replace(/\?\s*$/, "|null");
}

/** Java's. */
export const ANNOTATION = String.raw`@[\w.:]+(?:\([^()]*\))?`;
export const PRIVATE = /\b(?:file)?private\b(?!\()/;
export const STATIC = /\bstatic\b/;
