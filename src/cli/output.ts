// Writing to the user. `process.stdout` is avoided: it is slow to load, and loses output when the process exits.
import { writeSync } from "node:fs";
import { errorCode } from "../workspace/errors";
import { visibleText } from "../workspace/visible";

export async function print(text: string): Promise<void> {
  if (text !== "") await Bun.write(Bun.stdout, `${visibleText(text)}\n`);
}

/** For more lines than fit in memory. It blocks, so that they can come from one snapshot of the index. */
export function printLines(lines: Iterable<string>): void {
  let batch = "";
  for (const line of lines) {
    batch += `${visibleText(line)}\n`;
    if (batch.length < 60_000) continue;
    writeAll(batch);
    batch = "";
  }
  writeAll(batch);
}

function writeAll(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}

export function warn(message: string): void {
  writeSync(2, `rag-rat: ${visibleText(message)}\n`);
}
