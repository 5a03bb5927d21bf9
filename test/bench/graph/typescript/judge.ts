// Asks the TypeScript checker what each call names.
import { join, relative } from "node:path";
import { filesOf } from "../../source";
import { loadTypeScript } from "../../typescript";
import { isCounted, type Judgement, type Site, type Verdict } from "../site";

const ts = await loadTypeScript();

export async function judge(root: string): Promise<Judgement> {
  const files = filesOf(root, ["ts", "tsx"]);
  const { config = {} } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const defaults = { strict: true, target: "esnext", module: "preserve", jsx: "preserve", types: [] };
  const { options } = ts.parseJsonConfigFileContent(
    { compilerOptions: { ...defaults, ...config.compilerOptions }, files },
    ts.sys,
    root,
  );
  const program = ts.createProgram(
    files.map((file) => join(root, file)),
    options,
  );
  const checker = program.getTypeChecker();

  function placeOf(node) {
    const file = node.getSourceFile();
    return { path: relative(root, file.fileName), line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
  }
  const isInRepository = (node) => node.getSourceFile().fileName.startsWith(`${root}/`);
  const throughImports = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  /** The declarations of a value. Overloads are one declaration, at the body. */
  function declarationsOf(symbol) {
    const values = (throughImports(symbol)?.declarations ?? []).filter(
      (node) => !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node) && !ts.isModuleDeclaration(node),
    );
    const isOverload = (node) => !node.body && values.some((other) => other.body && other.parent === node.parent);
    return values.filter((node) => !isOverload(node));
  }

  /** What a declaration merely renames: `const a = b.c`, `const { c } = b`, `{ c }` or `{ a: c }`. */
  function renamedBy(node) {
    if (ts.isShorthandPropertyAssignment(node)) return checker.getShorthandAssignmentValueSymbol(node);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
      return checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText());
    const name = node.initializer && !ts.isParameter(node) && nameOf(node.initializer);
    return name ? checker.getSymbolAtLocation(name) : undefined;
  }

  function verdictOn(name): Pick<Site, "verdict" | "targets"> {
    const isSuper = name.kind === ts.SyntaxKind.SuperKeyword;
    const symbol = checker.getSymbolAtLocation(isSuper ? (nameOf(baseClassOf(name)) ?? name) : name);
    const declarations = declarationsOf(symbol);
    // A name without declarations is global or comes from a package; a member without any has an untyped receiver.
    if (declarations.length === 0)
      return { verdict: ts.isPropertyAccessExpression(name.parent) ? "unknown" : "external", targets: [] };
    const answers = new Set(declarations);
    for (const node of answers) for (const renamed of declarationsOf(renamedBy(node))) answers.add(renamed);
    const verdicts = declarations.filter(isInRepository).map(verdictFor);
    return {
      verdict: verdicts.find(isCounted) ?? verdicts[0] ?? "external",
      targets: [...answers].filter(isInRepository).map((node) => placeOf(ts.getNameOfDeclaration(node) ?? node)),
    };
  }

  const sites: Site[] = [];
  const uses: Judgement["uses"] = [];
  const called = new Set();
  function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
    if (ts.isIdentifier(node) && !called.has(node) && !isDeclaredBy(node) && !ts.isPartOfTypeNode(node)) {
      const { verdict, targets } = verdictOn(node);
      if (verdict === "function" || verdict === "method") uses.push({ ...placeOf(node), name: node.text, targets });
    }
    const callee = calleeOf(node);
    const name = callee && nameOf(callee);
    called.add(name);
    if (name) sites.push({ ...placeOf(name), name: name.getText(), ...verdictOn(name) });
    else if (callee) sites.push({ ...placeOf(callee), name: "", verdict: "unnamed", targets: [] });
    ts.forEachChild(node, visit);
  }
  for (const file of files) visit(program.getSourceFile(join(root, file)));
  return { files, sites, uses };
}

const isDeclaredBy = (name) =>
  ts.isExportAssignment(name.parent) || (name.parent.name === name && !ts.isPropertyAccessExpression(name.parent));

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  if (ts.isDecorator(node) && !ts.isCallExpression(node.expression)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  if (ts.isJsxOpeningLikeElement(node)) return node.tagName;
}

function nameOf(node) {
  if (!node) return undefined;
  if (ts.isPropertyAccessExpression(node)) return node.name;
  if (ts.isIdentifier(node) || node.kind === ts.SyntaxKind.SuperKeyword) return node;
  const wrappers = [ts.isParenthesizedExpression, ts.isNonNullExpression, ts.isAssertionExpression];
  return wrappers.some((isWrapper) => isWrapper(node)) ? nameOf(node.expression) : undefined;
}

const baseClassOf = (node) =>
  ts.findAncestor(node, ts.isClassLike)?.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    ?.types[0].expression;

function verdictFor(node): Verdict {
  const isParameterProperty = ts.isParameterPropertyDeclaration(node, node.parent);
  const holder = isParameterProperty ? node.parent.parent : node.parent;
  if (ts.findAncestor(holder, (outer) => ts.isFunctionLike(outer) || ts.isBlock(outer))) return "local";
  const holdsFunction = node.initializer && ts.isFunctionLike(node.initializer);
  if (ts.isClassLike(node)) return "class";
  if (ts.isTypeElement(node) && !ts.isClassLike(holder)) return "interface member";
  if (ts.isVariableDeclaration(node) || ts.isBindingElement(node)) return holdsFunction ? "function" : "variable";
  if (ts.isMethodDeclaration(node) || holdsFunction) return "method";
  return ts.isFunctionDeclaration(node) ? "function" : "field";
}
