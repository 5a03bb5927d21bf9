// Finds rule files on disk. They are not indexed: many are ignored by git or lie outside the targets, where nothing is
// watched, and those that cover a file can only be in a few places above it.
import { join } from "node:path";
import { confinedPath, readInside } from "../../workspace/boundary";
import { entriesOf, stampOf, statOf } from "../../workspace/files";
import { lineage, parentOf, realPath } from "../../workspace/paths";
import { decodeText, shortHash } from "../../workspace/text";
import { formatOf, parseRule, RULE_FORMATS, type RuleKind, type RuleText } from "./formats";

/** Paths are relative to the boundary. */
export interface Rule extends Omit<RuleText, "body"> {
  kind: RuleKind;
  path: string;
  /** The folder that its globs start from. */
  folder: string;
  /** The same for links to it, and for the copies that teams keep for each agent. */
  hash: string;
}

/** What one request may look at. */
const MAX_ENTRIES = 400;
const MAX_TOTAL_BYTES = 2 << 20;
const MAX_FILE_BYTES = 256 << 10;
const MAX_KEPT = 2000;

const PROSE_FILE = /\.(?:mdc?|txt|\w*rules)$/i;
const KINDS = Object.keys(RULE_FORMATS) as RuleKind[];
/** By absolute path, so that a listener reads each version once. */
const kept = new Map<string, { stamp: string; rule: Rule }>();

/** The rules that these folders hold for their own files. Past the limits, those of later folders are left out. */
export function rulesIn(boundary: string, folders: string[]): Rule[] {
  let [entriesLeft, bytesLeft] = [MAX_ENTRIES, MAX_TOTAL_BYTES];
  const rules: Rule[] = [];

  function visit(kind: RuleKind, folder: string, below: string): void {
    const path = (folder && `${folder}/`) + kind + below;
    const absolute = `${boundary}/${path}`;
    const stat = statOf(absolute);
    if (!stat || entriesLeft-- <= 0) return;
    const { names } = formatOf(kind);
    if (stat.isDirectory()) {
      const entries = names && confinedPath(boundary, absolute) !== undefined ? entriesOf(absolute) : [];
      const sorted = entries.map(({ name }) => name).sort();
      for (const name of sorted) if (entriesLeft > 0) visit(kind, folder, `${below}/${name}`);
    } else if ((below === "" || names?.test(below.slice(1))) && stat.size <= Math.min(bytesLeft, MAX_FILE_BYTES)) {
      bytesLeft -= stat.size;
      const known = kept.get(absolute);
      const rule = known?.stamp === stampOf(stat) ? known.rule : readRule(boundary, { kind, folder, path });
      if (rule) rules.push(rule);
    }
  }

  for (const folder of folders) {
    const unfit = folder === "" ? "below" : "top";
    for (const kind of KINDS) if (formatOf(kind).where !== unfit) visit(kind, folder, "");
  }
  return rules;
}

function readRule(boundary: string, place: Pick<Rule, "kind" | "folder" | "path">): Rule | undefined {
  // A committed link must not bring a line of an ignored `.env` into a digest.
  if (!PROSE_FILE.test(realPath(join(boundary, place.path)))) return undefined;
  const content = readInside(boundary, place.path, MAX_FILE_BYTES);
  if (!content) return undefined;
  const { body, ...text } = parseRule(place.kind, decodeText(content.bytes));
  const rule = { ...place, ...text, hash: shortHash(body) };
  if (kept.size >= MAX_KEPT) kept.clear();
  kept.set(`${boundary}/${place.path}`, { stamp: content.stamp, rule });
  return rule;
}

/** Whether it can ever be pointed to. */
export function coversFiles({ description, globs, isAlways }: Rule): boolean {
  return description !== "" && (globs.length > 0 || isAlways === true);
}

/** Of the rules in and above these files' folders. Links and copies count once. */
export function countRules(boundary: string, files: string[]): number {
  const folders = new Set(["", ...[...new Set(files.map(parentOf))].flatMap(lineage)]);
  const rules = [...folders].flatMap((folder) => rulesIn(boundary, [folder]));
  return new Set(rules.filter(coversFiles).map(({ hash }) => hash)).size;
}

export function importedBy(boundary: string, { path, imports }: Rule): string[] {
  return imports.slice(0, 20).map((imported) => join(boundary, path, "..", imported));
}
