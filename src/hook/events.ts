// Builds the events that every host's tool calls become.
import type { HookEvent, Occasion, ShellEvent } from "../digest/event";
import { editIn, type Message, textIn } from "../listener/message";
import { mightTouchFiles, mightTouchFilesInPowerShell } from "../search/prefilter";
import type { FileRead, Search } from "../search/search";

export function shellEvent(
  occasion: Occasion,
  command: unknown,
  how: Pick<ShellEvent, "shell" | "isApplied"> = {},
): HookEvent | undefined {
  const mightTouch = how.shell === "powershell" ? mightTouchFilesInPowerShell : mightTouchFiles;
  return typeof command === "string" && mightTouch(command)
    ? { ...occasion, kind: "shell", command, ...how }
    : undefined;
}

/** Every host's search tool is ripgrep underneath, and `options` are where it differs. `path` may be a list. */
export function grepEvent(
  occasion: Occasion,
  { pattern, path }: Message,
  options: Partial<Search>,
): HookEvent | undefined {
  if (typeof pattern !== "string") return undefined;
  const paths = [path].flat().flatMap((each) => textIn(each) ?? []);
  const usual: Search = {
    patterns: [pattern],
    paths,
    directory: occasion.cwd,
    globs: [],
    dialect: "perl",
    casing: "sensitive",
  };
  return { ...occasion, kind: "search", search: { ...usual, ...options } };
}

/** `offset` is the first line shown, and `limit` how many are. */
export function fileEvent(occasion: Occasion, path: unknown, { offset, limit }: Message): HookEvent | undefined {
  if (typeof path !== "string") return undefined;
  const first = Number(offset) || 1;
  const last = Number(limit) ? first + Number(limit) - 1 : Number.MAX_SAFE_INTEGER;
  const lines: FileRead["lines"] = first > 1 || Number(limit) ? [{ ranges: [[first, last]] }] : undefined;
  return { ...occasion, kind: "read", read: { path, directory: occasion.cwd, lines } };
}

export function editEvent(occasion: Occasion, fields: Message, isApplied: boolean): HookEvent | undefined {
  const edit = editIn(fields);
  return edit && { ...occasion, kind: "edit", edit, isApplied };
}
