// The functions and types that a change renames, removes, or gives a signature that their calls may not fit.
import { classifier } from "../../indexer/classify";
import { isMinified } from "../../indexer/limits";
import { type Language, languageNamed, languageOfScript } from "../../languages";
import { isSameHead, type Misfit, misfitOf } from "../../languages/signatures/fit";
import { type Head, HeadFinder, headInSignature } from "../../languages/signatures/heads";
import { EVERY_LINE, overlaps } from "../../read-model/contact";
import { type Index, isBehind } from "../../read-model/index";
import { nameOf } from "../../read-model/ref";
import { symbolsIn } from "../../read-model/select";
import { isFunction } from "../../store/symbols";
import { baseNameOf, parentOf } from "../../workspace/paths";
import { type Bounds, changedText, type Revision } from "./revision";
import { DEFAULT_EXPORT, isTypeHead, renamedTypesIn, typeHeads } from "./types";

export interface ChangedFunction extends Misfit {
  revision: Revision;
  language: Language;
  was: Head;
  /** Undefined if the file no longer has it. */
  is: Head | undefined;
  movedTo?: string;
  /** Other files call it by a name of their own choosing. */
  isForOwnFile?: boolean;
}

/** One file's heads. */
interface Comparison {
  revision: Revision;
  language: Language;
  /** Those that may have changed. */
  touched: Head[];
  former: Head[];
  present: Head[];
  /** The code that it brings in. */
  addedCode: string;
  /** Where the old text is lost: the heads that it takes out with nothing in their place. */
  deleted: Head[];
}

/** The share of its lines that a renamed function keeps at least. */
const MIN_KEPT_SHARE = 0.5;
const MAX_BODY_CHARS = 2000;
const MAX_COMPARED = 200;

export function changedFunctions(index: Index, revisions: Revision[], bounds: Bounds): ChangedFunction[] {
  const classify = classifier(index.workspace.config);
  const compare = (revision: Revision, evenIfUntouched: boolean): Comparison | never[] => {
    const file = classify(revision.before.path);
    const language = file && (languageNamed(file.language) ?? languageOfScript(revision.before.text ?? ""));
    return (language && comparisonOf(index, revision, language, evenIfUntouched)) ?? [];
  };
  const comparisons = revisions.flatMap((revision) => compare(revision, false));
  if (comparisons.length === 0) return [];
  const whole = new Map<Revision, Comparison | never[]>();
  const renamings = revisions.flatMap(renamedTypesIn);
  // Types in different files may share a name, so a renaming holds only where the change writes the new one.
  const renamedIn = ({ addedCode }: Comparison) => new Map(renamings.filter(([, name]) => holdsWord(addedCode, name)));
  const left = { ...bounds };
  const changed = comparisons.flatMap((comparison) => changesIn(comparison, renamedIn(comparison), left));
  return changed.flatMap((each) => {
    if (each.is) return each;
    const holders = revisions.filter((other) => other !== each.revision && other.after.text?.includes(each.was.name));
    const arrival = holders
      .flatMap((other) => whole.getOrInsertComputed(other, () => compare(other, true)))
      .find((other) => arrives(other, each.was));
    return arrival ? (moved(each, arrival, renamedIn(arrival)) ?? []) : each;
  });
}

function comparisonOf(index: Index, revision: Revision, language: Language, evenIfUntouched: boolean) {
  const { before, after } = revision;
  if (after.text === undefined) return undefined;
  const finderOf = (path: string, text = ""): HeadFinder => {
    const code = isMinified(text.length, text.split("\n").length) ? "" : text;
    return new HeadFinder(language, language.withoutMarkup?.(path, code) ?? code);
  };
  let touched: Head[];
  let former: Head[];
  let deleted: Head[] = [];
  if (before.text === undefined) {
    const indexed = isBehind(index, before.path) ? indexedHeads(index, before.path) : [];
    deleted = allHeads(finderOf(before.path, before.fragments));
    touched = former = indexed.length > 0 ? [...deleted.filter(isTypeHead), ...indexed] : deleted;
  } else {
    if (before.changed.length === 0) return undefined;
    const finder = finderOf(before.path, before.nearby ?? before.text);
    // A decorator stands on the line above.
    const functions = finder.heads((first, endLine) => overlaps(before.changed, { startLine: first - 1, endLine }));
    touched = [...typeHeads(finder, before.changed, functions), ...functions];
    former = touched.length > 0 || evenIfUntouched ? allHeads(finder) : [];
  }
  if (touched.length === 0 && !evenIfUntouched) return undefined;
  const finder = finderOf(after.path, after.nearby ?? after.text);
  const addedCode = after.changed.map(([first, last]) => finder.codeOn(first, last)).join("\n");
  const present = allHeads(finder);
  return { revision, language, touched: touched.slice(0, MAX_COMPARED), former, present, addedCode, deleted };
}

