import type { Workspace } from "../../workspace/workspace";

export interface Finding {
  /** Only a fault makes `doctor` exit 1. */
  level: "ok" | "note" | "warning" | "fault";
  /** Unless all is well, it names the remedy. */
  message: string;
}

export type DoctorCheck = (workspace: Workspace) => Finding[] | Promise<Finding[]>;

export function findings(level: Finding["level"], ...messages: string[]): Finding[] {
  return messages.map((message) => ({ level, message }));
}
