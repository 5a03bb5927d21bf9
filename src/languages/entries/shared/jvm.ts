// Packages, as Java and Kotlin share them.
import type { Located } from "../../core/language";
import type { Expression } from "../../core/scope";
import { imported, member } from "../../core/terms";

export const locate = (specifier: string): Located => ({ package: specifier });

export const partsOf = (dotted: string): string[] => dotted.replace(/[\s`]/g, "").split(".");

/** Java sees the top level of `Tools.kt` as a class `ToolsKt`, which no source declares. */
export const isKotlinFile = (name: string): boolean => name.endsWith("Kt");

/** What a full name stands for. Its package ends before the first capital, and at the latest before `limit` parts. */
export function fullyQualified(parts: string[], limit = parts.length - 1): Expression {
  if (parts.some(isKotlinFile)) return null;
  const firstType = parts.findIndex((part) => /^[A-Z]/.test(part));
  const end = firstType > 0 ? firstType : limit;
  return parts.slice(end).reduce<Expression>(member, imported(parts.slice(0, end).join(".")));
}

/** Whether an expression is most likely a type with its package: `org.example.Cart`. */
export const isFullName = (text: string): boolean => /^[a-z]\w*(\.[a-z]\w*)+\.[A-Z]\w*$/.test(text);
