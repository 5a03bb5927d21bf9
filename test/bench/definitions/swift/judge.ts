// The outline that Swift's own language server, SourceKit-LSP, gives of each file.
import { join } from "node:path";
import { scratchFolder } from "../../cache";
import { startLanguageServer } from "../../language-server";
import { debian13Files } from "../../registries";
import type { Definition, Judge } from "../compare";

// The protocol's SymbolKind numbers.
const [EXTENSION, CLASS, METHOD, CONSTRUCTOR, ENUM, PROTOCOL, FUNCTION] = [3, 5, 6, 9, 10, 11, 12];
const [STRUCT, OPERATOR, TYPE_PARAMETER] = [23, 25, 26];

export const judge: Judge = async (root, files) => {
  const swift = await debian13Files("swiftlang=6.0.3-2", "libswiftlang=6.0.3-2", "libc6", "libstdc++6");
  const [libraries, toolchain] = [join(swift, "usr/lib/x86_64-linux-gnu"), join(swift, "usr/libexec/swift")];
  await using home = await scratchFolder();
  // The server needs Debian 13's C library, so it is started through that library's loader.
  using server = await startLanguageServer(
    root,
    [`${libraries}/ld-linux-x86-64.so.2`, "--library-path", libraries, `${toolchain}/bin/sourcekit-lsp`],
    { HOME: home.path, SOURCEKIT_TOOLCHAIN_PATH: toolchain },
  );
  await server.open(files, "swift");

  const definitions: Definition[] = [];
  for (const path of files) {
    const lines = (await Bun.file(join(root, path)).text()).split("\n");
    const visit = (
      scope: string,
      isLocal: boolean,
      { name: label, kind, selectionRange: { start }, children = [] },
    ) => {
      const name = label.replace(kind === EXTENSION ? /.*\./ : /\(.*/, "");
      const entry = { path, line: start.line + 1, name, scope };
      // Aliases and associated types share their number with generic parameters.
      const isAlias =
        kind === TYPE_PARAMETER && /(typealias|associatedtype)\s+$/.test(lines[start.line].slice(0, start.character));
      // `infix operator +-` gives an operator its syntax, and is no function.
      const declaresOperator = kind === OPERATOR && !/\bfunc\b/.test(lines[start.line]);
      const isType = [EXTENSION, CLASS, ENUM, PROTOCOL, STRUCT].includes(kind);
      if ([METHOD, CONSTRUCTOR, FUNCTION, OPERATOR].includes(kind) && !declaresOperator) {
        definitions.push({ ...entry, kind: "function", optional: isLocal || name === "deinit" });
      } else if (isAlias || isType) {
        definitions.push({ ...entry, kind: "type", optional: isLocal || kind === EXTENSION });
      }
      for (const child of children) visit(`${scope}.${label}`, isLocal || !isType, child);
    };
    for (const symbol of await server.ask("documentSymbol", path)) visit("", false, symbol);
    // The outline leaves out subscripts.
    for (const [index, text] of lines.entries()) {
      if (!/\bsubscript\s*[(<]/.test(text)) continue;
      definitions.push({ path, line: index + 1, name: "subscript", scope: "", kind: "function", optional: true });
    }
  }
  return definitions;
};
