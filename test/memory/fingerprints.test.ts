import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { languageOf } from "../../src/languages";
import { extractFacts } from "../../src/languages/extract";
import { fingerprintOf, isSameCode } from "../../src/languages/fingerprint";
import { tokenize } from "../../src/languages/tokens";

async function fingerprint(extension: string, source: string) {
  const language = languageOf(`a.${extension}`);
  const { definitions, comments } = await extractFacts(language, `a.${extension}`, source, 30_000);
  return fingerprintOf({ language: language.name, source, comments }, definitions[0]);
}

const FUNCTIONS = {
  ts: (body) => `function f(a) {\n${body}\n}`,
  tsx: (body) => `function f(a) {\n${body}\n}`,
  py: (body) => `def f(a):\n${body.replace(/^/gm, "    ")}\n`,
  go: (body) => `package p\nfunc f(a int) {\n${body}\n}`,
  java: (body) => `class A { void f(int a) {\n${body}\n} }`,
  cs: (body) => `class A { void F(int a) {\n${body}\n} }`,
  kt: (body) => `fun f(a: Int) {\n${body}\n}`,
  swift: (body) => `func f(a: Int) {\n${body}\n}`,
  c: (body) => `int f(int a) {\n${body}\n}`,
  cpp: (body) => `int f(int a) {\n${body}\n}`,
  rb: (body) => `def f(a)\n${body}\nend`,
  php: (body) => `<?php function f($a) {\n${body}\n}`,
  rs: (body) => `fn f(a: u8) {\n${body}\n}`,
};

async function isSame(extension: string, ...bodies: [string, string]) {
  const [a, b] = await Promise.all(bodies.map((body) => fingerprint(extension, FUNCTIONS[extension](body))));
  return isSameCode(a, b);
}

test.each([
  ["ts", `g('it\\'s', "a");`, `g("it's", 'a')`],
  ["ts", "g(a, [1, 2], {b})", "g(\n  a, // why\n  [1, 2,],\n  /* and */ { b, },\n);"],
  ["ts", "return a && b || c", "return (\n  (a && b) ||\n  c\n);"],
  ["ts", "g(a!/2, h()!/ 3, !/[']/.test(a))", "g(a! / 2, h()! / 3, !/[']/.test(a));"],
  ["ts", "g(x => x ? 1 : 2)", "g((x) => (x ? 1 : 2))"],
  ["ts", "g({ 'k': .50, n: 0XFF }, new Map)", "g({ k: 0.5, n: 0xff }, new Map())"],
  ["ts", "let t: { a: 1, b: A | B }", "let t: {\n  a: 1;\n  b:\n    | A\n    | B;\n};"],
  ["ts", "g(`a ${ h('b') } c`, /['`]/)", 'g(`a ${h("b")} c`, /[\'`]/);'],
  [
    "tsx",
    "return a && <p>It's <b>so</b>, isn't it</p>",
    "return a && (\n<p>\nIt's{\" \"}\n<b>so</b>,\nisn't it\n</p>\n);",
  ],
  ["py", "return u'a', BR'b'", 'return (\n    "a",\n    rb"b",\n)'],
  ["py", "'''Old.'''\nif a and \\\n  b: g(); h()\nk()", '"""New.\n"""\nif (\n  a and b  # why\n):\n  g()\n  h()\nk()'],
  ["py", "for (k, v) in (a or b):\n  x, = k", "for k, v in a or b:\n        (x,) = k"],
  ["py", "from m import n\npass", "from m import (\n    n,\n)\npass"],
  ["go", "if (a>1) {g(T{1,2}); h()}", "if a > 1 {\n\tg(T{\n\t\t1,\n\t\t2,\n\t})\n\th()\n}"],
  [
    "rs",
    "match a { 1 => g(|x| x.0), _ => (a, 'b'), }",
    "match a {\n1 => {\ng(|x| {\nx\n.0\n})\n}\n_ => { (a, 'b') }\n}",
  ],
  ["rs", 'let s: &\'a T<\'a> = r#"""#;', 'let s: &\'a T<\n\'a,\n> = r#"""#;'],
  ["java", 'g("""\n  a\n   b""", 1);', '/* why */ g(\n"""\n      a\n       b""",\n1);'],
  ["cs", 'G(@"a\\", "b");', 'G(\n@"a\\", // why\n"b");'],
  ["kt", 'g("""\\""", 1); h()', 'g(\n"""\\""", /* a /* b */ */\n1,\n)\nh()'],
  ["swift", 'guard (a > 1) else { g(#"a"\\"#, 1) }', 'guard a > 1 else {\ng(#"a"\\"#, /* a /* b */ */\n1)\n}'],
  ["c", "#if A /* old */\nreturn (g('\"', 1));\n#endif", "#  if A\nreturn g('\"', // why\n  1);\n#  endif // A"],
  ["c", "#define X g(); h()", "#define X g(); \\\n  h()"],
  ["cpp", 'g(R"(")", 1\'000);', 'g(R"(")", /* why */\n  1\'000);'],
  [
    "rb",
    "g('a') unless (a > 1)\nh(<<~T)\n it's\nT",
    '=begin\nwhy\n=end\ng("a") unless a > 1 # why\nh(<<~T)\n   it\'s\n  T',
  ],
  ["php", "g('a', [1]); h(<<<T\n it's\n T);", 'g( # why\n"a", // and\n[1,]);\nh(<<<T\n   it\'s\n   T);'],
])("formatting is no change in %s: %j", async (extension, before, after) => {
  expect(await isSame(extension, before, after)).toBe(true);
});

