// What a bundler's config or an import map says about imports. A config is a program, but it is only read: a path is
// the strings of its expression, joined, and what cannot be read so is left out.
import { dialect } from "./dialect";

export interface Alias {
  /** What a specifier starts with. */
  prefix: string;
  /** It stands for that specifier alone, or else for the whole folder too. */
  isExact?: boolean;
  target: string;
}

export interface Config {
  aliases: Alias[];
  /** The folders in which a bare specifier is looked for. */
  roots: string[];
  /** The folders whose exports need no import. */
  autoImported: string[];
  sourceFolder?: string;
}

const IMPORT_MAP = /<script[^<>]{0,200}importmap[^<>]{0,200}>([^<]*)/;
const ALIAS_LIST = /(?:[aA]lias(?:es)?["']?|moduleNameMapper["']?|"imports")\s*[:=]\s*[{[]/g;
/** Webpack's and Babel's. */
const ROOT_LIST = /\b(?:modules|root)["']?\s*:\s*\[/g;
const ONE_ALIAS = /(?:\.set\(|\balias\[)\s*["'](.{1,80}?)["']\s*(?:,|\]\s*=)\s*/g;
const PROPERTY = /^\s*(?:(["'`])(.*?)\1|([\w$]+))\s*:(.*)$/s;
const STRING_OR_NAME = /require\([^()]*\)|(["'`])(.*?)\1|(?<![\w$.])[\w$]+/g;
const WILDCARD = /(?:\(\.[*+]\??\)|\*)\$?$/;
/** These bound the work for a text that is no ordinary config. */
const MAX_CHARS = 100_000;
const MAX_LISTS = 100;
const MAX_PATH_CHARS = 300;

export function readConfig(text: string): Config {
  const code = /^\s*</.test(text) ? (IMPORT_MAP.exec(text)?.[1] ?? "") : text;
  const config = new ConfigText(code.slice(0, MAX_CHARS));
  const listed = config.after(ALIAS_LIST).flatMap((at) => config.itemsFrom(at));
  const pairs = [
    ...listed.map((item) => (/^\s*\{/.test(item) ? findAndReplacement(item) : propertyOf(item))),
    ...[...config.code.matchAll(ONE_ALIAS).take(MAX_LISTS)].map(({ 0: head, 1: key = "", index }): [string, string] => {
      return [key, config.expressionAt(index + head.length)];
    }),
  ];
  const [sourceFolder] = config.after(/\bsrcDir\s*:\s*/g).map((at) => config.pathIn(config.expressionAt(at)));
  const foldersAfter = (list: RegExp): string[] =>
    config
      .after(list)
      .flatMap((at) => config.itemsFrom(at))
      .flatMap((item) => config.pathIn(item).replace(/\/?\*.*/, "") || []);
  return {
    aliases: pairs.flatMap(([key, value]) => (key ? aliasOf(key, config.pathIn(value)) : [])),
    roots: foldersAfter(ROOT_LIST).filter((folder) => !folder.includes("node_modules")),
    autoImported: foldersAfter(/\bdirs\s*:\s*\[/g),
    sourceFolder,
  };
}

function propertyOf(item: string): [key: string, value: string] {
  const [, , quoted, bare, value = ""] = PROPERTY.exec(item) ?? [];
  return [quoted ?? bare ?? "", value];
}

function findAndReplacement(item: string): [key: string, value: string] {
  const { find = "", replacement = "" } = Object.fromEntries(
    new ConfigText(item).itemsFrom(item.indexOf("{") + 1).map(propertyOf),
  );
  return [find.trim().slice(1, -1), replacement];
}

/** A key is a name, a folder, a pattern with `*`, or a regular expression that says no more than those. */
function aliasOf(key: string, path: string): Alias[] {
  const prefix = key.replace(/^\^|\\/g, "").replace(WILDCARD, "");
  const target = path.replace(/<rootDir>|(?:\$|\\+)1$|\*$/g, "");
  if (!prefix.endsWith("$")) return prefix ? [{ prefix, target }] : [];
  // A test runner maps single modules to their mocks, which is not what the product's code calls.
  return key.startsWith("^") ? [] : [{ prefix: prefix.slice(0, -1), isExact: true, target }];
}

class ConfigText {
  /** Without comments. */
  readonly code: string;
  /** Without strings too. Both keep every offset. */
  private readonly structure: string;
  /** Where the value of each starts, or its path once that has been read. */
  private readonly variables = new Map<string, number | string>();

  constructor(text: string) {
    const { prose } = dialect.functions;
    this.code = text.replace(prose, (found, comment) => (comment ? " ".repeat(found.length) : found));
    this.structure = this.code.replace(prose, (found) => '"'.repeat(found.length));
    for (const { 0: head, 1: name = "", index } of this.structure.matchAll(/\b(?:const|let|var)\s+([\w$]+)\s*=\s*/g))
      this.variables.set(name, index + head.length);
  }

  after(pattern: RegExp): number[] {
    return [...this.code.matchAll(pattern).take(MAX_LISTS)].map(({ 0: found, index }) => index + found.length);
  }

  /** The items of the list that starts here. */
  itemsFrom(start: number): string[] {
    const items: string[] = [];
    for (let at = start; items.length === 0 || this.structure[at - 1] === ","; ) {
      const end = this.endOf(at, ",");
      items.push(this.code.slice(at, end));
      at = end + 1;
    }
    return items;
  }

  expressionAt(start: number): string {
    return this.code.slice(start, this.endOf(start, ",;\n"));
  }

  pathIn(expression: string): string {
    const parts = [...expression.matchAll(STRING_OR_NAME)].map(({ 0: name, 2: string }) => {
      return string?.replace(/\$\{([^{}]*)\}/g, (_, inner) => this.pathIn(inner)) ?? this.pathOfVariable(name);
    });
    return parts.filter(Boolean).join("/").slice(0, MAX_PATH_CHARS);
  }

  private pathOfVariable(name: string): string {
    const known = this.variables.get(name) ?? "";
    if (typeof known === "string") return known;
    // Its value may mention it again.
    this.variables.set(name, "");
    const path = this.pathIn(this.expressionAt(known));
    this.variables.set(name, path);
    return path;
  }

  private endOf(start: number, separators: string): number {
    let at = start;
    for (let depth = 0; at < this.structure.length; at++) {
      const character = this.structure[at] as string;
      if ("([{".includes(character)) depth++;
      else if (")]}".includes(character) ? --depth < 0 : depth === 0 && separators.includes(character)) break;
    }
    return at;
  }
}
