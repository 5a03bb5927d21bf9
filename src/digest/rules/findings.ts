// Points to the rule files that cover what is read or edited, and that the host does not load by itself.
import { join, relative } from "node:path";
import type { FileUses } from "../../search/search";
import { statInside } from "../../workspace/boundary";
import { boundedGlob } from "../../workspace/globs";
import { isWithin, lineage, parentOf, pathInside, realPath } from "../../workspace/paths";
import { oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import type { HasSeen, Item, Occasion } from "../event";
import { withFiles } from "../files";
import type { Finder } from "../findings";
import { coversFiles, importedBy, type Rule, rulesIn } from "./find";
import { formatOf } from "./formats";

interface MetFiles extends Pick<FileUses, "reads" | "writes"> {
  /** The stored paths that an edit tool writes. */
  edited: string[];
}

/** The rest come with the next read or edit. */
const MAX_LINES = 3;
const MAX_FILES = 16;
const MAX_FOLDERS = 64;
/** How many paths one request may hold against a glob, where each alternative in braces counts as one. */
const MAX_MATCHES = 50_000;

export function ruleFinder(occasion: Occasion, met: MetFiles, hasSeen: HasSeen): Finder {
  return (index) => {
    const { boundary, root } = index.workspace;
    const above = pathInside(boundary, root);
    const fromTop = (path: string): string => (above ? `${above}/${path}` : path);
    const written = withFiles(index, met.writes, "any").map(([path]) => path);
    const read = withFiles(index, met.reads, "existing").map(([path]) => fromTop(path));
    const items = ruleItems(index.workspace, occasion, [...met.edited, ...written].map(fromTop), read, hasSeen);
    return { contacts: [], items, ifSilent: "no rule file covers it, apart from any that the host loads" };
  };
}

/** Paths are relative to the boundary. */
function ruleItems(
  { boundary, root }: Workspace,
  occasion: Occasion,
  edited: string[],
  read: string[],
  hasSeen: HasSeen,
): Item[] {
  const files = [...new Set([...edited, ...read])].slice(0, MAX_FILES);
  const folders = [...new Set(files.flatMap((file) => lineage(parentOf(file))))].slice(0, MAX_FOLDERS);
  const rules = files.length > 0 ? rulesIn(boundary, [...folders, ""]) : [];
  if (rules.length === 0) return [];

  const matches = matcher(files);
  // One that is always in force says nothing about this code in particular, so it waits for an edit.
  const covering = rules.filter(
    (rule) => matches(rule) || (rule.isAlways && edited.some((file) => isWithin(file, rule.folder))),
  );
  const loaded = rules.filter(
    (rule) => isLoaded(boundary, rule, occasion) && (rule.isAlways || covering.includes(rule)),
  );
  const imported = loaded.flatMap((rule) => importedBy(boundary, rule));
  const isAtHand = (rule: Rule): boolean =>
    loaded.includes(rule) || files.includes(rule.path) || imported.includes(join(boundary, rule.path));
  const known = new Set(rules.filter(isAtHand).map(({ hash }) => hash));

  const items: Item[] = [];
  let linesLeft = MAX_LINES;
  for (const { hash, path, description } of covering.filter(coversFiles).sort((a, b) => breadth(a) - breadth(b))) {
    const key = `rule:${hash}`;
    if (known.has(hash)) continue;
    if (!hasSeen(key) && linesLeft-- <= 0) break;
    known.add(hash);
    const shown = relative(root, join(boundary, path)).replaceAll("\\", "/");
    items.push({ key, lane: "rules", text: `- ${oneLine(shown)}: ${description}` });
  }
  return items;
}

/** Lower for a rule that is deeper in the tree, or whose globs name more folders. */
function breadth({ folder, globs, isAlways }: Rule): number {
  const named = globs.map((glob) => glob.split("/").filter((part) => /\w/.test(part)).length);
  return -lineage(folder).length - (isAlways ? -1 : Math.min(...named));
}

function matcher(files: string[]): (rule: Rule) => boolean {
  let matchesLeft = MAX_MATCHES;
  // As in `.gitignore`: without a folder a glob matches at any depth, and a folder that it matches is covered whole.
  const matches = (glob: string, paths: string[]): boolean => {
    matchesLeft -= paths.length * glob.split(",").length ** (glob.split("{").length - 1);
    if (matchesLeft < 0) return false;
    const plain = glob.replace(/\/$/, "");
    const anchored = plain.includes("/") ? plain.replace(/^\.?\//, "") : `**/${plain}`;
    // Brackets may be a class, as in `*.[jt]s`, or part of a route's name.
    const readings = new Set([anchored, anchored.replace(/(?<!\\)[[\]]/g, "\\$&")]);
    return [...readings].map(boundedGlob).some((compiled) => paths.some((path) => compiled.match(path)));
  };
  return ({ folder, globs }) =>
    files.some((file) => {
      if (!isWithin(file, folder) || matchesLeft < 0) return false;
      const paths = lineage(folder === "" ? file : file.slice(folder.length + 1));
      const deciding = globs.findLast((glob) => matches(glob.replace(/^!/, ""), paths));
      return deciding !== undefined && !deciding.startsWith("!");
    });
}

function isLoaded(boundary: string, rule: Rule, { cwd, loadedRules = [] }: Occasion): boolean {
  const isLoadedAtStart = (): boolean =>
    (rule.isAlways === true || formatOf(rule.kind).where === "below") &&
    pathInside(join(boundary, rule.folder), realPath(cwd)) !== undefined;
  const exists = (rival: string): boolean =>
    statInside(boundary, rival.startsWith("/") ? rival.slice(1) : join(rule.folder, rival)) !== undefined;
  return loadedRules.some(
    ({ kind, when, unless = [] }) =>
      kind === rule.kind && (when === "now" || isLoadedAtStart()) && !unless.some(exists),
  );
}
