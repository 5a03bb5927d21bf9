// What a server and its indexing process say to each other. Paths are absolute.
import type { Site } from "../../workspace/site";

/** Which of the two databases a pass updates. */
export const PASS_KINDS = ["code", "memories"] as const;
export type PassKind = (typeof PASS_KINDS)[number];

export interface PassRequest {
  site: Site;
  kind: PassKind;
  /** Where something has happened. Without them it is a full pass, which looks everywhere. */
  changedPaths?: string[];
  mayWatch: boolean;
}

/** `prepare` names a file that the next pass will probably parse, and gets no reply. */
export type IndexerRequest = PassRequest | { prepare: string };

/** What a pass has learnt about watching. */
export interface WatchPlan {
  watch: { enabled: boolean; debounceMs: number };
  /** The files and directories that it looked at, if not everything. */
  covered?: string[];
  /** Those to watch among them. */
  directories: string[];
  /** Changed files that are not indexed, whatever is written to them. */
  ignored: string[];
  /** What can change the index from outside those directories. They are polled, not watched. */
  polled: string[];
}

export type PassReply = ({ plan: WatchPlan } | { failure: string }) & {
  /** The process has failed, hangs or has grown large, so the next pass gets a new one. */
  needsRestart: boolean;
};
