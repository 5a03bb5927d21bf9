// What a review is made of. A check gives sections of remarks, and every format can lay those out.
import type { Drift } from "../../memory/drift";
import type { Workspace } from "../../workspace/workspace";
import type { Change } from "./change";

export interface ReviewOptions {
  /** A git ref. Without it, what is not committed is reviewed. */
  since?: string;
  /** The review is for other people, so it leaves out the private memories. */
  isPublic?: boolean;
}

export type Check = (workspace: Workspace, change: Change, options: ReviewOptions) => Promise<ReviewSection[]>;

export interface ReviewSection {
  /** Of its array in the JSON. */
  key: string;
  title: string;
  /** Only an error fails a strict review. */
  level: "notice" | "warning" | "error";
  remarks: Remark[];
}

/** All of its text is plain, and each format escapes it. */
export interface Remark {
  /** One line. */
  heading: string;
  /** Where a reviewer should look. The file is absolute. */
  file: string;
  line?: number;
  body?: string;
  /** One line each, such as what it is bound to and what to do. */
  details?: string[];
  drifts?: Drift[];
  json: object;
}
