// Answers one site's requests.
import { isAbsolute } from "node:path";
import { compose } from "../digest/compose";
import { findSite, mightLeave } from "../digest/uses";
import { stampOf, statOf } from "../workspace/files";
import type { Site } from "../workspace/site";
import { loadWorkspace, type Workspace } from "../workspace/workspace";
import { type Message, parseMessage } from "./message";
import { eventIn, PROTOCOL_VERSION } from "./protocol";
import { Readers } from "./readers";
import type { Tally } from "./tally";

export interface ListenerAnswer {
  reply: Message;
  /** When the client began to wait, if it said so. */
  askedAtMs?: number;
  /** To be called if the reply went out while the client was still waiting. */
  onDelivered?(): void;
}

/** By kind, the requests that are about the server and not for a digest. Each gives the fields of its reply. */
export type RequestHandlers = Record<string, (request: Message) => Message | undefined | Promise<Message>>;

/** A reply must stay far smaller than the socket's buffer. */
const MAX_VERDICTS = 100;

export class Responder {
  private readonly readers = new Readers();
  private loaded: { stamp: string | undefined; workspace: Workspace } | undefined;

  constructor(
    private readonly site: Site,
    private readonly handlers: RequestHandlers,
    private readonly tally: Tally,
  ) {}

  /** Throws what the client should not see; the socket then replies "not understood". */
  async answer(line: string): Promise<ListenerAnswer> {
    const request = parseMessage(line);
    if (request?.v !== PROTOCOL_VERSION) throw new Error(`not a JSON object with "v":${PROTOCOL_VERSION}`);
    const echo = { v: PROTOCOL_VERSION, kind: request.kind };
    const handler = Object.hasOwn(this.handlers, String(request.kind))
      ? this.handlers[String(request.kind)]
      : undefined;
    if (handler) return { reply: { ...echo, ...(await handler(request)) } };

    const workspace = this.workspace();
    const event = eventIn(request, workspace.root);
    if (!event || !isAbsolute(event.cwd)) throw new Error("unknown kind, a missing field, or a relative cwd");
    // The hook has taken a shortcut here, and left it to this warm process to see where the event leads.
    if (
      request.unless_elsewhere === true &&
      mightLeave(event, this.site) &&
      (await findSite(event))?.configPath !== this.site.configPath
    ) {
      return { reply: { ...echo, elsewhere: true } };
    }
    // `explain` asks with `peek`, which leaves dedupe as it is.
    const isPeek = request.peek === true;
    const forgets = event.kind === "session" && ["compact", "compacting", "clear"].includes(event.source);
    if (forgets && !isPeek) this.readers.forget(event);
    const digest = await compose(workspace, event, (key) => !forgets && this.readers.hasSeen(event, key));
    const { context, items, reason, verdicts } = digest;
    if (isPeek) return { reply: { ...echo, context, reason, verdicts: verdicts.slice(0, MAX_VERDICTS) } };
    return {
      reply: { ...echo, context },
      askedAtMs: typeof request.sent_at === "number" ? request.sent_at : undefined,
      onDelivered: () => {
        this.readers.record(event, [...items.map(({ key }) => key), ...(digest.marks ?? [])]);
        this.tally.count(digest);
      },
    };
  }

  /** With the config as it is now, like the fallback's. */
  private workspace(): Workspace {
    const stat = statOf(this.site.configPath);
    const stamp = stat && stampOf(stat);
    if (!this.loaded || this.loaded.stamp !== stamp) this.loaded = { stamp, workspace: loadWorkspace(this.site) };
    return this.loaded.workspace;
  }
}
