// What the reader collects while it walks. Names are linked afterwards, since most may be used before they are defined.
import type { Entry } from "../facts";
import type { Syntax } from "./syntax";
import type { Term } from "./terms";

/** A term that may still hold definitions and uses of names. */
export type Expression = Term<DraftEntry | Use>;

export type Details = Omit<Entry<DraftEntry | Use>, "name" | "kind" | "owner">;

/** An entry in the making. As an expression, it stands for itself. */
export class DraftEntry {
  /** Its place among the file's entries, once those are known. */
  place = -1;
  /** Where the node starts that gave rise to it. */
  offset = 0;
  /** The namesake that this one turned out to be a part of: an overload's implementation, or a first assignment. */
  mergedInto: DraftEntry | undefined;
  /** Only assigned, so that any other definition of the name in its scope takes its place. */
  assigned = false;

  constructor(
    readonly entry: Omit<Entry<DraftEntry | Use>, "owner">,
    readonly scope: Scope,
    /** Undefined for an alias. */
    readonly syntax?: { node: Syntax; name: Syntax; body: Syntax | undefined },
  ) {}

  get merged(): DraftEntry {
    return this.mergedInto?.merged ?? this;
  }
}

export class Use {
  constructor(
    readonly name: string,
    readonly offset: number,
    readonly scope: Scope,
    /** Variables do not hide a type of the same name. */
    readonly isType: boolean,
  ) {}
}

export interface Binding {
  value: Expression;
  /** It applies to uses from this offset on. */
  from: number;
  /** For a type that a test has established: the offset at which it stops applying. */
  until?: number;
  /** A use after this offset may also see earlier bindings, since the branch that holds this one has ended. */
  certainUntil: number;
}

export class Scope {
  /** Locals and type parameters. */
  bindings: Map<string, Binding[]> | undefined;
  /** The definitions and aliases that stand directly in it. */
  drafts: Map<string, DraftEntry[]> | undefined;
  /** For a function: its declared result, and the values it returns. */
  declaredResult: Expression = null;
  returned: Expression[] | undefined;

  constructor(
    /** What stands in a `members` scope belongs to a type or namespace; in a function or block it is local. */
    readonly kind: "file" | "members" | "function" | "block",
    readonly parent: Scope | undefined,
    /** The innermost definition around it. */
    readonly owner: DraftEntry | undefined,
    /** For members declared outside their type. */
    readonly attachedTo?: { name: string; type: Expression },
  ) {}

  get isLocal(): boolean {
    return this.kind === "function" || this.kind === "block";
  }

  /** The type or namespace whose members this scope holds. */
  get container(): Expression {
    return this.kind === "members" ? (this.attachedTo?.type ?? this.owner ?? null) : null;
  }

  closest(test: (scope: Scope) => boolean): Scope | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }
}
