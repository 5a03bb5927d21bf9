// Claude Code's sessions, and the notes of its auto-memory.
import { basename, join } from "node:path";
import { statOf, textOf } from "../../workspace/files";
import { scalar, splitFrontMatter } from "../../workspace/front-matter";
import type { Harvest } from "../harvest";
import {
  type Content,
  filesIn,
  mangled,
  mangledFolders,
  readTranscript,
  type Transcript,
  textOfContent,
} from "../transcript";

interface Authorship {
  origin?: { kind: string };
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isSidechain?: boolean;
}

interface Line extends Authorship {
  type: string;
  cwd?: string;
  timestamp: string;
  message: { content: string | { type: string; text?: string; is_error?: boolean; content?: Content }[] };
  attachment: Authorship & { type: string; commandMode?: string; prompt: Content };
  userFeedback?: string;
  toolUseResult?: { answers?: Record<string, string | string[]> };
}

const TYPES =
  /^(?:user|assistant|attachment|system|summary|progress|queue-operation|last-prompt|api-request.*|file-history-.*|.*-title|.*mode|agent-.*|pr-link|tag|cost-state|tools-used|atis-latch)$/;

export function readClaude(harvest: Harvest, home: string): void {
  const ownNames = harvest.repository.tops.map(mangled);
  for (const folder of mangledFolders(harvest, join(home, "projects"))) {
    /** For each directory that gives this folder's name, whether it is ours. */
    const owners = new Set<boolean>();
    const name = basename(folder).slice(0, 200);
    const reader = (transcript: Transcript): ((line: Line) => void) => {
      let cwd: string | undefined;
      return (line) => {
        if (line.cwd !== undefined && line.cwd !== cwd) {
          cwd = line.cwd;
          const isOurs = transcript.enter(cwd);
          if (mangled(cwd) === name) owners.add(isOurs);
        }
        readLine(transcript, line);
      };
    };
    for (const file of filesIn(folder, ".jsonl"))
      readTranscript(harvest, file, basename(file, ".jsonl"), { types: TYPES, reader });
    // A name that is cut short ends in a hash, so only its sessions tell whose it is.
    const isOurs = owners.has(true) || (ownNames.includes(name) && name === basename(folder));
    const doubt = owners.has(false) ? "Claude Code keeps another repository's notes in the same folder" : undefined;
    if (isOurs) readNotes(harvest, join(folder, "memory"), doubt);
  }
}

function isByUser({ origin, isMeta, isCompactSummary, isSidechain }: Authorship): boolean {
  return (origin?.kind ?? "human") === "human" && !isMeta && !isCompactSummary && !isSidechain;
}

function readLine(transcript: Transcript, line: Line): void {
  const { type, timestamp, attachment } = line;
  if (!isByUser(line)) return;
  if (type === "attachment" && attachment.type === "queued_command") {
    if (attachment.commandMode === "prompt" && isByUser(attachment))
      addPrompt(transcript, timestamp, attachment.prompt);
  }
  if (type !== "user") return;
  const { content } = line.message;
  addPrompt(transcript, timestamp, content);
  for (const answer of Object.values(line.toolUseResult?.answers ?? {}).flat())
    transcript.add("answer", timestamp, answer);
  if (line.userFeedback) transcript.add("rejection", timestamp, line.userFeedback);
  else if (typeof content !== "string") {
    for (const result of content.filter(({ is_error }) => is_error)) {
      const reason = /^The user doesn't want to proceed.*?the user said:\n(.*?)(?:\n\nNote:|$)/s.exec(
        textOfContent(result.content ?? ""),
      );
      transcript.add("rejection", timestamp, reason?.[1] ?? "");
    }
  }
}

function addPrompt(transcript: Transcript, at: string, content: Content): void {
  const text = textOfContent(content);
  if (/^\s*<command-\w+>/.test(text))
    transcript.add("command", at, /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "");
  else transcript.add("prompt", at, text.replace(/<\/?pasted_content\b[^<>]*>/g, ""));
}

function readNotes(harvest: Harvest, folder: string, doubt: string | undefined): void {
  const files = filesIn(folder, ".md");
  // Beside other notes, MEMORY.md is their index.
  for (const file of files.filter((path) => basename(path) !== "MEMORY.md" || files.length === 1)) {
    const { keys, body } = splitFrontMatter(textOf(file) ?? "");
    const text = `${scalar(keys.get("description"))}\n${body}`;
    harvest.add({ kind: "note", text, at: statOf(file)?.mtimeMs ?? 0, source: basename(file), doubt });
  }
}
