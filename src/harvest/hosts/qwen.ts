// Qwen Code's sessions.
import { basename, join } from "node:path";
import type { Harvest } from "../harvest";
import { type Content, filesIn, mangledFolders, readTranscript, type Transcript } from "../transcript";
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

export function readQwen(harvest: Harvest, home: string): void {
  for (const folder of mangledFolders(harvest, join(home, "projects"))) {
    for (const file of filesIn(join(folder, "chats"), ".jsonl")) {
      readTranscript(harvest, file, basename(file, ".jsonl"), { types: TYPES, reader });
    }
  }
}

function reader(transcript: Transcript): (line: Line) => void {
  return ({ type, subtype, provenance = "real_user", isSidechain, cwd, timestamp, message, systemPayload }) => {
    if (!transcript.enter(cwd) || type !== "user" || provenance !== "real_user" || isSidechain) return;
    if (!subtype || subtype === "mid_turn_user_message")
      addPrompt(transcript, timestamp, systemPayload?.displayText ?? message.parts);
  };
}
