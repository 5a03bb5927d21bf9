// Copilot CLI's sessions.
import { basename, dirname, join } from "node:path";
import type { Harvest } from "../harvest";
import { filesIn, readTranscript, type Transcript } from "../transcript";

interface Line {
  type: string;
  timestamp: string;
  agentId?: string;
  data: {
    context?: { cwd: string };
    cwd?: string;
    content: string;
    source?: string;
    isAutopilotContinuation?: boolean;
  };
}

const TYPES = /^(?:(?:session|user|assistant|system|tool|hook|subagent|skill|permission|model)\..*|abort)$/;

export function readCopilot(harvest: Harvest, home: string): void {
  for (const file of filesIn(join(home, "session-state"), "events.jsonl", 1)) {
    readTranscript(harvest, file, basename(dirname(file)), { types: TYPES, reader });
  }
}

function reader(transcript: Transcript): (line: Line) => void {
  return ({ type, timestamp, agentId, data }) => {
    const cwd = type.startsWith("session.") ? (data.context?.cwd ?? data.cwd) : undefined;
    if (cwd && !transcript.enter(cwd) && type === "session.start") transcript.stop();
    // A `source` names the skill or agent that speaks in the user's place.
    if (type === "user.message" && (data.source ?? "user") === "user" && !agentId && !data.isAutopilotContinuation) {
      transcript.add("prompt", timestamp, data.content);
    }
  };
}
