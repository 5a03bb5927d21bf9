// Scripts in Python or JavaScript that stand in the command. Their strings tell which files they show or change.

import type { LineRange } from "../../read-model/contact";
import { LAST_LINE } from "../lines";
import { optionValue, readOptions } from "../options";
import { opensFile } from "../prefilter";
import type { ProgramReader } from "./programs";
import { joined, keepLines, type Stream, textOf, UNKNOWN } from "./stream";
import { inputOf, MAX_READS, outputChange, recordWrite, type Surroundings, spend } from "./surroundings";

/** A comment, or else a string. One that is not closed runs to its end, so that no text is scanned twice. */
const PYTHON_TEXT = /#.*|(\b[rR])?("""|'''|"|')((?:\\.?|[^\\])*?)(?:\2|$)/g;
const JAVASCRIPT_TEXT = /\/\/.*|(String\.raw)?(["'`])((?:\\.?|[^\\])*?)(?:\2|$)/g;

export const runPython = interpreter("-c", "-m", PYTHON_TEXT);
export const runJavaScript = interpreter("-e -p --eval --print", "", JAVASCRIPT_TEXT);

const MAX_STRINGS = 256;
const PATH = /^[\w@./[\]*-]{1,300}\.[a-z]\w{0,9}$/;
/** In these, `"7"` is the eighth string. Each gives the file that a call writes. */
const WRITE_CALLS = [
  /\bopen\(([^,\n]{1,80}), *(?:mode=)?"(?<mode>\d+)"/g,
  /("\d+"\)|\w)\.open\((?:mode=)?"(?<mode>\d+)"/g,
  /("\d+"\)|\w|\))\.write_(?:text|bytes)\(/g,
  /(?:\bwriteFile|\bwriteFileSync|\bBun\.write)\(([^,\n]{1,80})/g,
];
const READ_CALL = /\.read(?:_text|_bytes|lines)?\(|\breadFile|\bBun\.file\(|\bload\(|\bopen\([^,()]{1,80}\)/;
const PRINT_CALL = /\bprint\(|console\.log\(|stdout\.write/;
/** What it prints is then something about the file, and not the file's lines. */
const PARSE_CALL = /\b(?:parse|loads?|safe_load|compile|exec|count|findall|sha\d+|md5)\(/;

interface Script {
  /** Without comments, and with each string's number in place of its text. */
  code: string;
  strings: string[];
}

function interpreter(scriptFlags: string, moduleFlags: string, syntax: RegExp): ProgramReader {
  return (args, around) => {
    const line = readOptions(args, `${scriptFlags} ${moduleFlags} -W -X -r`, "leading");
    const readsStdin = (line.operands[0]?.text ?? "-") === "-" && !optionValue(line, moduleFlags);
    const source = optionValue(line, scriptFlags)?.text ?? (readsStdin ? textOf(around.stdin) : undefined);
    if (!source || !opensFile(source) || !spend(around, source.length)) return UNKNOWN;
    const script = split(source, syntax);
    if (script.strings.length > MAX_STRINGS) return UNKNOWN;
    const targets = writtenIn(script);
    if (targets.length === 0) return shownBy(script, around);
    recordWrites(script, targets, around);
    return UNKNOWN;
  };
}

function split(source: string, syntax: RegExp): Script {
  const strings: string[] = [];
  const code = source.replace(syntax, (_, raw?: string, quote?: string, text = "") =>
    quote ? `"${strings.push(raw ? text : unescaped(text)) - 1}"` : "",
  );
  return { code, strings };
}

function unescaped(text: string): string {
  return text.replace(/\\([nt\\'"`$])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped === "t" ? "\t" : escaped));
}

/** For each call that writes, its path. Undefined where that is not spelled out in the call. */
function writtenIn({ code, strings }: Script): (string | undefined)[] {
  return WRITE_CALLS.flatMap((call) => [...code.matchAll(call)])
    .filter(({ groups }) => !groups || /^(?:[wax]|r\+)[bt+]?$/.test(strings[Number(groups.mode)] ?? ""))
    .map(([, target = ""]) => strings[Number(/^"(\d+)"\)?$/.exec(target)?.[1])]);
}

function recordWrites({ code, strings }: Script, targets: (string | undefined)[], around: Surroundings): void {
  const isOnlyRead = (at: number): boolean => code.includes(`open("${at}")`) || code.includes(`Sync("${at}"`);
  const mayBeWritten = strings.filter((text, at) => PATH.test(text) && !isOnlyRead(at));
  const paths = new Set(targets.flatMap((target) => target ?? mayBeWritten));
  const quotes = strings.filter((text) => !paths.has(text) && !/^utf-?8$/i.test(text));
  const text = quotes.join("\n");
  const change = READ_CALL.test(code) ? { text, quotes } : outputChange(text, strings.includes("a"));
  for (const path of paths) recordWrite({ text: path, expanded: true }, change, around);
}

function shownBy({ code, strings }: Script, around: Surroundings): Stream {
  if (!PRINT_CALL.test(code) || PARSE_CALL.test(code)) return UNKNOWN;
  const paths = strings.filter((text) => PATH.test(text)).slice(0, MAX_READS);
  const ranges = rangesIn(code);
  const inputs = paths.map((text) => inputOf([{ text, expanded: true }], around));
  return joined(inputs.map((input) => keepLines(input, ranges.length > 0 ? { ranges } : undefined)));
}

/** `lines[8:12]`, `.slice(8, 12)`, `range(8, 12)` and `9 <= number <= 12`, in a script that goes by lines. */
function rangesIn(code: string): LineRange[] {
  if (!/lines\(|split\(|enumerate\(/.test(code)) return [];
  const forms = /(?:lines\(\)|lines|"\))\[(\d+):(\d*)\]|(?:"\)\.slice|range)\((\d+),(\d+)\)|(\d{1,9})<=?\w+<=?(\d+)/g;
  return [...code.replaceAll(" ", "").matchAll(forms)].map((match): LineRange => {
    const [first, last] = match.slice(1).filter(Boolean).map(Number);
    return [Math.max(1, (first ?? 0) + (match[5] ? 0 : 1)), last ?? LAST_LINE];
  });
}
