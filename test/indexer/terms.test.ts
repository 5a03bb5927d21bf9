import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { isTerm, partsOf, storedTerms, wordsIn } from "../../src/store/words";

test.each([
  ["parseHTTPHeader", "parsehttpheader parse http header "],
  ["__init__ $user utf8Text 3rd x", "__init__ init $user user utf8text utf8 text "],
  ["ab AB ab_cd ab ab", "ab ab ab_cd ab cd "],
  ["ΟΔΟΣ größeZahl", "οδος größezahl größe zahl "],
  ["", ""],
])("the terms of %p", (text, terms) => expect(storedTerms(text)).toBe(terms));

test("a text is stored under the words and parts that a query is split into", () => {
  const unit = fc.constantFrom(..."aabbAB__$1  .\nİÉ×語😀", "ab_cd", "HTTPs");
  const holds = (text: string) => {
    const all = wordsIn(text)
      .filter(isTerm)
      .flatMap((word) => [word, ...partsOf(word).filter((part) => part !== word && isTerm(part))])
      .map((term) => `${term.toLowerCase()} `);
    const kept = all.filter((term, at) => all.slice(0, at).filter((earlier) => earlier === term).length < 3);
    expect(storedTerms(text)).toBe(kept.join(""));
  };
  return fc.assert(fc.property(fc.string({ unit, maxLength: 300, size: "max" }), holds), { seed: 1, numRuns: 300 });
});
