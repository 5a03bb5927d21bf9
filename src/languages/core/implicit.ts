// The definitions that, by their own text, may be called without being named.
import type { Language } from "./language";
import type { DraftEntry } from "./scope";

/** Entry points, tests, operators, destructors and special methods. */
const IMPLICIT_NAME = /^(?:__\w+__$|[~<>=!+*/%&|^[-]|operator\b|main$|[Tt]est(?![a-z]))/;
/** A decorator, an annotation or an attribute, or a word that offers a function to other code. */
const MARK = /@[\w.:]+|#\[[^\]]{0,40}|^\[|\b(?:__attribute__|override|extern)\b/g;
const MAX_HEAD_CHARS = 2000;

/** Their places. The methods of a decorated class are among them. */
export function implicitlyCalled(language: Language, source: string, definitions: DraftEntry[]): number[] {
  const { implicitNames, plainMarks, constructorName, declaresOverrides, overrideMark } = language;
  const marked = new Set<DraftEntry | undefined>();
  return definitions.flatMap((draft) => {
    const { entry, scope, syntax, place } = draft;
    if (!syntax || entry.kind === "macro") return [];
    const head = source.slice(syntax.node.start, Math.min(syntax.name.start, syntax.node.start + MAX_HEAD_CHARS));
    if (head.match(MARK)?.some((mark) => !plainMarks?.test(mark))) marked.add(draft);
    const ownerName = scope.attachedTo?.name.replace(/.*\./, "") ?? scope.owner?.entry.name;
    const isConstructor = entry.name === constructorName || entry.name === ownerName;
    const isHook =
      entry.kind === "method" &&
      (isConstructor ||
        (marked.has(scope.owner) && !declaresOverrides) ||
        overrideMark?.test(source.slice(syntax.node.start, syntax.body?.start ?? syntax.node.end)));
    const hasSpecialName = IMPLICIT_NAME.test(entry.name) || implicitNames?.test(entry.name);
    return marked.has(draft) || isHook || hasSpecialName ? place : [];
  });
}
