// Settings in JSON with comments. An edit touches only the characters of what it adds or removes.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
  visit,
} from "jsonc-parser";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { writeAtomically } from "../workspace/write";
import { readSettings } from "./host";

export class JsonFile {
  private readonly byteOrderMark: string;
  private text: string;

  private constructor(
    readonly path: string,
    text: string,
  ) {
    this.byteOrderMark = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.text = text.slice(this.byteOrderMark.length);
    if (stripComments(this.text).trim() === "") this.text += /[^\n]$/.test(this.text) ? "\n{}\n" : "{}\n";
  }

  static read(path: string): JsonFile | undefined {
    return readSettings(path, () => {
      const file = new JsonFile(
        path,
        new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path)),
      );
      file.root();
      return file;
    });
  }

  /** A missing file reads as an empty one. */
  static open(path: string): JsonFile {
    return JsonFile.read(path) ?? new JsonFile(path, "");
  }

  /** Saves what `change` does, if it does anything. A link, as into a folder of dotfiles, stays a link. */
  edit(change: (file: JsonFile) => void): void {
    const before = this.text;
    const wasAsCreated = before === laidOut(this.get([]));
    change(this);
    if (this.text === before) return;
    const value = this.get([]);
    const path = realPath(this.path);
    const stat = statOf(path);
    // What is laid out as we create files, and holds nothing more of its own, is taken to be one of those.
    if (wasAsCreated && isHollow(value) && statOf(this.path, "keep")?.isFile()) rmSync(path);
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, stat ? this.byteOrderMark + this.text : laidOut(value), stat?.mode);
    }
  }

  get(keys: string[]): unknown {
    const node = findNodeAtLocation(this.root(), keys);
    return node && getNodeValue(node);
  }

  /** Refuses a value of another type than the client expects there, and likewise for those that hold it. */
  find(keys: string[], type?: "object" | "array"): Node | undefined {
    if (keys.length > 1) this.find(keys.slice(0, -1), "object");
    const node = findNodeAtLocation(this.root(), keys);
    if (!node || !type || node.type === type) return node;
    const expected = type === "array" ? "a list" : "an object";
    throw new UserError(`"${keys.join(".")}" in ${this.path} is not ${expected}. Correct it and try again.`);
  }

  set(keys: string[], value: unknown): void {
    const node = this.find(keys);
    const [above, key] = [keys.slice(0, -1), String(keys.at(-1))];
    const container = this.find(above);
    if (!container) this.set(above, { [key]: value });
    else if (!node) this.prepend(container, `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
    else if (JSON.stringify(getNodeValue(node)) !== JSON.stringify(value)) {
      this.replace(node.offset, node.offset + node.length, JSON.stringify(value));
    }
  }

  unset(keys: string[]): void {
    const property = this.find(keys)?.parent;
    if (property) this.remove(withOwnContainers(property));
  }

  itemsOf(keys: string[]): unknown[] {
    return this.find(keys, "array")?.children?.map(getNodeValue) ?? [];
  }

  addItem(keys: string[], value: unknown): void {
    const list = this.find(keys, "array");
    if (list) this.prepend(list, JSON.stringify(value));
    else this.set(keys, [value]);
  }

  removeItems(keys: string[], isUnwanted: (item: unknown) => boolean): void {
    const item = this.find(keys, "array")?.children?.findLast((node) => isUnwanted(getNodeValue(node)));
    if (!item) return;
    this.remove(withOwnContainers(item));
    this.removeItems(keys, isUnwanted);
  }

  /** Parsed anew, because every edit moves the nodes. */
  private root(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (first) {
      throw new Error(
        `${printParseErrorCode(first.error)} on line ${this.text.slice(0, first.offset).split("\n").length}`,
      );
    }
    if (root?.type !== "object") throw new Error("it holds no JSON object");
    return root;
  }

  /** Makes `item` the first of an array or object, spaced like the one that was. */
  private prepend(container: Node, item: string): void {
    const start = container.offset + 1;
    const next = container.children?.[0];
    // The space tells `withOwnContainers` that this container was the user's.
    const mark = container.parent && container.length === "[]".length ? " " : "";
    this.replace(start, start, next ? `${this.spaceBefore(next)}${item},` : mark + item);
  }

  /** Undoes `prepend`, and removes any other item with its comma. */
  private remove(item: Node): void {
    const container = item.parent ?? item;
    const end = item.offset + item.length;
    const commas: number[] = [];
    const onSeparator = (separator: string, offset: number): void => void (separator === "," && commas.push(offset));
    visit(this.text, { onSeparator }, { allowTrailingComma: true });
    const after = commas.find((at) => at >= end && at < container.offset + container.length);
    const before = commas.findLast((at) => at < item.offset && at > container.offset);
    const space = this.spaceBefore(item);
    // The line break before the item may be what ends a comment.
    const followsComment = space.includes("\n") && /\/\/.*$/.test(this.text.slice(0, item.offset - space.length));
    if (after !== undefined) this.replace(after, after + 1, "");
    this.replace(followsComment ? item.offset : item.offset - space.length, end, "");
    if (after === undefined && before !== undefined) this.replace(before, before + 1, "");
  }

  private spaceBefore({ offset }: Node): string {
    return /(\r?\n)?[ \t]*$/.exec(this.text.slice(0, offset))?.[0] ?? "";
  }

  private replace(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}

export function readJson<Settings>(path: string): Settings | undefined {
  return JsonFile.read(path)?.get([]) as Settings | undefined;
}

/** A container that holds nothing else, not even a space, was made for the item. */
function withOwnContainers(item: Node): Node {
  const property = item.parent?.length === item.length + "[]".length ? item.parent.parent : undefined;
  return property ? withOwnContainers(property) : item;
}

function laidOut(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function isHollow(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.values(value).every(isHollow);
}
