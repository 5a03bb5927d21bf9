// Which of a type's members of one name is meant.
import type { Term } from "../../../languages/core/terms";
import type { Entry } from "../../../languages/facts";
import type { Declared, Known, Value, Want } from "../values";
import type { Implementations } from "./implementations";
import { type Bindings, isBound, isNamed, match, type TypeQuestions } from "./inference";

export interface Candidate {
  member: Declared;
  /** Undefined where the member stands in a plain block, a type or a trait. */
  block?: Declared | undefined;
  bindings: Bindings;
  isDoubtful?: boolean;
}

const referenceOf = (value: Value): string => (isNamed(value) && value.reference) || "";
const referenceIn = (written: Term | undefined): string =>
  Array.isArray(written) && written[0] === "&" ? written[2] : "";

/** Whether `value.name()` can mean it, where the value was reached by dereferencing a `wrapper`. */
export function isCallableOn({ receiver }: Entry, wrapper: string | undefined): boolean {
  return !!receiver && (receiver === "self" || receiver.startsWith("&") || receiver === wrapper);
}

/** A foreign type has many a `from` that we do not see, so the argument must be known to be for this one. */
export function mayTake({ member, block }: Candidate, type: Known, want: Want, types: TypeQuestions): boolean {
  if (typeof want !== "object" || member.entry.receiver || !block?.entry.bases) return true;
  return takes(member, types.typeOf(want.argument(0)), types) ?? type.is !== "foreign";
}

/** Whether a function's first parameter is for this value. Undefined when the value's type is unknown. */
function takes({ entry, source }: Declared, argument: Value, types: TypeQuestions): boolean | undefined {
  if (!isNamed(argument) || isBound(argument)) return undefined;
  return match(types, entry.parameters?.[0] ?? null, source, argument, new Map());
}

/** More than one is left when nothing tells them apart. */
export function preferred(
  candidates: Candidate[],
  { type, want, isCall }: { type: Known; want: Want; isCall: boolean },
  types: TypeQuestions,
  implementations: Implementations,
): Candidate[] {
  const argument = typeof want === "object" ? types.typeOf(want.argument(0)) : undefined;
  const implementedFor = ({ block }: Candidate): string => referenceIn(block?.entry.value);
  const receiverOf = (candidate: Candidate): string | undefined =>
    candidate.member.entry.receiver === "self" ? implementedFor(candidate) : candidate.member.entry.receiver;
  const takesArgument = ({ member }: Candidate): boolean => takes(member, argument, types) === true;
  const preferences: ((candidate: Candidate) => boolean)[] = [
    ({ block }) => {
      const trait = block && implementations.traitOf(block);
      return want === "type" || !isBound(trait) || implementations.isInScope(trait.type);
    },
    // The value is tried as it is before it is borrowed.
    (candidate) => isCall && receiverOf(candidate) === referenceOf(type),
    ({ block }) => !block?.entry.bases,
    (candidate) => implementedFor(candidate) === referenceOf(type),
    (candidate) => implementedFor(candidate) === "",
    takesArgument,
    (candidate) =>
      takesArgument(candidate) && referenceIn(candidate.member.entry.parameters?.[0]) === referenceOf(argument),
  ];
  return preferences.reduce(
    (left, isPreferred) => (left.length > 1 && left.some(isPreferred) ? left.filter(isPreferred) : left),
    candidates,
  );
}
