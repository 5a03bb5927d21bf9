// What a language entry supplies. Shared code reads these fields and never asks which language it has.
import type { Entry, FileFacts, Span } from "../facts";
import type { Dialect } from "./dialect";
import type { Reader } from "./reader";
import type { Expression } from "./scope";
import type { Syntax } from "./syntax";
import type { Term } from "./terms";

/** By node type. A rule takes its node over: children are only read if it walks them. */
export type Rules = Record<string, Rule>;
export type Rule = (node: Syntax, file: Reader) => void;

/** By node type: what such a node stands for. Any other node is unknown. */
export type Meanings = Record<string, Meaning>;
export type Meaning = (node: Syntax, file: Reader) => Expression;

/** The repository, as far as finding a module needs it. Whatever is asked here is tracked as a dependency. */
export interface Files {
  /** Whether this is a parsed source file. */
  has(path: string): boolean;
  /** The parsed source files directly inside a directory. */
  in(directory: string): readonly string[];
  /** The parsed source files and manifests with this base name. */
  named(baseName: string): readonly string[];
  /** The parsed source files that define a symbol of this name. */
  defining(name: string): readonly string[];
  /** Whether a parsed source file has this name at its top level. */
  declares(path: string, name: string): boolean;
  /** By directory, the manifests with one of these base names. Cached for each list. */
  manifestsNamed(baseNames: readonly string[]): ReadonlyMap<string, string[]>;
  /** A manifest as `read` understands it, cached. Undefined if it is missing or `read` throws. */
  manifest<T>(path: string, read: (text: string) => T): T | undefined;
}

/** A file or a module written inside it, all files of a package, something outside the repository, or unknown. */
export type Located = { path: string; inlineModule?: string } | { package: string } | "outside" | undefined;

/** A file as a language with a preprocessor shows it to the parser. */
export interface Preprocessed {
  /** The entry that reads it, since its text may say more than its extension. */
  language: Language;
  /** Keeps every offset. */
  text: string;
  /** Where the text no longer has them. */
  comments?: Span[];
  /** Tells the reader what the parser was not shown. */
  read(file: Reader, root: Syntax): void;
  /** Adds what only it knows to the finished facts. */
  finish?(facts: FileFacts, file: Reader): void;
}

/** A set of platforms has a bit for each, and the lowest is the one that is preferred. */
export interface BuildRules {
  /** Those on which all of a condition's literals may hold. `!NAME` says that a macro is not defined. */
  platformsUnder(condition: readonly string[]): number;
  /** Those that a file seems to be for. */
  platformsAt(path: string): number;
  mayBothHold(first: readonly string[], second: readonly string[]): boolean;
}

/** For a language whose types get methods from implementations of traits, which may be generic and stand anywhere. */
export interface TraitRules {
  /** A type of the standard library. `ANY_OWNER` has the members that every type has. */
  libraryType(name: string): LibraryType | undefined;
  /** Whether a condition can hold in code that has the `assumed` ones, and whether it does in the default build. */
  judge(condition: string[], assumed: string[], path: string, files: Files): BuildVerdict;
  /** The file that declares a file as its module, and under which name. */
  parentModule(path: string, files: Files): { path: string; name: string } | undefined;
}

export type BuildVerdict = "default" | "other" | "never";

export interface LibraryType {
  typeParameters: string[];
  /** A method has `returns`, and an associated type a `value`. */
  member(name: string): Entry | undefined;
}

export interface Language {
  name: string;
  aliases: readonly string[];
  /** With their dots. */
  extensions: readonly string[];
  /** The programs that a script's `#!` line may name, besides the language's own name. */
  interpreters?: readonly string[];
  /** Base names of the files that `locate` reads. */
  manifests?: RegExp;
  /** Languages of one family share packages and the global namespace. The default is the language's name. */
  family?: string;
  /** Starts the tests at the end of a file, in a language that keeps them with the code that they test. */
  inlineTests?: RegExp;
  /** Indentation ends a body. */
  indentsBlocks?: true;
  dialect: Dialect;
  /** The path of the grammar's `.wasm` for a file. */
  grammar(path: string): string;
  /** Rewrites what the grammar cannot read, keeping every offset. Only the parser sees the result. */
  repair?(source: string): string;
  preprocess?(path: string, source: string): Preprocessed | undefined;
  /** Blanks the markup of a file that holds its code between tags, keeping every offset. */
  withoutMarkup?(path: string, source: string): string;

