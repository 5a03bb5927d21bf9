// Under which `#if` each part of a file stands.
import type { DraftEntry } from "../../core/scope";
import type { FileFacts } from "../../facts";
import { either, expressionOf, literalsOf } from "./expressions";
import type { Directive } from "./preprocess";

/** Only a generated file nests or chains more tests than this. The rest are not heeded. */
const MAX_LITERALS = 24;

interface Branch {
  outer: Branch | undefined;
  /** That no earlier branch of its `#if` was taken, and its own test. */
  literals: string[];
  /** What holds in the next branch. */
  otherwise: string[];
  condition?: string[];
}

export class Conditions {
  /** Each lasts until the next starts. */
  private readonly stretches: { start: number; condition: string[] }[] = [{ start: 0, condition: [] }];
  /** Where the macros start that are only defined if they are not yet. */
  private readonly defaults = new Set<number>();

  constructor(masked: string, directives: Directive[]) {
    const starts: [start: number, branch: Branch | undefined][] = [];
    let branch: Branch | undefined;
    for (const { keyword, start, rest, end } of directives) {
      if (keyword === "define" || keyword === "undef") {
        if (!branch?.literals.length) continue;
        const macro = /\w+/.exec(masked.slice(rest, end))?.[0];
        if (branch.literals.includes(`!${macro}`)) this.defaults.add(start);
        // `#ifndef LIST_H` no longer holds once `LIST_H` is defined.
        branch.literals = branch.literals.filter((literal) => literal !== macro && literal !== `!${macro}`);
        continue;
      }
      if (keyword === "endif") branch = branch?.outer;
      else if (keyword.startsWith("if") || keyword.startsWith("el")) {
        const [outer, earlier] = keyword.startsWith("if") ? [branch, []] : [branch?.outer, branch?.otherwise ?? []];
        const [test, isTrue] = [
          keyword === "else" ? "" : expressionOf(masked.slice(rest, end)),
          !keyword.endsWith("ndef"),
        ];
        const otherwise = [...earlier, ...literalsOf(test, !isTrue)].slice(0, MAX_LITERALS);
        branch = { outer, literals: [...earlier, ...literalsOf(test, isTrue)], otherwise };
      } else continue;
      starts.push([end, branch]);
    }
    for (const [start, each] of starts) {
      // An outer branch starts first, so its condition is known.
      if (each) each.condition ??= [...(each.outer?.condition ?? []), ...each.literals].slice(0, MAX_LITERALS);
      const condition = each?.condition ?? [];
      if (condition.length > 0 || this.stretches.at(-1)?.condition.length) this.stretches.push({ start, condition });
    }
  }

  at(offset: number): string[] {
    const { stretches } = this;
    let [low, high] = [0, stretches.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((stretches[middle]?.start ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return stretches[low]?.condition ?? [];
  }

  addTo({ outline, references }: FileFacts, drafts: DraftEntry[], source: string): void {
    if (this.stretches.length === 1 && this.defaults.size === 0) return;
    // A function whose head differs between branches ends outside them, and is in every build.
    const conditionOf = ({ syntax, offset, entry }: DraftEntry): string[] => {
      const condition = this.at(syntax ? syntax.node.end - 1 : offset);
      return this.defaults.has(offset) ? [...condition, `!${entry.name}`] : condition;
    };
    for (const draft of drafts) {
      const [entry, own] = [outline.entries[draft.merged.place], conditionOf(draft)];
      if (entry && own.length > 0 && !draft.mergedInto) entry.condition = own;
    }
    for (const draft of drafts) {
      const entry = draft.mergedInto && outline.entries[draft.merged.place];
      if (entry?.condition) entry.condition = either(entry.condition, conditionOf(draft));
    }
    if (this.stretches.length === 1) return;
    let [line, at] = [1, source.indexOf("\n")];
    references.conditions = this.stretches.map(({ start, condition }) => {
      for (; at >= 0 && at < start; at = source.indexOf("\n", at + 1)) line++;
      return [line, ...condition];
    });
  }
}