function allHeads(finder: HeadFinder): Head[] {
  const functions = finder.heads();
  return [...typeHeads(finder, [EVERY_LINE], functions), ...functions];
}

/** Where the old text is lost, an index that is behind still has its signatures. */
function indexedHeads({ code }: Index, path: string): Head[] {
  return symbolsIn(code, path, MAX_COMPARED)
    .filter(isFunction)
    .flatMap(({ language, name, signature, line, owner }) => {
      const head = headInSignature(language, name, signature);
      return head ? { ...head, name, lines: [line, line], scope: nameOf({ qualified: owner }), body: undefined } : [];
    });
}

/** It uses up what is `left`. */
function changesIn(comparison: Comparison, renamedTypes: Map<string, string>, left: Bounds): ChangedFunction[] {
  const { revision, language, touched, former, present, addedCode, deleted } = comparison;
  const isKnown = revision.before.text !== undefined;
  const scopeOf = ({ scope }: Head): string => scope.replace(/\w+/g, (word) => renamedTypes.get(word) ?? word);
  const sharesScope = (was: Head, is: Head): boolean =>
    isKnown ? scopeOf(was) === is.scope : was.scope === "" || holdsWord(is.scope, was.scope);
  const [formerByName, presentByName] = [former, present].map((heads) => Map.groupBy(heads, ({ name }) => name));
  const isNew = (is: Head): boolean => !formerByName?.get(is.name)?.some((was) => sharesScope(was, is));
  const fresh = present.filter(isNew).slice(0, MAX_COMPARED);

  const changeOf = (was: Head): ChangedFunction | never[] => {
    const namesakes = presentByName?.get(was.name)?.slice(0, MAX_COMPARED) ?? [];
    const inScope = namesakes.filter((is) => sharesScope(was, is));
    // The line that opens a scope may have changed as well.
    const heirs = inScope.length > 0 ? inScope : fresh.filter(({ name }) => name === was.name);
    if (heirs.some((is) => isSameHead(was, is) || isTypeHead(was) !== isTypeHead(is))) return [];
    for (const is of heirs)
      left.signatureChars -= [was, is].map(({ parameters, tail }) => parameters + tail).join().length;
    if (left.signatureChars < 0) return [];
    const misfits = heirs.map((is) => ({ is, misfit: misfitOf(language.dialect, was, is, renamedTypes) }));
    if (misfits.some(({ misfit }) => !misfit)) return [];
    // An overload that was there before is not what this one has become.
    const isOld = (is: Head): boolean =>
      deleted.includes(was) ||
      !!formerByName
        ?.get(is.name)
        ?.some((old) => old.lines[0] !== was.lines[0] && old.parameters === is.parameters && sharesScope(old, is));
    const { is, misfit } = misfits.find((each) => !isOld(each.is)) ?? {};
    if (misfit?.isForOtherFiles && isExportedByName(was.name, addedCode)) return [];
    if (is && misfit) return { ...misfit, revision, language, was, is };
    if (heirs.length === 0 && isDefinedOtherwise(was.name, addedCode, isKnown)) return [];
    // It is still there then, in a form that cannot be read without a parser, or in the midst of an unfinished edit.
    const [line] = was.lines;
    if (heirs.length === 0 && isKnown && !overlaps(revision.before.changed, { startLine: line, endLine: line }))
      return [];
    const others = deleted.includes(was)
      ? []
      : fresh.filter((each) => each.name !== was.name && sharesScope(was, each));
    const renamed = others.find((each) => resembles(was, each));
    if (!renamed) return { revision, language, was, is: undefined, reason: "is removed" };
    const keepsImports =
      [was, renamed].every(({ lead = "" }) => lead.includes(DEFAULT_EXPORT)) &&
      !misfitOf(language.dialect, was, renamed, renamedTypes);
    return {
      revision,
      language,
      was,
      is: renamed,
      reason: `is renamed to ${renamed.name}`,
      isForOwnFile: keepsImports,
    };
  };
  // A type that goes stands for the constructors that bear its name.
  const goneTypes = new Set<string>();
  return touched.flatMap((was) => {
    const changed = left.functions > 0 && !goneTypes.has(was.name) ? [changeOf(was)].flat() : [];
    if (changed.length > 0 && isTypeHead(was)) goneTypes.add(was.name);
    left.functions -= changed.length;
    return changed;
  });
}

