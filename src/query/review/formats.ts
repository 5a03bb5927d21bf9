// A review as text, as Markdown for a pull request's comment, and as annotations for GitHub Actions.
import { driftHeading, driftLines, renderDrifts } from "../../memory/drift";
import { pathInside } from "../../workspace/paths";
import type { Site } from "../../workspace/site";
import { clip, oneLine, plural } from "../../workspace/text";
import { visibleText } from "../../workspace/visible";
import type { Review } from "./index";
import type { Remark, ReviewSection } from "./section";

interface Format {
  /** Its output is meant for other people. */
  isPublic: boolean;
  render(review: Review, site: Site): string;
}

export const FORMATS = {
  text: { isPublic: false, render: (review) => reviewText(review) },
  markdown: { isPublic: true, render: reviewMarkdown },
  github: { isPublic: true, render: reviewAnnotations },
} satisfies Record<string, Format>;

const MAX_DIFF_LINES = 40;
/** GitHub refuses a comment of more than 65,536. */
const MAX_COMMENT_CHARS = 60_000;

function filled({ sections }: Review): ReviewSection[] {
  return sections.filter(({ remarks }) => remarks.length > 0);
}

function summaryOf(review: Review): string {
  const found = filled(review).length === 0 ? ": nothing to report" : "";
  return oneLine(`${plural(review.changedFiles, "file")} changed since ${review.since}${found}.`);
}

/** `limit` is for each section. */
export function reviewText(review: Review, { limit = Infinity, bodyChars = Infinity } = {}): string {
  const sections = filled(review).flatMap(({ title, remarks }) => [
    `${title} (${remarks.length > limit ? `the first ${limit} of ` : ""}${remarks.length}):`,
    ...remarks
      .slice(0, limit)
      .flatMap((remark) => [
        `- ${oneLine(remark.heading)}`,
        ...linesBelow(remark, bodyChars).map((line) => `  ${line}`),
      ]),
  ]);
  return [...sections, ...review.notes.map(oneLine), summaryOf(review)].join("\n");
}

function linesBelow({ body = "", details = [], drifts = [] }: Remark, bodyChars: number): string[] {
  const prose = [clip(oneLine(body), bodyChars), ...details.map(oneLine)].filter(Boolean);
  return [...prose, ...renderDrifts(drifts, MAX_DIFF_LINES)];
}

function reviewMarkdown(review: Review): string {
  const blocks = ["## rag-rat review", ...[summaryOf(review), ...review.notes].map(markdownText)];
  let room = MAX_COMMENT_CHARS;
  for (const { title, remarks } of filled(review)) {
    const shown = remarks.map(remarkMarkdown).filter(({ length }) => {
      room -= length;
      return room >= 0;
    });
    const rest = remarks.length - shown.length;
    blocks.push(
      `### ${title} (${remarks.length})`,
      ...shown,
      ...(rest > 0 ? [`${rest} more: run \`rag-rat review\`.`] : []),
    );
  }
  return blocks.join("\n\n");
}

function remarkMarkdown({ heading, body, details = [], drifts = [] }: Remark): string {
  const lines = (texts: string[]): string[] => texts.map(markdownText).filter(Boolean);
  return [
    `#### ${markdownText(heading)}`,
    ...(body ? [`> ${lines(body.split("\n")).join("\\\n> ")}`] : []),
    ...(details.length > 0 ? [`- ${lines(details).join("\n- ")}`] : []),
    ...drifts.flatMap((drift) => {
      // The length of the fence is chosen for the text as it will be printed.
      const diff = visibleText(driftLines(drift, MAX_DIFF_LINES).join("\n"));
      const fence = "`".repeat(
        (diff.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), 3),
      );
      return [markdownText(driftHeading(drift)), ...(diff ? [`${fence}diff\n${diff}\n${fence}`] : [])];
    }),
  ].join("\n\n");
}

/** GitHub makes mentions, references, links and emoji of these even when they are escaped, but not in code. */
const AUTOLINKED =
  /(?:(?:\b\w+:\/\/|www\.)[\w./?=%#@:~+-]*\w|(?:\b\w[\w.+-]{0,64})?@[\w./-]*\w|#\d+|\bGH-\d+|(?<![\w:]):[\w+-]+:(?!:))+/i;
/** An underscore inside a word is no emphasis. At a line's start, a sign or a number would begin a block. */
const MARKUP = /[&<>\\`*[\]!#|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=]|(?<=^\d+)[.)]/i;
const SPECIAL = new RegExp(`(${AUTOLINKED.source})|${MARKUP.source}`, "gi");
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

function markdownText(text: string): string {
  return oneLine(text).replace(SPECIAL, (found, word) => (word ? `\`${word}\`` : (ENTITIES[found] ?? `\\${found}`)));
}

function reviewAnnotations(review: Review, { boundary }: Site): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  const command = (level: string, properties: Record<string, string | number | undefined>, message: string): string => {
    const given = Object.entries(properties).filter(([, value]) => value !== undefined);
    const listed = given.map(([name, value]) => `${name}=${escaped(`${value}`, /[%\r\n:,]/g)}`);
    return `::${level} ${listed.join(",")}::${escaped(message, /[%\r\n]/g)}`;
  };
  const annotations = filled(review).flatMap(({ title, level, remarks }) =>
    remarks.map((remark) => {
      const properties = { file: pathInside(boundary, remark.file), line: remark.line, title };
      return command(level, properties, [oneLine(remark.heading), ...linesBelow(remark, Infinity)].join("\n"));
    }),
  );
  const notes = review.notes.map((note) => command("warning", { title: "rag-rat review" }, oneLine(note)));
  return [...annotations, ...notes, summaryOf(review)].join("\n");
}
