// Qwen Code's sessions.
import { basename, join } from "node:path";
import type { Harvest } from "../harvest";
import { argumentsIn, markdownTemplates, type Template } from "../templates";
import { type Content, filesIn, mangledFolders, readTranscript, type Transcript, textOfContent } from "../transcript";
import { addPrompt } from "./gemini";

interface Line {
  type: string;
  subtype?: string;
  provenance?: string;
  isSidechain?: boolean;
  cwd: string;
  timestamp: string;
  message: { parts: Content };
  systemPayload?: { displayText?: string };
}

const TYPES = /^(?:user|assistant|tool_result|system)$/;

export function readQwen(harvest: Harvest, home: string, runtime: string): void {
  const templates = markdownTemplates(harvest.repository, home, ".qwen", "commands");
  const reader = (transcript: Transcript) => (line: Line) => readLine(transcript, line, templates);
  for (const folder of mangledFolders(harvest, join(runtime, "projects"))) {
    for (const file of filesIn(join(folder, "chats"), ".jsonl")) {
      readTranscript(harvest, file, basename(file, ".jsonl"), { types: TYPES, reader });
    }
  }
}

function readLine(transcript: Transcript, line: Line, templates: Template[]): void {
  const { type, subtype, provenance = "real_user", isSidechain, cwd, timestamp } = line;
  if (!transcript.enter(cwd) || type !== "user" || provenance !== "real_user" || isSidechain) return;
  if (subtype && subtype !== "mid_turn_user_message") return;
  const text = line.systemPayload?.displayText ?? textOfContent(line.message.parts);
  const typed = text.startsWith("Base directory for this skill:")
    ? (/<skill-args>(.*)<\/skill-args>/s.exec(text)?.[1] ?? "")
    : argumentsIn(text, templates);
  if (typed === undefined) addPrompt(transcript, timestamp, text);
  else transcript.add("command", timestamp, typed.replace(/^\/[\w:-]+\s/, ""));
}
