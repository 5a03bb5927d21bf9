// Each language's own parser says which functions and calls a file has.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { runGo } from "../../go";
import { loadTypeScript } from "../../typescript";

export type Parameter = { name: string; type: string; isOptional: boolean; isUnordered?: boolean };
export type Defined = {
  name: string;
  owner: string;
  calledAs: string;
  parameters: Parameter[];
  result: string;
  marks: string;
};
export type Call = { name: string; lines: [number, number]; text: string };
export type Syntax = { functions: Defined[]; calls: Call[] };

type Judge = {
  files: RegExp;
  /** A compiler holds calls to their types. */
  checksTypes: boolean;
  /** Null for a file that does not parse. */
  read(paths: string[]): Promise<(Syntax | null)[]>;
};

const lines = (paths: string[]) => new Blob([paths.join("\n")]);

export const JUDGES: Record<string, Judge> = {
  go: {
    files: /\.go$/,
    checksTypes: true,
    read: (paths) => runGo(join(import.meta.dir, "syntax.go"), [], lines(paths)),
  },
  python: {
    files: /\.py$/,
    checksTypes: false,
    read: (paths) => $`python3 -W ignore ${join(import.meta.dir, "syntax.py")} < ${lines(paths)}`.json(),
  },
  typescript: { files: /\.tsx?$/, checksTypes: true, read: readTypeScript },
};

async function readTypeScript(paths: string[]) {
  const ts = await loadTypeScript();
  return paths.map((path): Syntax => {
    const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
    const syntax: Syntax = { functions: [], calls: [] };
    const text = (node) =>
      node
        ?.getText()
        .replace(/\/\/.*|\/\*.*?\*\/|\s/g, "")
        .replace(/[,;](?=[)\]}>])/g, "") ?? "";
    const lineAt = (offset: number) => file.getLineAndCharacterOfPosition(offset).line + 1;
    const visit = (node, owner: string) => {
      const isValue = ts.isArrowFunction(node) || ts.isFunctionExpression(node);
      const holder = isValue && node.parent.initializer === node ? node.parent : node;
      const name = ts.isConstructorDeclaration(node) ? "constructor" : text(holder.name);
      const isFunction = ts.isFunctionLike(node) && name !== "";
      if (isFunction) {
        const marks = ts.getCombinedModifierFlags(holder) | ts.getCombinedModifierFlags(node);
        syntax.functions.push({
          name,
          owner,
          calledAs: name === "constructor" ? (owner.split(".").at(-1) ?? "") : name,
          parameters: node.parameters.map((each) => ({
            name: ts.isIdentifier(each.name) ? text(each.name) : "",
            type: text(each.type),
            isOptional: Boolean(each.questionToken || each.initializer || each.dotDotDotToken),
          })),
          result: text(node.type),
          marks: `${marks & (ts.ModifierFlags.Async | ts.ModifierFlags.Static | ts.ModifierFlags.Export | ts.ModifierFlags.Private)}`,
        });
      }
      if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
        const callee = node.expression.name ?? node.expression;
        syntax.calls.push({
          name: text(callee),
          lines: [lineAt(callee.getStart()), lineAt(node.end)],
          text: text(node),
        });
      }
      const isOwner = isFunction || ts.isClassLike(node) || ts.isInterfaceDeclaration(node);
      ts.forEachChild(node, (child) => visit(child, isOwner ? [owner, name].filter(Boolean).join(".") : owner));
    };
    visit(file, "");
    return syntax;
  });
}
