// The reserved words of C and C++, and what tells a macro from a name where no definition can be seen.

export type WordRole = "type" | "tag" | "specifier" | "other";

const WORDS: Record<WordRole, string> = {
  type: "void char short int long float double signed unsigned bool auto decltype typeof __typeof__ __typeof",
  tag: "struct union enum",
  specifier: "static extern inline const volatile register restrict typedef constexpr thread_local",
  other: "if else for while do switch case catch return sizeof alignof defined asm __asm__ __volatile__ __attribute__",
};

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) => words.split(/\s+/).map((word) => [word, role as WordRole])),
);

const CPP_SPECIFIERS = new Set(
  "virtual explicit friend mutable constinit consteval template typename noexcept throw override final try".split(" "),
);

export function roleOf(word: string, isCpp: boolean): WordRole | undefined {
  return (
    ROLES.get(word) ??
    (!isCpp ? undefined : word === "class" ? "tag" : CPP_SPECIFIERS.has(word) ? "specifier" : undefined)
  );
}

export const isKeyword = (word: string): boolean => ROLES.has(word);

/** In capitals, or reserved for the implementation: `API`, `__init`, `_Noreturn`, `Py_DEPRECATED`. */
export const isMacroLike = (word: string): boolean =>
  /^(?:_[_A-Z]\w*|(?:[A-Z][a-z]+_)?[A-Z][A-Z\d_]+|alignas|asm)$/.test(word);
