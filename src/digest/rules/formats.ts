// The kinds of rule file that agents have, and how each says which files it is about.
import { type FrontMatter, scalar, splitFrontMatter } from "../../workspace/front-matter";
import { clip, oneLine } from "../../workspace/text";

/** A rule that is `always` in force is about every file, whatever its globs. */
type Coverage = { globs: string[]; isAlways?: boolean };

interface Format {
  /** In a folder of rules, the names that count. */
  names?: RegExp;
  /** Where in a checkout it counts. At the top, `AGENTS.md` is about no code in particular. */
  where: "top" | "below" | "anywhere";
  coverage(keys: FrontMatter): Coverage;
}

const wholeFolder = (): Coverage => ({ globs: ["**"] });
const byPaths = (keys: FrontMatter): Coverage => ({ globs: globsIn(keys.get("paths")), isAlways: !keys.has("paths") });

/** By the path of the file or folder, from the folder whose files it covers. */
export const RULE_FORMATS = {
  ".claude/rules": { names: /\.md$/, where: "anywhere", coverage: byPaths },
  ".cursor/rules": {
    names: /\.mdc?$/,
    where: "anywhere",
    coverage: (keys) => ({ globs: globsIn(keys.get("globs")), isAlways: scalar(keys.get("alwaysApply")) === "true" }),
  },
  ".github/instructions": {
    names: /\.instructions\.md$/,
    where: "top",
    coverage: (keys) => ({ globs: globsIn(keys.get("applyTo")) }),
  },
  ".windsurf/rules": {
    names: /\.md$/,
    where: "anywhere",
    coverage(keys) {
      const trigger = scalar(keys.get("trigger")) || "glob";
      return { globs: trigger === "glob" ? globsIn(keys.get("globs")) : [], isAlways: trigger === "always_on" };
    },
  },
  ".clinerules": { names: /^(?!(?:workflows|hooks|skills)\/).*\.(?:md|txt)$/, where: "top", coverage: byPaths },
  "AGENTS.md": { where: "below", coverage: wholeFolder },
  "CLAUDE.md": { where: "below", coverage: wholeFolder },
} satisfies Record<string, Format>;

export type RuleKind = keyof typeof RULE_FORMATS;

export interface RuleText extends Coverage {
  /** Empty if the file says nothing of its own. */
  description: string;
  body: string;
  /** What its lines of the form `@PATH` bring in, relative to the file. */
  imports: string[];
}

const MAX_DESCRIPTION_CHARS = 140;
const MAX_GLOBS_CHARS = 4096;
const IMPORT = /^@(\S+)[ \t]*$/gm;

export function formatOf(kind: RuleKind): Format {
  return RULE_FORMATS[kind];
}

export function parseRule(kind: RuleKind, text: string): RuleText {
  const { keys, body } = splitFrontMatter(text);
  const description = body && (scalar(keys.get("description")) || openingOf(body.replace(IMPORT, "")));
  return {
    ...formatOf(kind).coverage(keys),
    description: clip(oneLine(description.slice(0, 1000)), MAX_DESCRIPTION_CHARS).toWellFormed(),
    body,
    imports: Array.from(body.matchAll(IMPORT), ([, path = ""]) => path),
  };
}

/** A list in either style, or one string. Commas part globs, except inside braces. */
function globsIn(value = ""): string[] {
  const items = value
    .slice(0, MAX_GLOBS_CHARS)
    .replace(/^[>|][+-]?\n|(?:^|[ \t])#.*|^[ \t]*- /gm, "")
    .trim()
    .replace(/^\[(.*)\]$/s, "$1")
    .replace(/["']/g, "");
  return (items.match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? []).flatMap((glob) => glob.trim().replace(/\s*,\s*/g, ",") || []);
}

/** The title and the first line of prose, since a title alone often just names the file. */
function openingOf(body: string): string {
  const lines = body
    .slice(0, 2000)
    .replace(/<!--.*?(?:-->|$)|```.*?(?:```|$)/gs, "")
    .replace(/^(.+)\n={3,}[ \t]*$/m, "# $1")
    .split(/\n\s*\n|\n(?=\s*(?:[#*+|-]|\d+\.))|(?<=^#.*)\n/m)
    .filter((line) => /\p{L}/u.test(line))
    .map((line) => line.trim());
  const title = lines[0]?.startsWith("#") && !/^#+ *(?:AGENTS|CLAUDE)(?:\.md)?$/i.test(lines[0]) ? lines[0] : undefined;
  const prose = lines.find((line) => !/^[#|]|^\[?!\[|^This file provides guidance to/.test(line));
  const parts = [title, prose].flatMap((line) => line?.replace(/^(?:#+|[*+>-]|\d+\.)\s+/, "") ?? []);
  return parts.join(/[.:!?]$/.test(title ?? "") ? " " : ". ");
}
