// Gemini CLI's sessions.
import { basename, join } from "node:path";
import { entriesOf, textOf } from "../../workspace/files";
import type { Harvest } from "../harvest";
import { type Content, filesIn, readTranscript, type Transcript, textOfContent } from "../transcript";

interface Line {
  type?: string;
  kind?: string;
  timestamp: string;
  content: Content;
  /** What was typed, where the model was sent something else. */
  displayContent?: Content;
}

/** The first line and later changes to it have no type. */
const TYPES = /^(?:user|gemini|info|warning|error|)$/;

export function readGemini(harvest: Harvest, home: string): void {
  for (const { name } of entriesOf(join(home, "tmp"))) {
    const directory = textOf(join(home, "tmp", name, ".project_root"))?.trim();
    if (!harvest.repository.holds(directory)) continue;
    const reader = (transcript: Transcript): ((line: Line) => void) => {
      transcript.enter(directory);
      return ({ type, kind, timestamp, content, displayContent }) => {
        if (kind === "subagent") transcript.stop();
        if (type === "user") addPrompt(transcript, timestamp, displayContent ?? content);
      };
    };
    for (const file of filesIn(join(home, "tmp", name, "chats"), ".jsonl")) {
      readTranscript(harvest, file, basename(file, ".jsonl"), { types: TYPES, reader });
    }
  }
}

/** The files that it names with `@` follow it. */
export function addPrompt(transcript: Transcript, at: string, content: Content): void {
  const [typed = ""] = textOfContent(content).split("\n--- Content from referenced files ---", 1);
  const command = /^\/[\w:-]+\s/.exec(typed);
  transcript.add(command ? "command" : "prompt", at, typed.slice(command?.[0].length));
}