export function holdsWord(text: string, word: string): boolean {
  return text.includes(word) && wordPattern(word).test(text);
}

export function wordPattern(word: string, before = "", after = ""): RegExp {
  return new RegExp(`${before}(?<![\\w$])${RegExp.escape(word)}(?![\\w$])${after}`);
}

/** As by an import, an alias, or a value that takes its place. */
function isDefinedOtherwise(name: string, addedCode: string, isOnlyAdded: boolean): boolean {
  if (!addedCode.includes(name)) return false;
  const bare = wordPattern(name, String.raw`(?<!\.)`, isOnlyAdded ? "" : String.raw`(?!\s*\()`);
  return bare.test(addedCode) || wordPattern(name, "", String.raw`\s*=(?!=)`).test(addedCode);
}

function isExportedByName(name: string, addedCode: string): boolean {
  return wordPattern(name, String.raw`\bexport (?:default |\{[^}]{0,2000})`).test(addedCode);
}

function resembles(was: Head, is: Head): boolean {
  if (isTypeHead(was) !== isTypeHead(is)) return false;
  if (was.body === undefined || is.body === undefined) {
    return was.parameters.replace(/\W/g, "") === is.parameters.replace(/\W/g, "") && was.lines[0] === is.lines[0];
  }
  const [old, kept] = [statementsOf(was), statementsOf(is)];
  return old.size === 0 ? kept.size === 0 : old.intersection(kept).size >= old.size * MIN_KEPT_SHARE;
}

const statements = new WeakMap<Head, Set<string>>();

/** Its first lines, but for those that only hold brackets. A type's own name is left out, since its members repeat it. */
function statementsOf(head: Head): Set<string> {
  return statements.getOrInsertComputed(head, ({ name, body = "" }) => {
    const start = body.slice(0, MAX_BODY_CHARS);
    const lines = (isTypeHead(head) ? start.split(wordPattern(name)).join("") : start).split("\n");
    return new Set(lines.map((line) => line.trim()).filter((line) => /\w/.test(line)));
  });
}

function arrivalOf({ former, present }: Comparison, { name }: Head): Head | undefined {
  const had = (is: Head): boolean => former.some((was) => was.name === name && was.scope === is.scope);
  return present.find((is) => is.name === name && !had(is));
}

function arrives(comparison: Comparison, was: Head): boolean {
  return arrivalOf(comparison, was) !== undefined;
}

/** A function that goes to another file still answers its calls, unless those name the place where it was. */
function moved(removed: ChangedFunction, to: Comparison, renamedTypes: Map<string, string>) {
  const { revision, language, was } = removed;
  const { path } = to.revision.after;
  const misfit = misfitOf(language.dialect, was, arrivalOf(to, was) as Head, renamedTypes);
  if (misfit && !misfit.isForOtherFiles) return { ...removed, ...misfit };
  const { module } = language.dialect.signatures;
  const isLeft = module === "file" ? was.scope === "" : module && parentOf(path) !== parentOf(revision.before.path);
  const stem = baseNameOf(path).replace(/\..*/, "");
  const isPassedOn = changedText(revision.after)
    .split("\n")
    .some((line) => line.includes("*") && holdsWord(line, stem));
  return isLeft && !isPassedOn ? { ...removed, reason: `moves to ${path}`, movedTo: path } : undefined;
}
