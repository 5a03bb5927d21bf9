// Gets an event its context: from the listener, or else from the index.
import { resolve } from "node:path";
import type { HookEvent } from "../digest/event";
import { findSite } from "../digest/uses";
import { PROTOCOL_VERSION, REPLY_BUDGET_MS, requestFor } from "../listener/protocol";
import { mainStateOf, type Site } from "../workspace/site";
import { askListener } from "./ask";
import { type Outcome, outcomeIn } from "./exchange";

/** `wasAsked` means that the listener has had its turn. */
export async function answerEvent(
  event: HookEvent,
  configFile: string | undefined,
  wasAsked: boolean,
): Promise<string | null> {
  const site = await findSite(event, configFile === undefined ? undefined : resolve(configFile));
  if (!site) return null;
  const askedAtMs = performance.now();
  const outcome = wasAsked ? undefined : await fromListener(site, event, false);
  if (outcome) return outcome.context;
  await askMainToServe(site, REPLY_BUDGET_MS - (performance.now() - askedAtMs));
  return (await (await import("./fallback")).fromIndex(site, event)).context;
}

/** A worktree entered in mid-session has no server of its own, so the main worktree's is asked to serve it too. */
async function askMainToServe(site: Site, budgetMs: number): Promise<void> {
  const main = mainStateOf(site);
  if (!main || budgetMs <= 0) return;
  const request = { v: PROTOCOL_VERSION, kind: "worktree", config: site.configPath };
  await Promise.race([askListener(main, request), Bun.sleep(budgetMs)]);
}

/** With `peek`, the listener records nothing and gives its reason. */
export async function fromListener(site: Site, event: HookEvent, peek: boolean): Promise<Outcome | undefined> {
  return outcomeIn((await askListener(site, { ...requestFor(event), peek: peek || undefined }))?.reply);
}
