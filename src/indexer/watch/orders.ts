// What a server and its indexing process say to each other. Paths are absolute.
import type { Site } from "../../workspace/site";

export type Subject = "code" | "memories";

export interface PassOrder {
  site: Site;
  subject: Subject;
  /** Where something has happened. Without them the pass is a sweep, and looks everywhere. */
  hints?: string[];
  mayWatch: boolean;
}

/** `prepare` names a file that the next pass will probably parse, and gets no reply. */
export type Order = PassOrder | { prepare: string };

/** What a pass has learnt about watching. */
export interface Survey {
  watch: { enabled: boolean; debounceMs: number };
  /** The files and directories that it looked at, if not everything. */
  covered?: string[];
  /** Those to watch among them. */
  directories: string[];
  /** Hinted files that are not indexed, whatever is written to them. */
  ignored: string[];
  /** What can change the index from outside those directories. */
  sentinels: string[];
}

export type Reply = ({ survey: Survey } | { failure: string }) & {
  /** The process is not worth keeping for another pass. */
  isSpent: boolean;
};
