// pi's sessions.
import { basename } from "node:path";
import type { Harvest } from "../harvest";
import { argumentsIn, markdownTemplates, type Template } from "../templates";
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

export function readPi(harvest: Harvest, home: string, sessions: string): void {
  const templates = markdownTemplates(harvest.repository, home, ".pi", "prompts");
  const reader = (transcript: Transcript) => (line: Line) => readLine(transcript, line, templates);
  for (const file of filesIn(sessions, ".jsonl", 1)) {
    readTranscript(harvest, file, basename(file, ".jsonl").slice(-36), { types: TYPES, reader });
  }
}

function readLine(transcript: Transcript, { type, cwd, timestamp, message }: Line, templates: Template[]): void {
  if (type === "session" && !transcript.enter(cwd)) transcript.stop();
  if (type !== "message" || message.role !== "user") return;
  const text = textOfContent(message.content);
  const typed = argumentsIn(text, templates);
  const isCommand = typed !== undefined || text.startsWith("<skill ");
  transcript.add(isCommand ? "command" : "prompt", timestamp, typed ?? text.replace(ATTACHED, ""));
}
