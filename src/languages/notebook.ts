// A Jupyter notebook as source text, with each line of a cell on the line of the JSON that holds it. Outputs are left out.
import { visit } from "jsonc-parser";
import { INLINE_BREAK } from "./entries/python";

interface Cell {
  type?: string;
  /** The strings of its source. Lines count from 0. */
  pieces: { line: number; text: string }[];
}

/** The magics that run the code which follows them. */
const RUNS_CODE = /^(\s*)%%?(?:time|timeit|prun|capture|debug)\b(?:\s+-\w+(?:\s+\d+)?)*\s*/;
const MAGIC = /^(\s*(?:\w+\s*=\s*)?)((?:%[a-z%]|![^=]).*)/;

export function readNotebook(json: string): { kernel: string | undefined; source: string } {
  const cells: Cell[] = [];
  let kernel: string | undefined;
  visit(json, {
    onLiteralValue: (value, _offset, _length, line, _column, pathOf) => {
      if (typeof value !== "string") return;
      const [top, place, key] = pathOf();
      if (top === "metadata" && /^(?:language_info name|kernelspec language)$/.test(`${place} ${key}`)) kernel = value;
      if (top !== "cells" || typeof place !== "number") return;
      const cell = cells[place] ?? { pieces: [] };
      cells[place] = cell;
      if (key === "cell_type") cell.type = value;
      else if (key === "source") cell.pieces.push({ line, text: value });
    },
  });

  let [source, current] = ["", 0];
  for (const cell of cells.filter(Boolean)) {
    const asSource = lineReader(cell);
    for (const { line, text } of cell.pieces) {
      source += line > current ? "\n".repeat(line - current) : INLINE_BREAK;
      source += text
        .replace(/\r?\n$/, "")
        .split(/\r?\n/)
        .map(asSource)
        .join(INLINE_BREAK);
      current = line;
    }
  }
  return { kernel, source };
}

/** Prose becomes a comment, and what another program runs a string, whose words may still name anything. */
function lineReader({ type, pieces }: Cell): (line: string) => string {
  const quoted = (text: string): string => `(${JSON.stringify(text)})`;
  const first = pieces[0]?.text ?? "";
  if (type !== "code") return (line) => `# ${line}`;
  if (first.startsWith("%%") && !RUNS_CODE.test(first)) return quoted;
  return (line) => line.replace(RUNS_CODE, "$1").replace(MAGIC, (_, before, command) => before + quoted(command));
}
