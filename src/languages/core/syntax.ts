// A syntax tree as plain objects, so that rules never cross into WASM.
import type { Expression, Scope } from "./scope";

const NO_CHILDREN: Syntax[] = [];

export class Syntax {
  /** Named nodes and tokens that fill a field. Comments are left out. */
  children: Syntax[] = NO_CHILDREN;
  /** The other tokens, as a string with a space before and after each. */
  tokens = " ";
  /** The value that the surrounding code expects here, from which a lambda takes its parameters' types. */
  expected: Expression = null;
  /** Set by `Reader.value`, so that a chain of calls is read once. */
  meaning: Expression | undefined = undefined;
  /** Where its names are looked up, once a rule has passed over it. */
  scope: Scope | undefined = undefined;

  constructor(
    readonly type: string,
    /** The field of its parent that this node fills. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: Syntax | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get first(): Syntax | undefined {
    return this.children[0];
  }

  get last(): Syntax | undefined {
    return this.children.at(-1);
  }

  child(field: string): Syntax | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  all(field: string): Syntax[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(type: string): Syntax | undefined {
    return this.children.find((child) => child.type === type);
  }

  has(token: string): boolean {
    return this.tokens.includes(` ${token} `);
  }

  /** The span of this node from an earlier offset on, for a definition whose decorators are its siblings. */
  startingAt(start: number): Syntax {
    return this.spanning(start, this.end);
  }

  /** A childless node for a piece of text that the grammar gives none. */
  spanning(start: number, end: number): Syntax {
    return new Syntax(this.type, this.field, start, end, this.parent, this.source);
  }

  append(child: Syntax): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }
}
