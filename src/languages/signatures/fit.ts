// Whether the calls that fitted one signature fit another.
import type { Dialect } from "../core/dialect";
import { splitOutermost, writtenParameters } from "./lists";
import { type HeadText, NO_RESULT, type Parameter } from "./syntax";

export interface Misfit {
  /** Completes a sentence that starts with the function's name. */
  reason: string;
  /** Only calls that pass one of these are affected. Undefined if any may be. */
  passing?: Argument[];
  /** Only other files are affected. */
  isForOtherFiles?: true;
  /** Only types differ, so a call may come to fit without being changed itself. */
  isOfTypes?: boolean;
}

export interface Argument {
  position?: number;
  label?: string;
}

const MAX_PARAMETERS = 64;
const ANY_TYPE = /^(?:any|unknown|object|interface\{\}|mixed)$/i;
/** A result that a caller cannot just leave lying. */
const NEEDS_HANDLING = /error|Result|Promise|Future|Task/;
const RETYPES_RESULT = "changes its result type";
const [GAINS, LOSES, RETYPES] = ["gains a required parameter", "loses a parameter", "changes a parameter's type"];

/** `renamedTypes` has the new names of types by their old ones. */
export function misfitOf(
  dialect: Dialect,
  former: HeadText,
  present: HeadText,
  renamedTypes: ReadonlyMap<string, string>,
): Misfit | undefined {
  const { parameters, result, hidden } = dialect.signatures;
  const [was, is] = [withoutSelf(dialect, former), withoutSelf(dialect, present)];
  const renamed = (text: string): string => text.replace(/\w+/g, (word) => renamedTypes.get(word) ?? word);
  const listOf = (text: string): Parameter[] => parameters(writtenParameters(dialect, text).slice(0, MAX_PARAMETERS));
  const misfits = [
    ...parameterMisfits(dialect, listOf(renamed(was.parameters)), listOf(is.parameters)),
    ...markMisfits(dialect, was, is),
    ...(resultFits(dialect, renamed(result(was)), result(is)) ? [] : [{ reason: RETYPES_RESULT }]),
  ];
  const [first] = misfits.toSorted((a, b) => Number(!!a.passing) - Number(!!b.passing));
  if (!first) {
    const becomesHidden = was.lead !== undefined && !hidden?.test(was.lead) && hidden?.test(is.lead ?? "");
    return becomesHidden ? { reason: "is hidden from other files", isForOtherFiles: true } : undefined;
  }
  const isMixed = [GAINS, LOSES].every((reason) => misfits.some((each) => each.reason === reason));
  return {
    reason: isMixed ? "changes its parameters" : first.reason,
    passing: first.passing && misfits.flatMap(({ passing = [] }) => passing),
    isOfTypes: misfits.every(({ reason }) => reason === RETYPES || reason === RETYPES_RESULT),
  };
}

function withoutSelf({ signatures: { ownType } }: Dialect, head: HeadText): HeadText {
  const [type] = ownType?.exec(head.scope ?? "") ?? [];
  const spelt = (text: string): string => (type ? text.replace(/\bSelf\b/g, () => type) : text);
  return { ...head, parameters: spelt(head.parameters), tail: spelt(head.tail) };
}

export function isSameHead(a: HeadText, b: HeadText): boolean {
  return a.lead === b.lead && a.parameters === b.parameters && a.tail === b.tail;
}

/** Whether a call with these arguments may pass one of those. */
export function passesAny(args: string[], wanted: Argument[]): boolean {
  const labels = args.map((argument) => /^(\w+)\s*(?:=(?![=>])|:(?!:))/.exec(argument)?.[1]);
  return (
    args.some((argument) => /^(?:\*|\.\.\.)|\.\.\.$/.test(argument)) ||
    wanted.some(
      ({ position = args.length, label }) =>
        (position < args.length && labels[position] === undefined) || (label !== undefined && labels.includes(label)),
    )
  );
}

