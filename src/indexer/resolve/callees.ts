// What a called value takes and gives.
import { ANY_COUNT } from "../../languages/core/terms";
import type { Evaluation } from "./evaluation";
import { type Instance, isFunction, isType, MISSING, type Value } from "./values";

export function resultOf(evaluator: Evaluation, callee: Value): Value {
  return evaluator.plain(callee, (value) => {
    if (value.is === "lambda") return value.returns();
    if (value.is === "module") return resultOf(evaluator, evaluator.moduleValue(value));
    if (value.is === "instance")
      return implicitly(evaluator, value, "callName", (method) => resultOf(evaluator, method));
    if (value.is !== "symbol") return undefined;
    const { entry, source, context } = value;
    if (isType(entry)) return { is: "instance", type: value, typeArguments: [] };
    return (
      (entry.returns &&
        evaluator.guarded(entry, "returns", () =>
          evaluator.evaluate(entry.returns ?? null, source, context, "value"),
        )) ||
      undefined
    );
  });
}

export function parameterOf(evaluator: Evaluation, callee: Value, place: number): Value {
  return evaluator.plain(callee, (value) => {
    if (value.is === "lambda") return value.parameter(place);
    if (value.is === "instance")
      return implicitly(evaluator, value, "callName", (method) => parameterOf(evaluator, method, place));
    if (value.is !== "symbol") return undefined;
    const { entry, source, context } = value;
    if (isFunction(entry) || entry.parameters) {
      return evaluator.guarded(entry, "parameter", () =>
        evaluator.evaluate(entry.parameters?.at(place) ?? null, source, context, "value"),
      );
    }
    const made: Instance = { is: "instance", type: value, typeArguments: [] };
    return isType(entry)
      ? implicitly(evaluator, made, "constructorName", (method) => parameterOf(evaluator, method, place))
      : undefined;
  });
}

/** Applies a function to the method that a language calls implicitly. */
function implicitly(
  evaluator: Evaluation,
  receiver: Instance,
  role: "callName" | "constructorName",
  apply: (method: Value) => Value,
): Value {
  const name = receiver.type.source.language[role];
  const method = name === undefined ? MISSING : evaluator.names.member(receiver, name, ANY_COUNT);
  return method === MISSING ? undefined : evaluator.guarded(receiver.type.entry, role, () => apply(method));
}

/** A generic function whose first parameter is a type variable takes that type from its argument. */
export function withFirstArgument(callee: Value, argument: () => Value): Value {
  const first = callee?.is === "symbol" ? callee.entry.parameters?.[0] : undefined;
  if (callee?.is !== "symbol" || typeof first !== "object" || first?.[0] !== "var") return callee;
  const typeArguments = new Map(callee.context.typeArguments).set(first[1], argument());
  return { ...callee, context: { ...callee.context, typeArguments } };
}
