import grammar from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "file" };
import { inertFor, type Language, words } from "../../core/language";
import { withoutConditionals } from "../shared/conditionals";
import { dialect } from "./dialect";
import { conversions, types, values } from "./meanings";
import { begin, locate, namespaceRules } from "./namespaces";
import { rules } from "./rules";

export const csharp: Language = {
  name: "csharp",
  aliases: ["c#", "cs", "c_sharp"],
  extensions: [".cs"],
  dialect,
  grammar: () => grammar,
  repair: (source) => withoutConditionals(source, (code) => /^[\w[{].*[;}\]]$/s.test(code)),
  begin,
  rules: { ...namespaceRules, ...rules },
  values,
  types,
  implicitNames:
    /^(?:Main|Deconstruct|Get(?:Async)?Enumerator|GetAwaiter|MoveNext|Current|Dispose(?:Async)?|Add|Invoke(?:Async)?|Configure(?:Services)?|ShouldSerialize\w+)$/,
  findsSubclasses: true,
  inert: {
    ...inertFor("using_directive"),
    identifier: ({ field, parent }) =>
      field === "name" && (parent?.type === "argument" || parent?.type === "parameter"),
  },
  bareMembers: "methods",
  openNamespaces: true,
  constructorsBearTypeName: true,
  overloads: {
    conversions,
    top: "object",
    membersHideExtensions: true,
    lists:
      /^(\[\]|I?(ReadOnly|Immutable)?(List|Collection|Array)|IEnumerable|IQueryable|ISet|HashSet|(Value)?Task|Queue|Stack|ObservableCollection)$/,
    maps: /^I?(ReadOnly|Immutable|Concurrent|Sorted)?Dictionary$/,
  },
  holders: {
    element: words("First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find Peek Pop Dequeue"),
    same: words("Where OrderBy OrderByDescending ThenBy Skip Take Distinct ToList ToArray"),
    visit: words("Where Select SelectMany Any All Count First FirstOrDefault Single Find ForEach OrderBy GroupBy Sum"),
  },
  locate,
};
