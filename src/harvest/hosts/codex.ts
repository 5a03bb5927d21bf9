// Codex's sessions. Its own notes are left out, since one file serves all projects.
import { basename, join } from "node:path";
import type { Harvest } from "../harvest";
import { type Content, filesIn, readTranscript, type Transcript, textOfContent } from "../transcript";

interface Line {
  type: string;
  timestamp: string;
  payload?: {
    type?: string;
    cwd?: string;
    source?: { subagent?: unknown };
    item?: { type: string; content: Content };
    message: string;
    name?: string;
    call_id?: string;
    output: Content;
  };
}

const TYPES = /^(?:session_meta|event_msg|response_item|turn_context|compacted|world_state|token_usage_record)$/;

export function readCodex(harvest: Harvest, home: string): void {
  for (const file of ["sessions", "archived_sessions"].flatMap((name) => filesIn(join(home, name), ".jsonl", 3))) {
    readTranscript(harvest, file, basename(file, ".jsonl").slice(-36), { types: TYPES, reader });
  }
}

function reader(transcript: Transcript): (line: Line) => void {
  let [hasBegun, isReviewing] = [false, false];
  const questions = new Set<string | undefined>();
  // Editors put their context before the request.
  const addPrompt = (at: string, text: string): void =>
    transcript.add("prompt", at, isReviewing ? "" : (text.split(/^## My request(?: for Codex)?:/m).at(-1) ?? ""));

  return ({ type, timestamp, payload }) => {
    if (!payload) return;
    if (type === "session_meta" && !hasBegun) {
      hasBegun = true;
      if (payload.source?.subagent !== undefined || !transcript.enter(payload.cwd)) transcript.stop();
    } else if (type === "turn_context" && hasBegun && payload.cwd) {
      // It can be resumed somewhere else.
      transcript.enter(payload.cwd);
    } else if (type === "event_msg") {
      const event = payload.item?.type ?? payload.type ?? "";
      if (/^e(?:ntered|xited)_?review_?mode$/i.test(event)) isReviewing = /^en/i.test(event);
      if (event === "UserMessage") addPrompt(timestamp, textOfContent(payload.item?.content ?? ""));
      if (event === "user_message") addPrompt(timestamp, payload.message);
    } else if (payload.type === "function_call" && payload.name === "request_user_input") {
      questions.add(payload.call_id);
    } else if (payload.type === "function_call_output" && questions.has(payload.call_id)) {
      for (const answer of answersIn(textOfContent(payload.output))) transcript.add("answer", timestamp, answer);
    }
  };
}

/** A question that was refused or broken off has plain text for its result. */
function answersIn(output: string): string[] {
  const answers: Record<string, { answers: string[] }> = output.startsWith("{") ? JSON.parse(output).answers : {};
  return Object.values(answers).flatMap((each) => each.answers.map((answer) => answer.replace(/^user_note: /, "")));
}
