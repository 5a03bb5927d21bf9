// Trees are copied from tree-sitter's memory, whose layout is private. Its public cursor is the judge.
import { expect, test } from "bun:test";
import { languageOf, languages } from "../../src/languages";
import { loadGrammar } from "../../src/languages/core/parse";
import { casesOf, unmarked } from "./check";

const plain = ({ type, field, start, end, tokens, children }) => ({
  type,
  field,
  start,
  end,
  tokens,
  children: children.map(plain),
});

function byCursor(cursor, comments) {
  const { nodeType: type, currentFieldName: field, startIndex: start, endIndex: end } = cursor;
  const node = { type, field: field ?? undefined, start, end, tokens: " ", children: [] };
  if (!cursor.gotoFirstChild()) return node;
  do {
    if (!cursor.nodeIsNamed && !cursor.currentFieldName) node.tokens += `${cursor.nodeType} `;
    else if (cursor.nodeType.endsWith("comment")) comments.push({ start: cursor.startIndex, end: cursor.endIndex });
    else node.children.push(byCursor(cursor, comments));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

async function checkCopy(path: string, text: string) {
  const { parser, copier } = await loadGrammar(languageOf(path).grammar(path));
  const tree = parser.parse(text);
  const { root, comments } = copier.copy(tree, text);
  const expected = [];
  expect(plain(root)).toEqual({ ...byCursor(tree.walk(), expected), start: 0, end: text.length });
  expect(comments).toEqual(expected);
  tree.delete();
}

test.each(languages.map(({ name }) => name))("%s: a copied tree is what a cursor sees", async (name) => {
  const { definitions, broken, calls } = casesOf(name);
  const files = Object.values(calls).flatMap((marked) => Object.entries(unmarked(marked)));
  for (const [path, text] of [[definitions.path, definitions.source], [broken.path, broken.source], ...files]) {
    if (!languageOf(path)) continue;
    for (const variant of [text, text.slice(text.length / 3), ""]) await checkCopy(path, variant);
  }
});
