// The search programs, and what their flags mean.

import type { Casing, Dialect } from "../search";

type Switch = Dialect | Casing | "recursive" | "noSearch" | "matches" | "nothing" | "inverted" | "word" | "line";
type Filter = "keep" | "drop" | "type" | "notType" | "extension" | "unknownFilter";
type Amount = "before" | "after" | "context" | "maxCount" | "maxDepth" | "maxFolders";

/** Flags are space-separated lists, by meaning. A flag that is not listed takes no value and changes nothing here. */
export interface SearchProgram {
  dialect: Dialect;
  casing: Casing;
  /** What it reads when given no path and no `recursive` flag. */
  reads: "stdin" | "piped stdin or directory" | "git tree";
  /** How far it descends into a folder that it is given, without a `recursive` flag. */
  depth?: number;
  readsHidden?: boolean;
  /** It takes `--python` for a file type, and `-C` without a number for two lines. */
  isLikeAck?: boolean;
  switches: Partial<Record<Switch | "hidden" | "flat" | "unknownFilter", string>>;
  /** `maxFolders` counts the folders entered, which is one less than `maxDepth`. */
  values: Partial<Record<"pattern" | "patternFile" | "directories" | "rewrite" | Filter | Amount | "other", string>>;
}

const PATTERN_FLAGS = { pattern: "-e --regexp", patternFile: "-f --file" };
const AMOUNTS = {
  before: "-B --before-context --before",
  after: "-A --after-context --after",
  context: "-C --context -NUM",
  maxCount: "-m --max-count",
};
const COMMON_SWITCHES = {
  insensitive: "-i --ignore-case",
  matches: "-o --only-matching",
  nothing: "-l -L -c -q --files-with-matches --files-without-match --files-without-matches --count --quiet",
  inverted: "-v --invert-match",
  word: "-w --word-regexp",
};
const POSIX_SWITCHES = {
  ...COMMON_SWITCHES,
  basic: "-G --basic-regexp",
  extended: "-E --extended-regexp",
  perl: "-P --perl-regexp",
  fixed: "-F --fixed-strings",
  insensitive: "-i -y --ignore-case",
  sensitive: "--no-ignore-case",
  noSearch: "-V --version --help",
  nothing: `${COMMON_SWITCHES.nothing} --silent --name-only`,
  line: "-x --line-regexp",
};

const grep: SearchProgram = {
  dialect: "basic",
  casing: "sensitive",
  reads: "stdin",
  depth: 0,
  readsHidden: true,
  switches: { ...POSIX_SWITCHES, recursive: "-r -R --recursive --dereference-recursive" },
  values: {
    ...PATTERN_FLAGS,
    ...AMOUNTS,
    directories: "-d --directories",
    keep: "--include",
    drop: "--exclude --exclude-dir",
    unknownFilter: "--exclude-from --include-dir",
    other: "-D --devices --binary-files --label --group-separator",
  },
};

const ugrep: SearchProgram = {
  dialect: "perl",
  casing: "sensitive",
  reads: "piped stdin or directory",
  depth: 1,
  switches: {
    ...grep.switches,
    smart: "-j --smart-case",
    hidden: "-. --hidden",
    unknownFilter: "-% --bool --and --andnot --not --ignore-files -1 -2 -3 -4 -5 -6 -7 -8 -9",
  },
  values: {
    ...grep.values,
    context: "-C --context",
    keep: "-g --glob --iglob --include",
    type: "-t --file-type",
    extension: "-O --file-extension",
    rewrite: "--format --replace",
    maxDepth: "--depth",
    unknownFilter: `${grep.values.unknownFilter} -K -M -N --range --file-magic --neg-regexp --include-from`,
    other: `${grep.values.other} -J --jobs`,
  },
};

