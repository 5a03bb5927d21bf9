import type { Installer } from "../install/host";
import { describeError } from "../workspace/errors";
import { warn } from "./output";

/** One host's failure does not hold up the others. `done` leaves out those for which `act` finds nothing to do. */
export function forEachHost(
  hosts: readonly Installer[],
  act: (host: Installer) => unknown,
): { done: Installer[]; failed: boolean } {
  const done: Installer[] = [];
  let failed = false;
  for (const host of hosts) {
    try {
      if (act(host) !== false) done.push(host);
    } catch (error) {
      warn(`${host.title}: ${describeError(error)}`);
      failed = true;
    }
  }
  return { done, failed };
}
