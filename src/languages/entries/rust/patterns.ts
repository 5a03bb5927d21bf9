// The locals that a pattern declares, each with the part of a value that it takes.
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { item } from "../../core/terms";
import { heldBy, on } from "./meanings";
import { associated, lastName, pathValue } from "./types";

/** Each part with its place in the list. `_` has no node but takes a place, and after `..` places are unknown. */
export function placed(list: Syntax, parts: Syntax[]): [part: Syntax, place: number | undefined][] {
  const { text } = list;
  let [place, end] = [0 as number | undefined, list.start];
  return parts.map((part) => {
    if (place !== undefined) place += text.slice(end - list.start, part.start - list.start).split(",").length - 1;
    if (part.type === "remaining_field_pattern") place = undefined;
    end = part.end;
    return [part, place];
  });
}

export function bindPattern(pattern: Syntax | undefined, value: Expression, from: number, file: Reader): void {
  if (!pattern) return;
  const parts = pattern.children.filter(({ field }) => field !== "type" && field !== "condition");
  const bindPlaces = (valueAt: (place: number) => Expression): void => {
    for (const [part, place] of placed(pattern, parts))
      bindPattern(part, place === undefined ? null : valueAt(place), from, file);
  };
  const type = pattern.child("type");
  const variant = lastName(type)?.text ?? "";
  switch (pattern.type) {
    case "identifier":
    case "shorthand_field_identifier":
      // A capital starts a constant or variant.
      if (!/^[A-Z]/.test(pattern.text)) file.bind(pattern.text, value, { from });
      break;
    case "tuple_pattern":
      bindPlaces((place) => item(value, place));
      break;
    case "tuple_struct_pattern":
      bindPlaces((place) => heldBy(value, variant, pathValue(type, file), place));
      break;
    case "struct_pattern": {
      const whole = on(value, variant, pathValue(type, file));
      for (const part of parts) {
        const field = on(whole, part.child("name")?.text ?? "");
        bindPattern(part.child("pattern") ?? part.child("name"), field, from, file);
      }
      break;
    }
    case "slice_pattern":
      for (const part of parts)
        bindPattern(part, part.type === "captured_pattern" ? value : associated(value, "Item"), from, file);
      break;
    case "scoped_identifier":
    case "macro_invocation":
      break;
    default:
      for (const part of parts) bindPattern(part, value, from, file);
  }
}
