// The one composer, behind both the listener and the fallback.
import type { Workspace } from "../workspace/workspace";
import { type Digest, type HasSeen, type HookEvent, silence } from "./event";

export async function compose(workspace: Workspace, event: HookEvent, hasSeen: HasSeen): Promise<Digest> {
  switch (event.kind) {
    case "search":
      if (!workspace.config.hook.grep) return silence("hook.grep is false in the config");
      return (await import("./search/digest")).searchDigest(workspace, event, hasSeen);
    case "read":
      if (!workspace.config.hook.fileMemories) return silence("hook.file_memories is false in the config");
      return (await import("./read")).readDigest(workspace, event, hasSeen);
    case "edit": {
      const { cloneCheck, fileMemories } = workspace.config.hook;
      if (!cloneCheck && !fileMemories)
        return silence("hook.clone_check and hook.file_memories are false in the config");
      return (await import("./edit/digest")).editDigest(workspace, event, hasSeen);
    }
    case "session":
      if (!workspace.config.hook.sessionDigest) return silence("hook.session_digest is false in the config");
      return (await import("./session")).sessionDigest(workspace, event, hasSeen);
  }
}
