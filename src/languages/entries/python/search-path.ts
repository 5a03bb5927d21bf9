// The folders that a file adds to `sys.path`, as far as its text alone says. They travel with each later import.
import { parentOf } from "../../../workspace/paths";
import { joinPath } from "../../core/paths";
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";

export const SEARCH_PATH_SEPARATOR = "\0";

const ADDS_FOLDER = /^(?:sys\.path\.(?:insert|append|extend)|site\.addsitedir)$/;
const KEEPS_PATH = /^(?:str|Path|PurePath|fspath|abspath|realpath|normpath|resolve|absolute|as_posix|join|joinpath)$/;
const MAX_FOLDERS = 8;
const MAX_STEPS = 200;
/** Starts a path that is known from the root, as opposed to the working directory. */
const ROOT = "/";

const foldersByFile = new WeakMap<Reader, string[]>();

export function withSearchPath(module: string, file: Reader): string {
  const folders = module.startsWith(".") ? undefined : foldersByFile.get(file);
  return folders ? [module, ...folders].join(SEARCH_PATH_SEPARATOR) : module;
}

export function noteCall(call: Syntax, file: Reader): void {
  if (ADDS_FOLDER.test(call.first?.text ?? "")) add(call.last?.last, file);
}

export function noteAssignment(assignment: Syntax, file: Reader): void {
  if (assignment.first?.text.startsWith("sys.path")) add(assignment.child("right"), file);
}

function add(node: Syntax | undefined, file: Reader): void {
  const isList = node?.type === "list" || (node?.type === "binary_operator" && node.ofType("list"));
  if (isList) for (const item of node.children) add(item, file);
  const path = isList ? undefined : new PathReader(file.path).read(node);
  if (path === undefined) return;
  // A program is most often started where it lies, or at the root.
  const added = path.startsWith(ROOT) ? [joinPath(path)] : [joinPath(parentOf(file.path), path), joinPath(path)];
  foldersByFile.set(file, [...new Set([...added, ...(foldersByFile.get(file) ?? [])])].slice(0, MAX_FOLDERS));
}

class PathReader {
  private steps = 0;

  constructor(private readonly ownPath: string) {}

  read(node: Syntax | undefined): string | undefined {
    if (!node || this.steps++ > MAX_STEPS) return undefined;
    const { first, last } = node;
    switch (node.type) {
      case "string":
        return /^r?["']([^/{"'][^{"']*)["']$/.exec(node.text)?.[1];
      case "identifier":
        return node.text === "__file__" ? ROOT + this.ownPath : this.read(assignedBefore(node));
      case "parenthesized_expression":
        return this.read(first);
      case "attribute":
        return last?.text === "parent" ? this.above(first, 1) : last?.text === "pardir" ? ".." : undefined;
      case "subscript":
        return first?.last?.text === "parents" ? this.above(first.first, Number(last?.text) + 1) : undefined;
      case "binary_operator": {
        const tail = node.child("operator")?.type === "+" ? /^["'](\/[^"']*)["']$/.exec(last?.text ?? "") : undefined;
        return tail === undefined
          ? this.joined([first, last])
          : tail
            ? this.read(first)?.concat(tail[1] ?? "")
            : undefined;
      }
      case "call":
        return this.call(first, last?.children ?? []);
      default:
        return undefined;
    }
  }

  private call(callee: Syntax | undefined, given: Syntax[]): string | undefined {
    const name = (callee?.last ?? callee)?.text ?? "";
    if (name === "dirname") return this.above(given[0], 1);
    if (name === "getcwd" || name === "cwd") return ".";
    if (!KEEPS_PATH.test(name)) return undefined;
    const isMethod = given.length === 0 || name === "joinpath";
    return this.joined(isMethod ? [callee?.first, ...given] : given);
  }

  private above(node: Syntax | undefined, levels: number): string | undefined {
    return levels > 0 && levels < MAX_STEPS ? this.read(node)?.concat("/..".repeat(levels)) : undefined;
  }

  private joined(nodes: (Syntax | undefined)[]): string | undefined {
    const parts = nodes.map((node) => this.read(node));
    return parts.includes(undefined) ? undefined : parts.join("/");
  }
}

/** The value that the last statement before a name gave it, in its block or one around that. */
function assignedBefore(name: Syntax): Syntax | undefined {
  for (let outer = name.parent; outer; outer = outer.parent) {
    const statement = outer.children.findLast(({ first, end }) => {
      return end <= name.start && first?.type === "assignment" && first.first?.text === name.text;
    });
    if (statement) return statement.first?.child("right");
  }
  return undefined;
}
