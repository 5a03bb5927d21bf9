// The definitions that, by their own text, may be called without being named.
import type { Reader } from "./reader";
import type { DraftEntry } from "./scope";

/** Entry points, tests, operators, destructors and special methods. */
const IMPLICIT_NAME = /^(?:__\w+__$|[~<>=!+*/%&|^[-]|operator\b|main$|[Tt]est(?![a-z]))/;
const TEST_CLASS = /[a-z]Tests?$/;
/** A decorator, an annotation or an attribute, or a word that offers a function to other code. */
const MARK = /@[\w.:]+|#\[[^\]]{0,40}|^\[|\b(?:__attribute__|override|extern|operator|partial void)\b/g;
const PRIVATE = /\bprivate\b/;
const MAX_HEAD_CHARS = 2000;
const MAX_COMMENT_CHARS = 600;

/** Their places. The methods that a decorated class or a mixin offers are among them. */
export function implicitlyCalled({ language, path }: Reader, source: string, definitions: DraftEntry[]): number[] {
  const { implicitNames, plainMarks, commentMark, constructorName, declaresOverrides, overrideMark } = language;
  if (language.implicitFiles?.test(path)) return definitions.map(({ place }) => place);
  const marked = new Set<DraftEntry | undefined>();
  return definitions.flatMap((draft) => {
    const { entry, scope, syntax, place } = draft;
    if (!syntax || entry.kind === "macro") return [];
    const { start } = syntax.node;
    const head = source.slice(start, Math.min(syntax.name.start, start + MAX_HEAD_CHARS));
    if (head.match(MARK)?.some((mark) => !plainMarks?.test(mark))) marked.add(draft);
    if (commentMark?.test(source.slice(Math.max(0, start - MAX_COMMENT_CHARS), start))) marked.add(draft);
    const ownerName = scope.attachedTo?.name.replace(/.*\./, "") ?? scope.owner?.entry.name;
    const isConstructor = entry.name === constructorName || entry.name === ownerName;
    const isHook =
      entry.kind === "method" &&
      (isConstructor ||
        (!declaresOverrides && (marked.has(scope.owner) || ownerName?.endsWith("Mixin")) && !PRIVATE.test(head)) ||
        overrideMark?.test(source.slice(start, syntax.body?.start ?? syntax.node.end)));
    const hasSpecialName =
      IMPLICIT_NAME.test(entry.name) ||
      implicitNames?.test(entry.name) ||
      (entry.kind === "class" && TEST_CLASS.test(entry.name));
    return marked.has(draft) || isHook || hasSpecialName ? place : [];
  });
}