test.each([
  ["ts", "return (a + b) * c", "return a + b * c"],
  ["ts", "return a - (b - c)", "return a - b - c"],
  ["ts", "return !(a && b)", "return !a && b"],
  ["ts", "return (await a).b", "return await a.b"],
  ["ts", "return (a ? b : c) ? d : e", "return a ? b : c ? d : e"],
  ["ts", "return (a || b)(c)", "return a || b(c)"],
  ["ts", "g(h(a), b)", "g(h(a, b))"],
  ["ts", "return g()", "return g"],
  ["ts", "g(', ')", "g(',')"],
  ["ts", "g('// a')", "g('// b')"],
  ["ts", "g('a')", "g(a)"],
  ["ts", "g(`a  b`)", "g(`a b`)"],
  ["ts", "g(/a b/)", "g(/ab/)"],
  ["ts", "return a < 1", "return a <= 1"],
  ["ts", "g(); h()", "h(); g()"],
  ["py", "for x in a:\n  g()\n  h()", "for x in a:\n  g()\nh()"],
  ["py", "if a: g()\nh()", "if a:\n  g()\n  h()"],
  ["py", "return (a,)", "return (a)"],
  ["py", "g((a, b))", "g(a, b)"],
  ["py", "return {'a', 'b'}", "return {'a' 'b'}"],
  ["py", "return f'{a}'", "return '{a}'"],
  ["py", "return a / 2.0", "return a / 2"],
  ["py", "return not (a or b)", "return not a or b"],
  ["py", "x = '''a'''", "x = '''b'''"],
  ["go", "g(`a\n b`)", "g(`a\nb`)"],
  ["rs", "g('a')", "g('b')"],
  ["java", 'g("""\n  a\n   b""");', 'g("""\n  a\n  b""");'],
  ["cs", 'G(@"a\n b  c");', 'G(@"a\n b c");'],
  ["kt", 'g("""// a""")', 'g("""// b""")'],
  ["swift", 'g(#"a" "b"#)', 'g(#"a""b"#)'],
  ["c", "g('a');", 'g("a");'],
  ["c", 'g("/* a */");', 'g("/* b */");'],
  ["c", "#if 0\ng();\n#endif", "#if 0\nh();\n#endif"],
  ["cpp", 'g(R"(a\n// b  c)");', 'g(R"(a\n// b c)");'],
  ["rb", "g('#{a}')", 'g("#{a}")'],
  ["rb", "g(<<~T)\n# a  b\nT", "g(<<~T)\n# a b\nT"],
  ["php", "g('$a');", 'g("$a");'],
  ["php", 'g("a\n b  c");', 'g("a\n b c");'],
])("this is a change in %s: %j", async (extension, before, after) => {
  expect(await isSame(extension, before, after)).toBe(false);
});

test.each([
  ["ts", "function walk(n) { return n.map(walk) }", "export function visit(n) { return n.map(visit) }"],
  ["ts", "function save(n) { return db.save(n) }", "function store(n) { return db.save(n) }"],
  ["py", "@route(page)\ndef page(n):\n  pass", "@route(page)\ndef view(n):\n  pass"],
  ["go", "package p\nfunc (c *Cart) Sum() {}", "package p\nfunc (c *Basket) Sum() {}"],
  ["py", "def delete(self):\n  pass", "def match(self):\n  pass"],
  ["rs", "fn a() {}", "pub(crate) fn b() {}"],
])("a new name or an export is no change in %s: %j", async (extension, before, after) => {
  expect(isSameCode(await fingerprint(extension, before), await fingerprint(extension, after))).toBe(true);
});

test("any text gives tokens in order and inside its span", () => {
  const piece = fc.constantFrom(
    ..."( ) [ ] { } , ; : ' \" ` ${ \\ / \n r#\" ''' a 1. .5 => | for in é".split(" "),
    " ",
  );
  const language = fc.constantFrom("python", "typescript", "rust", "go", "csharp", "swift");
  const property = fc.property(language, fc.array(piece, { size: "medium" }), (language, pieces) => {
    const text = pieces.join("");
    const tokens = tokenize({ language, source: `x ${text}`, comments: [] }, { start: 2, end: 2 + text.length });
    return tokens.every(({ start, end }, at) => start >= (tokens[at - 1]?.end ?? 2) && end <= 2 + text.length);
  });
  return fc.assert(property, { seed: 1, numRuns: 2000 });
});
