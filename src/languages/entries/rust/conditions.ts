// `#[cfg(…)]`: which builds have a piece of code. A condition is the list of the predicates that must all hold.
// `name!` among them stands for whatever that macro asks of the items that it is given.
import type { BuildVerdict, Files } from "../../core/language";
import type { Reader } from "../../core/reader";
import { packageOf } from "./manifests";

/** The default build is for 64-bit Linux, with each package's default features. Any other flag is off. */
const DEFAULT_BUILD = new Set(
  `unix target_os="linux" target_family="unix" target_env="gnu" target_arch="x86_64" panic="unwind"
  target_pointer_width="64" target_endian="little" target_vendor="unknown"`.split(/\s+/),
);
/** A build has one value for each of these. */
const SINGLE_VALUED = /^target_(os|family|env|arch|endian|vendor|pointer_width)=/;
/** Everyone builds both with and without these. */
const EITHER_WAY = /^(test|debug_assertions)$/;
const MAX_PREDICATE_CHARS = 2000;

type Truth = boolean | undefined;

/** What the `cfg` among these attributes ask for. */
export function conditionOf(attributes: string[]): string[] {
  return attributes.flatMap((attribute) => {
    const written = /^#!?\[\s*cfg\s*\((.*)\)\s*\]$/s.exec(attribute)?.[1];
    return written && written.length < MAX_PREDICATE_CHARS ? conjuncts(written.replace(/\/\/.*|\s+/g, "")) : [];
  });
}

export function underCondition(condition: string[], file: Reader, read: () => void): void {
  const outer = file.condition;
  if (condition.length > 0) file.condition = [...(outer ?? []), ...condition];
  read();
  file.condition = outer;
}

/** The operator of `all(a,b)` and its operands. A plain flag has none. */
function split(predicate: string): [operator: string, operands: string[]] {
  const [, operator = "", inside = ""] = /^(all|any|not)\((.*)\)$/.exec(predicate) ?? [];
  const operands = [""];
  let depth = 0;
  for (const character of inside) {
    depth += Number(character === "(") - Number(character === ")");
    if (character === "," && depth === 0) operands.push("");
    else operands[operands.length - 1] += character;
  }
  return [operator, operands.filter(Boolean)];
}

function conjuncts(predicate: string): string[] {
  const [operator, operands] = split(predicate);
  if (operator === "all") return operands.flatMap(conjuncts);
  const [negated, options] = operator === "not" ? split(operands[0] ?? "") : [];
  return negated === "any" && options ? options.map((option) => `not(${option})`) : [predicate];
}

function truthOf(predicate: string, assumed: string[], ofFlag: (flag: string) => Truth): Truth {
  if (assumed.includes(predicate)) return true;
  if (assumed.includes(`not(${predicate})`)) return false;
  const [operator, operands] = split(predicate);
  if (!operator) return impliedBy(assumed, predicate) ?? ofFlag(predicate);
  const truths = operands.map((operand) => truthOf(operand, assumed, ofFlag));
  if (operator === "not") return truths[0] === undefined ? undefined : !truths[0];
  const decisive = operator === "any";
  return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
}

function familyOf(flag: string): string | undefined {
  if (/^(target_(os|family)=")?windows"?$/.test(flag)) return "windows";
  return /^(target_family=")?unix"?$|^target_os="(linux|android|macos|ios|\w+bsd)"$/.test(flag) ? "unix" : undefined;
}

function impliedBy(assumed: string[], flag: string): Truth {
  const key = SINGLE_VALUED.exec(flag)?.[0];
  if (key && assumed.some((other) => other.startsWith(key))) return false;
  const [family, known] = [familyOf(flag), assumed.map(familyOf).find(Boolean)];
  if (family && assumed.includes(`not(${family})`)) return false;
  if (!family || !known) return undefined;
  return family !== known ? false : family === "windows" || !flag.startsWith("target_os") ? true : undefined;
}

export function judge(condition: string[], assumed: string[], path: string, files: Files): BuildVerdict {
  const fails = (ofFlag: (flag: string) => Truth): boolean =>
    condition.some((predicate) => truthOf(predicate, assumed, ofFlag) === false);
  if (fails(() => undefined)) return "never";
  const byDefault = (flag: string): Truth => {
    if (EITHER_WAY.test(flag)) return undefined;
    const feature = /^feature="(.*)"$/.exec(flag)?.[1];
    if (feature !== undefined) return packageOf(path, files)?.defaultFeatures.has(feature);
    return DEFAULT_BUILD.has(flag) || flag.startsWith("target_has_atomic");
  };
  return fails(byDefault) ? "other" : "default";
}

/** As far as one file can tell, which knows no features. */
export function isOutOfDefaultBuild(condition: string[] = [], assumed: string[] = []): boolean {
  const byDefault = (flag: string): Truth =>
    EITHER_WAY.test(flag) || /^feature=|!$/.test(flag) ? undefined : DEFAULT_BUILD.has(flag);
  return condition.some((predicate) => truthOf(predicate, assumed, byDefault) === false);
}
