// Settings in JSON with comments. An edit touches only the characters of what it adds or removes.
import { readFileSync, statSync } from "node:fs";
import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
  visit,
} from "jsonc-parser";
import { realPath } from "../workspace/paths";
import { writeAtomically } from "../workspace/write";
import { readSettings } from "./host";

export class JsonFile {
  private readonly byteOrderMark: string;
  private text: string;

  constructor(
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

  /** Parsed anew, because every edit moves the nodes. */
  root(): Node {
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
  prepend(container: Node, item: string): void {
    const start = container.offset + 1;
    const next = container.children?.[0];
    this.replace(start, start, next ? `${this.spaceBefore(next)}${item},` : item);
  }

  /** Undoes `prepend`, and removes any other item with its comma. */
  remove(item: Node): void {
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

  /** A link, as into a folder of dotfiles, stays a link. */
  save(): void {
    this.root();
    const path = realPath(this.path);
    writeAtomically(path, this.byteOrderMark + this.text, statSync(path, { throwIfNoEntry: false })?.mode);
  }

  private spaceBefore({ offset }: Node): string {
    return /(\r?\n)?[ \t]*$/.exec(this.text.slice(0, offset))?.[0] ?? "";
  }

  private replace(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}

export function readJson<Settings>(path: string): Settings | undefined {
  const file = JsonFile.read(path);
  return file && getNodeValue(file.root());
}
