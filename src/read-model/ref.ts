// How a symbol is named in text: `name`, `Type.name`, `Type::name`, `module.name` or `path::Type.name`.
import { typedPath } from "../workspace/paths";

/** What someone has typed. It may fit several definitions, or none. */
export interface Ref {
  /** Possibly only its end, or some of its folders. */
  path: string | undefined;
  /** Dotted, possibly without its outer owners, or with modules in front. */
  qualified: string;
}

/** One symbol, with all its overloads. */
export interface FullRef extends Ref {
  path: string;
}

export function parseRef(text: string): Ref {
  const [first = "", ...rest] = text.trim().split("::");
  const hasPath = rest.length > 0 && /[./\\]/.test(first);
  return {
    path: hasPath ? (typedPath(first) ?? first) : undefined,
    qualified: (hasPath ? rest : [first, ...rest]).join(".").replace(/(?<!\boperator)\(\)$/, ""),
  };
}

export function refOf({ path, qualified }: Ref): string {
  return path === undefined ? qualified : `${path}::${qualified}`;
}

export function nameOf({ qualified }: { qualified: string }): string {
  return qualified.slice(qualified.lastIndexOf(".") + 1);
}

/** Empty at the top level. */
export function ownerOf({ qualified }: { qualified: string }): string {
  return qualified.slice(0, Math.max(0, qualified.lastIndexOf(".")));
}

/** The symbol and all that is around it in its file, the innermost first. */
export function withOwners({ path, qualified }: FullRef): FullRef[] {
  return qualified === "" ? [] : [{ path, qualified }, ...withOwners({ path, qualified: ownerOf({ qualified }) })];
}

/** Whether a dotted name ends in these whole parts. */
export function endsInName(qualified: string, last: string): boolean {
  return `.${qualified}`.endsWith(`.${last}`);
}
