// Fixtures are tiny repositories with the answers marked in them. A mark stands just before a name:
//   «label:»name   a definition that other marks refer to
//   «label»name    a call of that definition
//   «?»name        a possible call
//   «extends label»name, «overrides label»name   on a definition; several marks may stand in a row
// Every resolved call must be marked. So must every possible call of a name that the fixture defines.
import { expect } from "bun:test";
import { extractAll, resolveAll, type Texts } from "./project";

export interface LanguageCases {
  /** One file with every kind of definition, and each as `kind qualified: signature`, in order. */
  definitions: { path: string; source: string; expected: string[] };
  /** What people grep for to find a definition, and the name that it must yield. */
  searches: Record<string, string>;
  /** A file with a syntax error, and the qualified names that it must still give. */
  broken: { path: string; source: string; expected: string[] };
  /** Marked repositories, by what they show. */
  calls: Record<string, Texts>;
}

export const casesOf = (language: string): LanguageCases => require(`./cases/${language}`).cases;

const MARK = /«([^»]*)»/g;

export const unmarked = (marked: Texts): Texts =>
  Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace(MARK, "")]));

/** The facts that the marks state, each as `path:line name -> path:line`. */
export function markedFacts(marked: Texts): string[] {
  const marks = Object.entries(marked).flatMap(([path, text]) =>
    [...text.matchAll(MARK)].map(({ 1: mark, index }) => ({
      mark,
      place: `${path}:${text.slice(0, index).split("\n").length}`,
      name: /^[^\s()<{:;=,.[/>!]*(?:=(?=\())?/.exec(text.slice(index).replace(MARK, ""))?.[0],
    })),
  );
  const definition = (label: string): string => {
    const found = marks.find(({ mark }) => mark === `${label}:`);
    if (!found) throw new Error(`no definition is marked «${label}:»`);
    return `${found.name} ${found.place}`;
  };
  return marks
    .filter(({ mark }) => !mark.endsWith(":"))
    .map(({ mark, place, name }) => {
      const [first, label] = mark.split(" ");
      if (label) return `${place} ${first} ${definition(label)}`;
      return mark === "?" ? `${place} may call ${name}` : `${place} calls ${definition(mark)}`;
    })
    .sort();
}

/** Relations are only compared in a fixture that marks one. */
export async function checkCalls(marked: Texts): Promise<void> {
  const texts = unmarked(marked);
  const facts = await extractAll(texts);
  const defined = new Set([...facts.values()].flatMap(({ definitions }) => definitions.map(({ name }) => name)));
  const expected = markedFacts(marked);
  const marksRelations = expected.some((fact) => / (extends|overrides) /.test(fact));
  const definitionAt = (path: string, place: number) => facts.get(path).definitions[place];
  const describe = ({ path, definition }) => {
    const { name, line } = definitionAt(path, definition);
    return `${name} ${path}:${line}`;
  };
  const found = [...resolveAll(texts, facts)].flatMap(([path, { calls, relations }]) => [
    ...calls
      .filter(({ name, target }) => target || defined.has(name))
      .map(({ line, name, target }) => `${path}:${line} ${target ? `calls ${describe(target)}` : `may call ${name}`}`),
    ...(marksRelations ? relations.filter(({ kind }) => kind === "extends" || kind === "overrides") : []).map(
      ({ kind, definition, target }) => {
        return `${path}:${definitionAt(path, definition).line} ${kind} ${describe(target)}`;
      },
    ),
  ]);
  expect(found.sort()).toEqual(expected);
}