  /** Runs before the rules, also when the file is so broken that its root is an error. */
  begin?(file: Reader, root: Syntax, source: string): void;
  rules: Rules;
  values: Meanings;
  /** A type stands for a value of that type. */
  types: Meanings;

  /**
   * By node type: whether no word in such a node refers to a function or class, as in an import, a docstring or the
   * label of an argument. Any other word that the rules leave unexplained keeps the counts of its namesakes inexact.
   */
  inert?: Record<string, (node: Syntax) => boolean>;
  /** The functions and methods that the language, its library or its usual frameworks call by convention. */
  implicitNames?: RegExp;
  /** The files whose definitions a tool loads by their path, or in place of another file's. */
  implicitFiles?: RegExp;
  /** Matches the text before a definition, if that ends in a comment which works as a decorator does. */
  commentMark?: RegExp;
  /** Its frameworks find the classes that inherit from theirs, such as models, controllers and tests. */
  findsSubclasses?: true;
  /** The decorators and attributes that hand a function to nobody. */
  plainMarks?: RegExp;
  /** A method that a base or a library calls is marked so, or else has one of the `implicitNames`. */
  declaresOverrides?: true;
  /** The methods that, by their names, no other package can call. */
  hiddenNames?: RegExp;
  /** The optional mark of an overriding method. A file that has one is taken to mark them all. */
  overrideMark?: RegExp;

  /** Where the members of a type can be named without a receiver: also in its methods, or only directly in its body. */
  bareMembers?: "methods" | "body";
  /** Members may be declared outside their type, in any file. */
  attachedMembers?: true;
  /** A namespace or type is its full name, so that several files may add to it, and packages nest by dots. */
  openNamespaces?: true;
  /**
   * Namesake functions are separate overloads, told apart by the labels and the types of the arguments, and a type from
   * outside the repository is known by its name.
   */
  overloads?: {
    /** Types that nothing inherits from, each with those of them that it converts to unasked. */
    conversions: Record<string, readonly string[]>;
    /** The type that every value has. */
    top: string;
    /** The generic types that `holders` describes. They hold their first and their second type argument. */
    lists: RegExp;
    maps: RegExp;
    /** A type's member, even an inherited one, is taken before an extension of that name. */
    membersHideExtensions?: true;
  };
  traits?: TraitRules;
  /** A file sees only the names of the files that it includes, and a prototype leads to a body in any file. */
  includes?: BuildRules;
  /** Whether a use can mean a member, where a type has several namespaces. Its `*` aliases then add to the type's own. */
  reaches?(member: Entry, use: { isCall: boolean; isOnType: boolean }): boolean;
  /** The method that takes the arguments of a call to the class, and the one that makes an instance callable. */
  constructorName?: string;
  callName?: string;
  /** A method with the name of its type is a constructor. */
  constructorsBearTypeName?: true;
  /** Methods of built-in holders: those that give an element, a holder of the same, or pass elements to a lambda. */
  holders?: { element?: readonly string[]; same?: readonly string[]; visit?: readonly string[] };

  /** What an `imported` specifier refers to. */
  locate(specifier: string, from: string, files: Files): Located;
  /** The module that a file can name without importing it: in Rust, another crate. */
  locateName?(name: string, from: string, files: Files): Located;
  /** What a build tool, or the language, imports for a file that uses a name without importing it. */
  unaskedImport?(name: string, from: string, files: Files): Term;
  /** The submodule that is a member of a module without being defined in it. */
  locateMember?(name: string, modulePath: string, files: Files): Located;
  /** Whether `locateMember` may find any. */
  hasSubmodules?(modulePath: string): boolean;
}

const forEachType = <T>(types: string, handler: T): Record<string, T> =>
  Object.fromEntries(types.split(" ").map((type) => [type, handler]));

/** The same rule for several node types, separated by spaces. */
export const ruleFor: (types: string, rule: Rule) => Rules = forEachType;
export const meaningFor: (types: string, meaning: Meaning) => Meanings = forEachType;

export const inertFor = (types: string, test: (node: Syntax) => boolean = () => true): Language["inert"] =>
  forEachType(types, test);

export const readBlock: Rule = (node, file) => file.inBlock(() => file.walkChildren(node));

export const readReturn: Rule = (node, file) => {
  file.returns(node.first);
  file.walkChildren(node);
};

export const words = (text: string): string[] => text.split(/\s+/);
