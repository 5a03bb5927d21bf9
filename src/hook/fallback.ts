// Without a listener the hook reads the index itself, and keeps no state.
import { compose } from "../digest/compose";
import type { Digest, HookEvent } from "../digest/event";
import type { Site } from "../workspace/site";
import { loadWorkspace } from "../workspace/workspace";

export function fromIndex(site: Site, event: HookEvent): Promise<Digest> {
  return compose(loadWorkspace(site), event, () => false);
}
