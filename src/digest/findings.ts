// What a search, a read or an edit brings to a digest. One command may do all three.
import type { Bindings, Bound } from "../read-model/bindings";
import type { Contact } from "../read-model/contact";
import type { Index } from "../read-model/index";
import type { Item } from "./event";
import type { Group } from "./layout";

export interface Findings {
  contacts: Contact[];
  /** Memories that only share its words. They are asked for if there are places left. */
  byText?(): Bound[];
  groups?: Group[];
  /** The most important first. Those that the reader has are dropped later. */
  items?: Item[];
  /** Keys to remember the reader by, though nothing is printed for them. */
  marks?: string[];
  /** For `explain`: why these would give nothing. */
  ifSilent: string;
}

/** It runs inside one snapshot of both databases. There are no bindings where there are no memories. */
export type Finder = (index: Index, bindings: Bindings | undefined) => Findings;
