// The digest at a session's start: what `ls` and the README do not tell.
import { listMemoryFiles } from "../memory/files";
import { filesByLanguage, mostCalled } from "../query/status";
import { Bindings } from "../read-model/bindings";
import { type Contact, EVERY_LINE } from "../read-model/contact";
import { type Index, readIndex } from "../read-model/index";
import { recall } from "../read-model/recall";
import { databaseExists, readSnapshot } from "../store/read";
import { CODE, MEMORIES } from "../store/schema";
import type { Store } from "../store/store";
import { readUncommitted } from "../store/uncommitted";
import { describeError, isDamagedDatabase } from "../workspace/errors";
import { clip, oneLine, plural } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { type Digest, type HasSeen, type SessionEvent, silence } from "./event";
import { type MemoryLane, type Mention, memoryLane, withBindings } from "./memory-lines";
import { Page } from "./page";

/** Every session pays for this digest, so bodies are clipped to keep it near this length. */
const AIM_CHARS = 800;
const MAX_FACT_CHARS = 280;
const MAX_UNCOMMITTED_FILES = 40;
/** Reading more could take the hook past its second. */
const MAX_UNCACHED_FILES = 300;
const MOST_CALLED = { symbols: 30, files: 3, namesPerFile: 2 };

interface Briefing {
  memories: MemoryLane | undefined;
  facts: string[];
}

export async function sessionDigest(workspace: Workspace, { source }: SessionEvent, hasSeen: HasSeen): Promise<Digest> {
  if (source === "resume" || source === "fork") return silence("a resumed or forked session keeps its context");
  if (source === "compacting") return silence("nothing that is said just before a compaction reaches the model");
  const { memories, facts } = databaseExists(workspace, CODE)
    ? briefingOf(workspace, hasSeen)
    : await firstBriefing(workspace, hasSeen);
  const page = new Page("rag-rat context for this session");
  page.addMemories(memories);
  for (const fact of facts) {
    const key = `index ${fact}`;
    if (!hasSeen(key)) page.add({ key, lane: "index", text: `- ${clip(oneLine(fact), MAX_FACT_CHARS)}` });
  }
  page.addBodies({ untilChars: AIM_CHARS });
  return page.digest();
}

/** The first session in a clone or a worktree starts before anything is indexed, and needs the memories most. */
async function firstBriefing(workspace: Workspace, hasSeen: HasSeen): Promise<Briefing> {
  const { readUncached } = await import("../memory/cache");
  const general = (store: Store): MemoryLane => sessionMemories(workspace, undefined, new Bindings(store), hasSeen);
  return {
    memories: listMemoryFiles(workspace).length <= MAX_UNCACHED_FILES ? readUncached(workspace, general) : undefined,
    facts: ["Not built yet. The MCP server builds it, and so does `rag-rat index`."],
  };
}

function briefingOf(workspace: Workspace, hasSeen: HasSeen): Briefing {
  try {
    return readIndex(workspace, (index) =>
      readSnapshot(workspace, MEMORIES, (memories) => ({
        memories: withBindings(
          workspace,
          (bindings) => bindings && sessionMemories(workspace, index, bindings, hasSeen),
        ),
        facts: [...overview(index), ...attention(index.code, memories)],
      })),
    );
  } catch (error) {
    if (!isDamagedDatabase(error)) throw error;
    return { memories: undefined, facts: [describeError(error)] };
  }
}

/** Those about the whole repository take turns with those on the work in progress. */
function sessionMemories(
  workspace: Workspace,
  index: Index | undefined,
  bindings: Bindings,
  hasSeen: HasSeen,
): MemoryLane {
  const general = bindings.at("repository", [""]).map((bound) => ({ ...bound, withBody: true }));
  const changed = readUncommitted(workspace).slice(0, MAX_UNCOMMITTED_FILES);
  const onChanges = recall(
    index,
    bindings,
    changed.map((path): Contact => ({ how: "read", path, lines: [EVERY_LINE] })),
  );
  const inTurn = [general, onChanges]
    .flatMap((mentions) => mentions.map((mention, turn) => ({ mention, turn })))
    .sort((a, b) => a.turn - b.turn);
  const mentions = inTurn.map(({ mention }): Mention => ({ ...mention, arrival: "session" }));
  return memoryLane(index ?? workspace, bindings, mentions, hasSeen);
}

function overview({ code, disk }: Index): string[] {
  const languages = filesByLanguage(code).filter(({ language }) => language !== "text");
  if (languages.length === 0) return [];
  const indexed = `Files: ${languages
    .slice(0, 4)
    .map(({ language, files }) => `${files} ${language}`)
    .join(", ")}.`;
  const called = mostCalled(code, MOST_CALLED.symbols).filter((symbol) => disk.locate(symbol));
  const places = [...Map.groupBy(called, ({ path }) => path)].slice(0, MOST_CALLED.files).map(([path, symbols]) => {
    const names = symbols.slice(0, MOST_CALLED.namesPerFile).map(({ qualified }) => qualified);
    return `${path} (${names.join(", ")})`;
  });
  return [places.length > 0 ? `${indexed} Most called: ${places.join(", ")}.` : indexed];
}

function attention(code: Store, memories: Store | undefined): string[] {
  const sql = `SELECT count(problem) AS unreadable, count(*) FILTER (WHERE is_recalled
    AND (status = 'stale' OR row IN (SELECT row FROM bindings WHERE state IN ('stale', 'gone')))) AS outdated FROM memories`;
  const { unreadable = 0, outdated = 0 } = memories?.get<{ unreadable: number; outdated: number }>(sql) ?? {};
  const unparsed = code.value<number>("SELECT count(*) FROM files WHERE problem GLOB 'not parsed*'") ?? 0;
  const needs = [
    outdated > 0 && `${plural(outdated, "memory", "memories")} on code that has changed or gone`,
    unreadable > 0 && `${plural(unreadable, "unreadable memory file")}`,
    unparsed > 0 && `${plural(unparsed, "source file")} that could not be parsed`,
  ].filter(Boolean);
  const command = unparsed > 0 ? "rag-rat doctor" : "rag-rat memory doctor";
  return needs.length > 0 ? [`Needs attention: ${needs.join(", ")}. \`${command}\` has the details.`] : [];
}