const rg: SearchProgram = {
  dialect: "perl",
  casing: "sensitive",
  reads: "piped stdin or directory",
  switches: {
    ...COMMON_SWITCHES,
    fixed: "-F --fixed-strings",
    perl: "--no-fixed-strings",
    sensitive: "-s --case-sensitive",
    smart: "-S --smart-case",
    noSearch: "--files --type-list --generate --pcre2-version -h --help -V --version",
    nothing: "-l -c -q --files-with-matches --files-without-match --count --count-matches --quiet",
    line: "-x --line-regexp",
    hidden: "-. --hidden",
    unknownFilter: "--glob-case-insensitive --stop-on-nonmatch",
  },
  values: {
    ...PATTERN_FLAGS,
    ...AMOUNTS,
    keep: "-g --glob --iglob",
    type: "-t --type",
    notType: "-T --type-not",
    rewrite: "-r --replace",
    maxDepth: "-d --max-depth --maxdepth",
    unknownFilter: "-M --max-columns --ignore-file --max-filesize --pre --type-add --type-clear",
    other:
      "-E -j --color --colors --context-separator --dfa-size-limit --encoding --engine " +
      "--field-context-separator --field-match-separator --hostname-bin --hyperlink-format " +
      "--path-separator --pre-glob --regex-size-limit --sort --sortr --threads",
  },
};

const ag: SearchProgram = {
  dialect: "perl",
  casing: "smart",
  reads: "piped stdin or directory",
  isLikeAck: true,
  switches: {
    ...COMMON_SWITCHES,
    fixed: "-F -Q --fixed-strings --literal",
    sensitive: "-s --case-sensitive",
    smart: "-S --smart-case",
    noSearch: "-g --filename-pattern --list-file-types -h --help -V --version",
    hidden: "-u --hidden --unrestricted",
    flat: "-n --norecurse",
  },
  values: {
    ...AMOUNTS,
    drop: "--ignore --ignore-dir",
    maxFolders: "--depth",
    unknownFilter: "-G -p --file-search-regex --path-to-ignore",
    other: "-W --color-line-number --color-match --color-path --pager --width --workers",
  },
};

const ack: SearchProgram = {
  dialect: "perl",
  casing: "sensitive",
  reads: "piped stdin or directory",
  readsHidden: true,
  isLikeAck: true,
  switches: {
    ...COMMON_SWITCHES,
    fixed: "-Q --literal",
    sensitive: "-I --no-ignore-case",
    smart: "-S --smart-case",
    noSearch: "-f -g --help --help-types --man --version --dump",
    flat: "-n --no-recurse",
    unknownFilter: "-1 -k -x",
  },
  values: {
    ...AMOUNTS,
    context: "-C --context",
    pattern: "--match",
    type: "-t --type",
    notType: "-T",
    drop: "--ignore-dir --ignore-directory",
    rewrite: "--output",
    unknownFilter: "--ignore-file --files-from --type-set --type-add --range-start --range-end --and --not",
    other: "--pager --ackrc",
  },
};

const gitGrep: SearchProgram = {
  dialect: "basic",
  casing: "sensitive",
  reads: "git tree",
  readsHidden: true,
  switches: { ...POSIX_SWITCHES, flat: "--no-recursive", unknownFilter: "--and --not --all-match --cached" },
  values: { ...PATTERN_FLAGS, ...AMOUNTS, maxFolders: "--max-depth", other: "--threads" },
};

export const TOOLS: ReadonlyMap<string, SearchProgram> = new Map([
  ["grep", grep],
  ["egrep", { ...grep, dialect: "extended" }],
  ["fgrep", { ...grep, dialect: "fixed" }],
  ["rgrep", { ...grep, reads: "piped stdin or directory", depth: undefined }],
  ["rtk grep", { ...grep, reads: "piped stdin or directory", depth: undefined, readsHidden: false }],
  ["ugrep", ugrep],
  ["ug", ugrep],
  ["rg", rg],
  ["ripgrep", rg],
  ["ag", ag],
  ["ack", ack],
  ["ack-grep", ack],
  ["git grep", gitGrep],
]);
