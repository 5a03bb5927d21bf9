// Everything that is learnt from one file alone, in the form in which it is stored. It runs in Workers.
import { endOfProductCode, languageNamed } from "../languages";
import { codeIn } from "../languages/code";
import { hasUsesRecorded, referencesByName } from "../languages/core/names";
import { extractFacts } from "../languages/extract";
import type { Definition, FileFacts } from "../languages/facts";
import { type Fingerprint, fingerprintOf } from "../languages/fingerprint";
import { frameHashOf } from "../languages/frame";
import { cloneKeysOf, shapeOf } from "../languages/shape";
import { keysOf, tiesIn } from "../languages/ties";
import { tokenize } from "../languages/tokens";
import { isFunction, linesHash } from "../store/symbols";
import { placeTerm, storedTerms } from "../store/words";
import { readInside } from "../workspace/boundary";
import type { Role } from "../workspace/config";
import { describeError } from "../workspace/errors";
import { isGarbled, lineage } from "../workspace/paths";
import { contentHash, decodeText } from "../workspace/text";
import { type Chunk, cutChunks, headingSections, symbolSections } from "./chunks";
import { type Classified, guessRole, MANIFEST, MARKDOWN, TEXT } from "./classify";
import {
  isMinified,
  MAX_LINES,
  MAX_MEAN_LINE_CHARS,
  MAX_SOURCE_BYTES,
  MAX_TEXT_BYTES,
  parseDeadlineMs,
} from "./limits";
import { pack } from "./packing";
import { NOT_PARSED, nothing, skipped } from "./skipped";

export interface Job extends Classified {
  size: number;
  stamp: string;
}

export interface AnalysedSymbol
  extends Pick<Definition, "name" | "kind" | "line" | "startLine" | "endLine" | "signature">,
    Fingerprint {
  owner: string;
  linesHash: number;
  hasUsesRecorded: boolean;
  frameHash: number | null;
  /** Only for functions of the product's own code that are not trivial. */
  cloneKeys: Int32Array | undefined;
}

export interface Content {
  role: Role;
  lines: number;
  /** Why the file was skipped, or gave no symbols. */
  problem?: string;
  symbols: AnalysedSymbol[];
  chunks: (Chunk & { terms: string })[];
  /** The base names and symbols that its comments tie it to. */
  tieKeys?: string[];
  /** Packed. Only parsed source has an outline, and prose has neither. */
  links?: { outline?: Uint8Array; references: Uint8Array };
}

export interface Analysis {
  path: string;
  language: string;
  stamp: string;
  hash: number;
  content: Content;
}

export async function analyse(root: string, job: Job): Promise<Analysis> {
  const maxBytes = job.language === TEXT ? MAX_TEXT_BYTES : MAX_SOURCE_BYTES;
  if (job.size > maxBytes) return skipped(job, `larger than ${maxBytes >> 20} MB`);
  const file = readInside(root, job.path, maxBytes);
  if (!file) return skipped(job, isGarbled(job.path) ? "its path is not UTF-8, so rename it" : "cannot be read");
  const text = decodeText(file.bytes);
  const found = { path: job.path, stamp: file.stamp, hash: contentHash(file.bytes) };
  const refusal = refuse(job, text);
  if (refusal) return { ...found, language: job.language, content: refusal };
  const code = job.language === MARKDOWN.name ? undefined : codeIn(job.path, text, languageNamed(job.language));
  const language = code ? (code.language?.name ?? TEXT) : job.language;
  return { ...found, language, content: await analyseText({ ...job, language }, code?.source ?? text, text) };
}

function refuse(job: Job, text: string): Content | undefined {
  if (job.language === MANIFEST) return nothing(job);
  // A file of no known language that turns out to be binary is no news.
  if (isBinary(text)) return nothing(job, job.language === TEXT ? undefined : "binary, not text");
  if (job.language === TEXT && /-----BEGIN [A-Z ]*PRIVATE KEY/.test(text)) return nothing(job, "holds a private key");
  return undefined;
}

