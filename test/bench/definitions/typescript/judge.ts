// The TypeScript compiler's parser, which reads JavaScript too.
import { join } from "node:path";
import { loadTypeScript } from "../../typescript";
import type { Definition, Judge } from "../compare";

const ts = await loadTypeScript();

export const judge: Judge = async (root, files) => {
  const definitions: Definition[] = [];
  for (const path of files) {
    const file = ts.createSourceFile(path, await Bun.file(join(root, path)).text(), ts.ScriptTarget.Latest, true);
    const visit = (node) => {
      const kind = kindOf(node);
      for (const name of kind ? namesOf(node) : []) {
        const line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
        const text = name.text ?? name.getText();
        const optional = isOptional(node, name) || ts.findAncestor(node.parent, ts.isFunctionLike) !== undefined;
        definitions.push({ path, line, name: text, scope: `${scopeOf(node)}`, kind, optional });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return definitions;
};

function kindOf(node): Definition["kind"] | undefined {
  const typeTests = [ts.isClassLike, ts.isInterfaceDeclaration, ts.isTypeAliasDeclaration, ts.isEnumDeclaration];
  if (typeTests.some((test) => test(node))) return "type";
  if (ts.isFunctionLike(node) || (node.type && ts.isFunctionTypeNode(node.type))) return "function";
}

const isExpression = (node) => ts.isFunctionExpression(node) || ts.isArrowFunction(node) || ts.isClassExpression(node);

const isWrapper = (node) =>
  ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node);

/** An expression is named by what it is assigned to, as in `A.prototype.b = function () {}`, then by its own name. */
function namesOf(node) {
  if (ts.isConstructorDeclaration(node))
    return node.getChildren().filter(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword);
  const names = [];
  if (isExpression(node)) {
    let holder = ts.findAncestor(node.parent, (outer) => !isWrapper(outer));
    for (
      ;
      ts.isBinaryExpression(holder) && holder.operatorToken.kind === ts.SyntaxKind.EqualsToken;
      holder = holder.parent
    )
      names.push(ts.isIdentifier(holder.left) ? holder.left : holder.left.name);
    if (holder.initializer) names.push(holder.name);
  }
  return [...names, node.name].filter((name) => name && name.text !== "exports" && !ts.isComputedPropertyName(name));
}

/** Overloads share a parent. An expression has none, so its names stand apart from every other's. */
const scopeOf = (node) => (isExpression(node) ? node.pos : `in ${node.parent.pos}`);

/** Accessors and function-typed properties are as much values as functions; a second name is an alias. */
const isOptional = (node, name) =>
  ts.isAccessor(node) || (kindOf(node) === "function" && !ts.isFunctionLike(node)) || name !== namesOf(node)[0];
