// What `doctor` checks in the agent clients. It needs no workspace.
import { describeHost, type HostState, hostStates } from "../../install/state";
import { type Finding, findings } from "./finding";

const LEVELS: Record<HostState["state"], Finding["level"]> = {
  absent: "note",
  available: "warning",
  faulty: "fault",
  unapproved: "fault",
  ready: "ok",
};

export async function checkPlugins(cwd: string): Promise<Finding[]> {
  return (await hostStates(cwd)).flatMap((host) => findings(LEVELS[host.state], describeHost(host)));
}