function linesOf(text: string): string[] {
  const lines = text.split("\n", MAX_LINES + 2);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** `text` is the file's code, which differs from what is `onDisk` only in a notebook. */
async function analyseText(job: Job, text: string, onDisk: string): Promise<Content> {
  const lines = linesOf(text);
  const diskLines = text === onDisk ? lines : linesOf(onDisk);
  if (diskLines.length > MAX_LINES) return nothing(job, `more than ${MAX_LINES} lines`);
  // Markdown has a paragraph on each line, and a notebook may be saved on one.
  if (job.language !== MARKDOWN.name && text === onDisk && isMinified(text.length, lines.length)) {
    return nothing(job, `minified: its lines average over ${MAX_MEAN_LINE_CHARS} characters`);
  }

  const { facts, problem } = await parse(job, text);
  const definitions = facts?.definitions ?? [];
  const file = { language: job.language, source: text, comments: facts?.comments ?? [] };
  const sections = job.language === MARKDOWN.name ? headingSections(lines) : symbolSections(definitions);
  const places = lineage(job.path).map(placeTerm).join(" ");
  const role = job.role ?? guessRole(job, text);
  const productEnd = role === "source" ? endOfProductCode(job.language, text) : 0;
  const symbols = definitions.map((definition, position) => {
    const { name, start, bodyStart } = definition;
    const tokens = tokenize(file, definition);
    const mayBeCopied = isFunction(definition) && bodyStart !== undefined && start < productEnd;
    const shape = mayBeCopied ? shapeOf(text, tokens, bodyStart, name) : undefined;
    const frameHash = frameHashOf(file, definitions, position, tokens);
    return analyseSymbol(
      definition,
      diskLines,
      { ...fingerprintOf(file, definition, tokens), frameHash },
      shape && cloneKeysOf(shape),
    );
  });
  return {
    role,
    lines: diskLines.length,
    problem,
    symbols,
    chunks: cutChunks(lines.length, sections).flatMap((chunk) => {
      const terms = storedTerms(lines.slice(chunk.startLine - 1, chunk.endLine).join("\n"));
      return terms === "" ? [] : { ...chunk, terms: terms + places };
    }),
    tieKeys: keysOf(tiesIn(job.path, onDisk)),
    links: facts ? { outline: pack(facts.outline), references: pack(facts.references) } : linksByName(job, text),
  };
}

const PROSE_PATH =
  /\.(?:md|markdown|rst|txt|adoc|texi|tex|patch|diff|[1-9])$|(?:^|\/)(?:readme|change(?:s|log)|news|history|licen[cs]e|copying|notice|authors|todo)[^./]*$/i;

/** The templates of mails and feeds have the extensions of prose. */
const TEMPLATE_PATH = /(?:^|\/)(?:_?templates|jinja2|views)\//;
/** What counts of prose elsewhere, with the line breaks that keep its lines' numbers. */
const TEMPLATE_TAGS = /\{[{%].{1,200}?[}%]\}|<%.{1,200}?%>|\n/g;

/** Templates, configs and code that we cannot parse may name any definition. */
function linksByName({ path }: Job, text: string): Content["links"] {
  const isProse = PROSE_PATH.test(path) && !TEMPLATE_PATH.test(path);
  const code = isProse ? (text.match(TEMPLATE_TAGS) ?? []).join("") : text;
  return code.trim() === "" ? undefined : { references: pack(referencesByName(code)) };
}

/** A stray control character, even a NUL in a string literal, does not make source code binary. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 4096);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted
  return (start.match(/[\x00-\x08\x0e-\x1a]/g)?.length ?? 0) > 2 + start.length / 100;
}

async function parse({ language: name, path }: Job, text: string): Promise<{ facts?: FileFacts; problem?: string }> {
  const language = languageNamed(name);
  try {
    return { facts: language && (await extractFacts(language, path, text, parseDeadlineMs(text.length))) };
  } catch (error) {
    return { problem: NOT_PARSED + describeError(error) };
  }
}

function analyseSymbol(
  definition: Definition,
  lines: string[],
  fingerprint: Fingerprint & Pick<AnalysedSymbol, "frameHash">,
  cloneKeys?: Int32Array,
): AnalysedSymbol {
  const { name, qualified, kind, line, startLine, endLine, signature } = definition;
  const owner = qualified.slice(0, Math.max(0, qualified.length - name.length - 1));
  return {
    name,
    owner,
    kind,
    line,
    startLine,
    endLine,
    signature,
    linesHash: linesHash(lines, startLine, endLine),
    hasUsesRecorded: hasUsesRecorded(definition),
    cloneKeys,
    ...fingerprint,
  };
}
