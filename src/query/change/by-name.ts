// The places that only the text ties to a changed definition. A common name may well be a library's, so their file must
// also know of the definition's type or module.
import { familyOf, languageOf } from "../../languages";
import type { Index } from "../../read-model/index";
import { nameOf } from "../../read-model/ref";
import type { SiteRow } from "../../read-model/sites";
import type { SymbolRow } from "../../store/symbols";
import { isTerm } from "../../store/words";
import { baseNameOf, parentOf } from "../../workspace/paths";
import { chunksNear } from "../chunks";
import { type ChangedFunction, holdsWord, wordPattern } from "./functions";
import type { Bounds } from "./revision";
import type { OpenSites, Place } from "./sites";

const COMPOUND_NAME = /[a-z\d][A-Z]|[a-zA-Z\d]_[a-zA-Z]/;

export class ByName {
  private readonly isMember: boolean;
  /** The words by which a file shows that it knows of the definition. */
  private readonly homes: string[];
  /** The name as other code writes it: as a member of a type, or by itself or behind its module. */
  private readonly mention: RegExp;
  private readonly verdicts = new Map<string, boolean>();

  /** `left` is shared by all the definitions of a change. */
  constructor(
    private readonly index: Index,
    private readonly changed: ChangedFunction,
    private readonly symbol: SymbolRow | undefined,
    private readonly left: Pick<Bounds, "passages" | "scannedChars">,
  ) {
    const { was, revision, language } = changed;
    const home = revision.before.path;
    const isByDirectory = language.dialect.signatures.module === "directory";
    const module = isByDirectory ? baseNameOf(parentOf(home)) : baseNameOf(home).replace(/\..*/, "");
    const owners = symbol ? [nameOf({ qualified: symbol.owner })] : (was.scope.match(/\b[A-Z]\w*/g) ?? []);
    this.isMember = owners.some(Boolean) || (!symbol && was.scope !== "");
    this.homes = (this.isMember ? owners : [module]).filter(Boolean);
    const before = this.isMember
      ? String.raw`(?<=\.|->|::)`
      : String.raw`(?:(?<!\.)|(?<=\b${RegExp.escape(module)}\.))`;
    this.mention = wordPattern(was.name, before);
  }

  /** Of a call whose target is unknown. `isUnique` says that no unrelated definition has the name. */
  mayBeCalledAt({ path, lines }: SiteRow, isUnique: boolean): boolean {
    const { name } = this.changed.was;
    if (!this.isInItsLanguage(path)) return false;
    if (isUnique && COMPOUND_NAME.test(name)) return true;
    // While it is indexed, the calls of a function outside any type are resolved.
    if (this.symbol?.name === name && !(isUnique && this.isMember)) return false;
    const isMentioned = (line: number): boolean => this.mention.test(this.index.disk.lines(path)[line - 1] ?? "");
    return (this.isMember || (JSON.parse(lines) as number[]).some(isMentioned)) && this.isKnownIn(path);
  }

  /** The index keeps nothing of an import that leads nowhere, nor of the uses behind it, so the text has to tell. */
  mentions(sites: OpenSites): Place[] {
    const { name } = this.changed.was;
    const chunks = isTerm(name) ? chunksNear(this.index.code, [name], [""], this.left.passages) : [];
    return [...new Set(chunks.map(({ path }) => path))]
      .filter((path) => this.isInItsLanguage(path) && this.isKnownIn(path))
      .sort()
      .flatMap((path) => sites.mentions(this.changed, path, this.mention));
  }

  private isInItsLanguage(path: string): boolean {
    return familyOf(languageOf(path)) === familyOf(this.changed.language);
  }

  private isKnownIn(path: string): boolean {
    return this.verdicts.getOrInsertComputed(path, () => {
      const { revision, language } = this.changed;
      const home = revision.before.path;
      const lines = this.left.scannedChars > 0 ? this.index.disk.lines(path) : [];
      this.left.scannedChars -= lines.reduce((sum, { length }) => sum + length + 1, 0);
      const sharesModule = language.dialect.signatures.module === "directory" && parentOf(path) === parentOf(home);
      return (
        lines.length > 0 &&
        (path === home ||
          (sharesModule && !this.isMember) ||
          this.homes.some((word) => lines.some((line) => holdsWord(line, word))))
      );
    });
  }
}
