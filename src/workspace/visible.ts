// What people cannot see must not reach a model, and what a terminal would obey must not reach a terminal.

/** Unicode's default-ignorable characters and a few more, as ranges: a property class takes a millisecond to compile. */
const INVISIBLE =
  "\\xad\\u034f\\u061c\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u206f\\u3164" +
  "\\ufe00-\\ufe0f\\ufeff\\uffa0\\ufff0-\\ufffb\\u{1bca0}-\\u{1bca3}\\u{1d173}-\\u{1d17a}\\u{e0000}-\\u{e0fff}";
const CONTROL = "\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u2028\\u2029";

/** Where such a character changes what is seen: in an emoji, and as a joiner in the scripts from Arabic to Sinhala. */
const SHAPING = "\\p{RGI_Emoji}|\\p{Emoji_Presentation}\\ufe0f|[[\\u0620-\\u0dff]&&[\\p{L}\\p{M}]][\\u200c\\u200d]";

const HAS_INVISIBLE = new RegExp(`[${INVISIBLE}]`, "u");
let shapingOrInvisible: RegExp | undefined;

export function withoutInvisible(text: string): string {
  if (!/[^\0-\xac]/.test(text) || !HAS_INVISIBLE.test(text)) return text;
  shapingOrInvisible ??= new RegExp(`(${SHAPING})|[${INVISIBLE}]`, "gv");
  return text.replace(shapingOrInvisible, "$1");
}

/** Whole, since without its escape character such a code would still clutter the text. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it is what is removed
  return text.includes("\x1b") ? text.replace(/\x1b\[[\d;]*m/g, "") : text;
}

/** Line feeds and tabs stay. */
export function visibleText(text: string): string {
  return withoutInvisible(withoutColours(text)).replace(new RegExp(`[${CONTROL}]`, "g"), "");
}

/** Loses nothing, since JSON can spell any character out. */
export function inertJson(value: unknown): string {
  const spell = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value);
  if (!/[^ -~]/.test(json)) return json;
  return json.replace(new RegExp(`[${CONTROL}${INVISIBLE}]`, "gu"), (found) => found.split("").map(spell).join(""));
}
