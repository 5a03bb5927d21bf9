// `rag-rat explain`
import { resolve } from "node:path";
import { isatty } from "node:tty";
import type { HookEvent, Verdict } from "../digest/event";
import { fileUsesOf, findSite } from "../digest/uses";
import { fromListener } from "../hook/answer";
import { askListener } from "../hook/ask";
import { isSwitchedOff } from "../hook/client";
import { fromIndex } from "../hook/fallback";
import { readPayload } from "../hook/hosts";
import { MAX_PAYLOAD_BYTES, readStdin } from "../hook/stdin";
import { socketPaths } from "../listener/address";
import { PROTOCOL_VERSION } from "../listener/protocol";
import { linesShown } from "../search/lines";
import { readBranches } from "../search/pattern";
import type { FileRead, Search } from "../search/search";
import { describeError, UsageError } from "../workspace/errors";
import { CONFIG_NAME, type Site } from "../workspace/site";
import { loadWorkspace } from "../workspace/workspace";
import type { Call, Command } from "./command";
import { describeRanges, describeVerdict, explainMemory, type MemoryExplanation } from "./explain-memory";

interface Explanation {
  searches: Pick<Search, "patterns" | "paths">[];
  reads: ExplainedFile[];
  writes: ExplainedFile[];
  names: string[];
  listener: boolean;
  socket: string | null;
  context: string | null;
  reason: string;
  /** Those that apply, whether or not they are shown. */
  memories: Verdict[];
  memory?: MemoryExplanation;
}

/** Lines that count from the end are left out. */
interface ExplainedFile {
  path: string;
  lines: string | undefined;
}

export const command: Command = {
  operands: "[COMMAND]",
  flags: { memory: { value: "ID", help: "Say why this memory does or does not come up" } },
  async run(call) {
    const event = await eventOf(call);
    const configFile = call.text("config");
    const place = event ?? { kind: "shell", command: "", cwd: call.cwd, session: undefined, agent: undefined };
    const site = await findSite(place, configFile && resolve(call.cwd, configFile));
    const status = site && (await askListener(site, { v: PROTOCOL_VERSION, kind: "status" }));
    const uses = await fileUsesOf(place);
    const { searches } = uses;
    const { splitPatterns, failed, ...outcome } = await outcomeOf(event, site);
    const names = searches.flatMap((search) => readBranches(search, splitPatterns)).flatMap((branch) => branch.names);
    const explanation: Explanation = {
      searches: searches.map(({ patterns, paths }) => ({ patterns, paths })),
      reads: uses.reads.map(touched),
      writes: uses.writes.map(touched),
      names: [...new Set(names.map(({ text }) => text))],
      listener: status !== undefined,
      socket: status?.socket ?? (site && socketPaths(site)[0]) ?? null,
      ...outcome,
    };
    const name = call.text("memory");
    if (name !== undefined) {
      const workspace = site ? loadWorkspace(site) : call.workspace();
      const silence = outcome.context === null ? outcome.reason : undefined;
      explanation.memory = await explainMemory(workspace, name, uses, outcome.memories, silence);
    }
    return { text: describe(explanation), json: explanation, failed };
  },
};

function touched(use: FileRead): ExplainedFile {
  const isPlain = use.lines?.every(({ ranges }) => ranges.flat().every((line) => line > 0));
  return { path: use.path, lines: isPlain ? describeRanges(linesShown(use, () => 0)) : undefined };
}

async function eventOf({ operands: [shellCommand], cwd }: Call): Promise<HookEvent | undefined> {
  if (shellCommand !== undefined)
    return { kind: "shell", command: shellCommand, cwd, session: undefined, agent: undefined };
  const payload = isatty(0) ? undefined : await readStdin();
  if (payload) return readPayload({ cwd, directory: cwd, ...payload })?.event;
  const limit = `${MAX_PAYLOAD_BYTES >> 20} MB`;
  throw new UsageError(
    `Give a command in quotes, like 'rg foo src', or a hook's JSON payload of up to ${limit} on stdin.`,
  );
}

/** Takes the hook's own route, and keeps the causes that the hook swallows. */
async function outcomeOf(
  event: HookEvent | undefined,
  site: Site | undefined,
): Promise<Pick<Explanation, "context" | "reason" | "memories"> & { splitPatterns: boolean; failed?: boolean }> {
  const silent = { context: null, memories: [], splitPatterns: true };
  if (!event) return { ...silent, reason: "the payload holds no search, nor anything else that the hook answers" };
  if (!site) return { ...silent, reason: `no ${CONFIG_NAME} at or above ${event.cwd}; \`rag-rat init\` writes one` };
  let failed = true;
  try {
    silent.splitPatterns = loadWorkspace(site).config.hook.splitPatterns;
    // A broken config is the user's to mend. A missing index is just a reason for silence.
    failed = false;
    if (isSwitchedOff()) return { ...silent, reason: "RAG_RAT_OFF is set" };
    const { context, reason, verdicts } = (await fromListener(site, event, true)) ?? (await fromIndex(site, event));
    return { ...silent, context, reason, memories: verdicts };
  } catch (error) {
    return { ...silent, reason: describeError(error), failed };
  }
}

function describe(explanation: Explanation): string {
  const { searches, reads, writes, names, listener, socket, context, reason, memories, memory } = explanation;
  const place = ({ path, lines }: ExplainedFile): string => (lines ? `${path}, lines ${lines}` : path);
  const quoted = (texts: string[]): string => texts.map((text) => `'${text}'`).join(" ");
  return [
    ...searches.map(({ patterns, paths }) => `Search:   ${quoted(patterns)} in ${paths.join(" ") || "."}`),
    ...reads.map((read) => `Read:     ${place(read)}`),
    ...writes.map((write) => `Write:    ${place(write)}`),
    `Names:    ${names.join(", ") || "none"}`,
    `Listener: ${listener ? socket : "none, so the index is read directly and nothing is deduped"}`,
    ...(memory
      ? [`Memory:   ${memory.id} is ${memory.reason}`]
      : memories.map((each) => `Memory:   ${each.id} is ${describeVerdict(each)}`)),
    context === null ? `Silent:   ${reason}` : `Digest:   ${context.length} characters; ${reason}\n\n${context}`,
  ].join("\n");
}
