// ripgrep's common file types.

/** Each row: the names of a file type, then its extensions. */
const FILE_TYPES = [
  ["c", "c h"],
  ["cpp c++", "cpp cc cxx hpp hh hxx h inl"],
  ["cs csharp", "cs"],
  ["css", "css scss"],
  ["go", "go"],
  ["html", "html htm"],
  ["java", "java"],
  ["js", "js jsx mjs cjs vue"],
  ["json", "json"],
  ["kotlin", "kt kts"],
  ["md markdown", "md markdown mdx"],
  ["php", "php"],
  ["py python", "py pyi"],
  ["ruby rb", "rb gemspec rake"],
  ["rust rs", "rs"],
  ["sh", "sh bash zsh"],
  ["sql", "sql"],
  ["swift", "swift"],
  ["toml", "toml"],
  ["ts typescript", "ts tsx mts cts"],
  ["txt", "txt"],
  ["yaml", "yaml yml"],
] as const;

/** The globs of a ripgrep file type such as `py`; none for an unknown type. */
export function typeGlobs(type: string): string[] {
  const extensions = FILE_TYPES.find(([names]) => names.split(" ").includes(type))?.[1];
  return extensions?.split(" ").map((extension) => `*.${extension}`) ?? [];
}
