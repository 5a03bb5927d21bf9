// What a memory is, and the rules that its fields obey wherever they come from.
import type { MemoryScope } from "../workspace/config";
import { UserError } from "../workspace/errors";

export const KINDS = [
  "Invariant",
  "Decision",
  "RejectedAlternative",
  "Risk",
  "BugPattern",
  "TestExpectation",
  "PerformanceNote",
  "SecurityNote",
  "FFIBoundary",
  "PlatformQuirk",
  "FollowUp",
  "OpenQuestion",
  "Obsolete",
  "Task",
  "Concept",
] as const;
export const STATUSES = ["active", "stale", "obsolete", "rejected"] as const;
export const CONFIDENCES = ["high", "medium", "low"] as const;
export const SOURCES = ["agent", "human", "imported", "generated"] as const;

const MAX_CHARS = { title: 160, body: 8000, tag: 64 } as const;

type Kind = (typeof KINDS)[number];
type Status = (typeof STATUSES)[number];
type Confidence = (typeof CONFIDENCES)[number];
type Source = (typeof SOURCES)[number];

export interface BoundTo {
  symbols: string[];
  paths: string[];
  triggers: string[];
}

/** The content of a memory file. */
export interface Memory extends BoundTo {
  id: string;
  kind: Kind;
  title: string;
  body: string;
  status: Status;
  confidence: Confidence | undefined;
  source: Source | undefined;
  tags: string[];
  /** Each is an entry of `symbols`, a space, and that symbol's fingerprint or focus as last confirmed. */
  fingerprints: string[];
}

/** An `unchecked` anchor lies outside a sparse checkout. */
export type AnchorState = "current" | "relocated" | "stale" | "gone" | "unchecked";

/** A symbol or path that a memory is bound to, as it stands in the present tree. */
export interface Anchor {
  type: "symbol" | "path";
  /** Where it is now, or where it was if it is gone. */
  target: string;
  state: AnchorState;
  /** What the file says. */
  recorded: string;
  line: number | undefined;
}

export interface StoredMemory extends Memory {
  scope: MemoryScope;
  /** Absolute. */
  file: string;
  /** False if it is retired, or private and about code that this checkout lacks. */
  isRecalled: boolean;
  anchors: Anchor[];
  /** About keys in its file that look misspelt. */
  warnings: string[];
  /** Its file has conflict markers, which confirming it removes. */
  isConflicted?: true;
}

export function isRetired({ status }: { status: Status }): boolean {
  return status === "obsolete" || status === "rejected";
}

/** The first field that breaks a limit, and what to do about it. */
export function findFault({
  title,
  body = "",
  tags = [],
}: Partial<Memory>): [field: string, problem: string] | undefined {
  if (title === "") return ["title", "is missing. State the point in one line."];
  const texts = [
    ["title", title ?? "", MAX_CHARS.title, "Move the detail into the body."],
    ["body", body, MAX_CHARS.body, "Shorten it, or split it into several memories."],
    ...tags.map((tag) => ["tags", tag, MAX_CHARS.tag, "Shorten the tag."] as const),
  ] as const;
  for (const [field, text, limit, remedy] of texts) {
    const length = text.length > limit ? [...text].length : 0;
    if (length > limit) return [field, `has ${length} characters, and the limit is ${limit}. ${remedy}`];
  }
  return undefined;
}

/** The fields as they will read back from a file. Throws if one breaks a limit. */
export function cleanFields<Given extends Partial<Memory>>(given: Given): Given {
  const { title, body, tags } = given;
  const fields = {
    ...given,
    title: title?.trim().toWellFormed(),
    body: body && trimBody(body).toWellFormed(),
    tags: tags && cleanList(tags),
  };
  const fault = findFault(fields);
  if (fault) throw new UserError(`The ${fault[0] === "tags" ? "tag" : fault[0]} ${fault[1]}`);
  return fields;
}

export function cleanList(items: readonly string[] = []): string[] {
  return [...new Set(items.map((item) => item.trim().toWellFormed()))].filter((item) => item !== "");
}

/** Blank lines around a body are layout, but the indentation of its first line is content. */
export function trimBody(body: string): string {
  return body.trimEnd().replace(/^\s*\n/, "");
}

const ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";

/** `mem_` and 40 bits, so that branches which cannot see each other do not choose the same. */
export function idFrom(bytes: Uint8Array): string {
  return `mem_${Array.from(bytes.subarray(0, 8), (byte) => ID_LETTERS[byte % 32]).join("")}`;
}