function parameterMisfits(dialect: Dialect, was: Parameter[], is: Parameter[]): Misfit[] {
  const positionIn = (list: Parameter[], parameter: Parameter): number | undefined =>
    parameter.isPositional ? list.filter(({ isPositional }) => isPositional).indexOf(parameter) : undefined;
  const namesakeIn = (list: Parameter[], { name, label, isPositional, isRest }: Parameter): Parameter | undefined =>
    list.find((each) => {
      if (isRest || each.isRest) return isRest === each.isRest && isPositional === each.isPositional;
      return label === undefined ? /[^_]/.test(name) && each.name === name : each.label === label;
    });
  const successors = was.map(
    (old) =>
      namesakeIn(is, old) ??
      is.find(
        (each) =>
          old.isPositional && !each.isRest && positionIn(is, each) === positionIn(was, old) && !namesakeIn(was, each),
      ),
  );
  const gained = is.filter((each) => !each.isOptional && !successors.includes(each));
  const changed = was.flatMap((old, at): Misfit | never[] => {
    const [now, position] = [successors[at], positionIn(was, old)];
    const passing = old.isOptional && !old.isRest ? [{ position, label: old.label }] : undefined;
    if (!now) {
      const rest = is.find(({ isRest, isPositional }) => isRest && isPositional === old.isPositional);
      const wasLast = was.slice(at + 1).every((later, offset) => !later.isPositional || !successors[at + 1 + offset]);
      if (rest && wasLast) return takesUp(dialect, rest, old) ? [] : { reason: RETYPES, passing };
      const isTakenByName = !old.isRest && is.some(({ isRest, isPositional }) => isRest && !isPositional);
      return { reason: LOSES, passing: isTakenByName ? [{ position }] : passing };
    }
    if (old.isOptional && !now.isOptional) return { reason: "makes a parameter required" };
    if (position !== undefined && position !== positionIn(is, now)) {
      const reason = now.isPositional ? "reorders its parameters" : "takes a parameter only by name";
      return { reason, passing: passing || !now.isPositional ? [{ position }] : undefined };
    }
    if (!accepts(dialect, now.type, old.type)) return { reason: RETYPES, passing };
    if (old.label === undefined || old.label === now.label || old.isRest) return [];
    return { reason: "renames a parameter", passing: [{ label: old.label }] };
  });
  // A parameter that comes or goes also moves those behind it.
  const lostFirst = changed.toSorted((a, b) => Number(b.reason === LOSES) - Number(a.reason === LOSES));
  return [...(gained.length > 0 ? [{ reason: GAINS }] : []), ...lostFirst];
}

/** A list that becomes any number of its items is not taken up, and without types only its name tells. */
function takesUp(dialect: Dialect, rest: Parameter, old: Parameter): boolean {
  const item = rest.type.replace(/\.\.\.|\[\]$/g, "");
  return item === "" || old.type === "" ? rest.name !== old.name : accepts(dialect, item, old.type);
}

function markMisfits({ signatures: { marks = {} } }: Dialect, was: HeadText, is: HeadText): Misfit[] {
  if (was.lead === undefined) return [];
  return Object.entries(marks).flatMap(([words, mark]) => {
    const [had, has] = [was, is].map(({ lead, tail }) => mark.test(`${lead}()${tail}`));
    return had === has ? [] : { reason: `${has ? "becomes" : "is no longer"} ${words}` };
  });
}

function resultFits(dialect: Dialect, was: string, is: string): boolean {
  return alternativesOf(dialect, was).join() === NO_RESULT ? !NEEDS_HANDLING.test(is) : accepts(dialect, was, is);
}

/** Whether every value of the `given` type is one of the `wanted`, as far as their text shows. */
function accepts(dialect: Dialect, wanted: string, given: string): boolean {
  if (wanted === given || wanted === "" || given === "") return true;
  const options = alternativesOf(dialect, wanted);
  const fits = (option: string, type: string): boolean =>
    option === type || ANY_TYPE.test(option) || acceptsMembers(dialect, option, type);
  return alternativesOf(dialect, given).every((type) => options.some((option) => fits(option, type)));
}

/** For types that are written out as objects, which may gain optional members. */
function acceptsMembers(dialect: Dialect, wanted: string, given: string): boolean {
  if (![wanted, given].every((type) => /^\{.*\}$/.test(type))) return false;
  const [takes = [], has = []] = [wanted, given].map((type) =>
    dialect.signatures
      .parameters(writtenParameters(dialect, type.slice(1, -1)))
      .map((member) => ({ ...member, isPositional: false, label: member.name })),
  );
  return parameterMisfits(dialect, has, takes).length === 0;
}

/** Without all that a formatter may change. */
function alternativesOf(dialect: Dialect, type: string): string[] {
  const tight = (dialect.signatures.plainType?.(type) ?? type)
    .replace(/\s+/g, "")
    .replaceAll(";", ",")
    .replace(/,(?=[)\]}>]|$)|(?<=[:(<])\|/g, "");
  return splitOutermost(dialect, tight, /\|/y).filter(Boolean);
}
