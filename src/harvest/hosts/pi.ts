// pi's sessions.
import { basename } from "node:path";
import type { Harvest } from "../harvest";
import { type Content, filesIn, readTranscript, type Transcript, textOfContent } from "../transcript";

interface Line {
  type: string;
  cwd?: string;
  timestamp: string;
  message: { role: string; content: Content };
}

const TYPES = /^(?:session|session_info|message|custom|custom_message|compaction|branch_summary|label|\w+_change)$/;
/** A skill's text, and the files named with `@` on the command line, come before what was typed. */
const ATTACHED = /^(?:<(skill|file) name=".*?<\/\1>\s*)+/s;

export function readPi(harvest: Harvest, sessions: string): void {
  for (const file of filesIn(sessions, ".jsonl", 1)) {
    readTranscript(harvest, file, basename(file, ".jsonl").slice(-36), { types: TYPES, reader });
  }
}

function reader(transcript: Transcript): (line: Line) => void {
  return ({ type, cwd, timestamp, message }) => {
    if (type === "session" && !transcript.enter(cwd)) transcript.stop();
    if (type !== "message" || message.role !== "user") return;
    const text = textOfContent(message.content);
    transcript.add(text.startsWith("<skill ") ? "command" : "prompt", timestamp, text.replace(ATTACHED, ""));
  };
}
