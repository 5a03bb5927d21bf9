// Cuts a file into the pieces that full-text search finds, along its symbols or headings.
import type { Definition } from "../languages/facts";
import { isValue } from "../store/symbols";

/** A symbol, or a heading with the text under it. Lines count from 1 and both ends are included. */
export interface LabelledLines {
  label: string;
  startLine: number;
  endLine: number;
}

export interface Chunk {
  startLine: number;
  endLine: number;
  /** The innermost one around the chunk. */
  section: LabelledLines | undefined;
}

const MAX_CHUNK_LINES = 80;

/** `sections` are in source order, an outer one before those inside it. */
export function cutChunks(lineCount: number, sections: LabelledLines[]): Chunk[] {
  const owners = new Array<LabelledLines | undefined>(lineCount + 1).fill(undefined);
  for (const section of sections) owners.fill(section, section.startLine, section.endLine + 1);
  const chunks: Chunk[] = [];
  for (let line = 1; line <= lineCount; line++) {
    const last = chunks.at(-1);
    if (last && last.section === owners[line] && line - last.startLine < MAX_CHUNK_LINES) last.endLine = line;
    else chunks.push({ startLine: line, endLine: line, section: owners[line] });
  }
  return chunks;
}

/** Short constants, fields and macros stay with their surroundings: alone, each would only repeat grep's line. */
export function symbolSections(definitions: Definition[]): LabelledLines[] {
  return definitions
    .filter((definition) => !(isValue(definition) || definition.kind === "macro") || spansLines(definition))
    .map(({ qualified, startLine, endLine }) => ({ label: qualified, startLine, endLine }));
}

function spansLines({ startLine, endLine }: Definition): boolean {
  return endLine - startLine >= 2;
}

export function headingSections(lines: string[]): LabelledLines[] {
  const sections: LabelledLines[] = [];
  const frontMatterEnd = /^(?:---|\+\+\+)$/.test(lines[0] ?? "") ? lines.indexOf(lines[0] as string, 1) : -1;
  let fence: string | undefined;
  for (const [at, line] of lines.entries()) {
    const marker = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
    const label = fence || marker || at <= frontMatterEnd ? undefined : headingOf(line, lines[at + 1] ?? "");
    if (!label) continue;
    const previous = sections.at(-1);
    if (previous) previous.endLine = at;
    sections.push({ label: label.slice(0, 120), startLine: at + 1, endLine: lines.length });
  }
  return sections;
}

function headingOf(line: string, nextLine: string): string | undefined {
  if (/^ {0,3}#{1,6}\s/.test(line)) return line.trim().replace(/^#+\s+|\s#+$/g, "");
  return /^(?:={3,}|-{3,})\s*$/.test(nextLine) && /^\w/.test(line) ? line.trim() : undefined;
}
