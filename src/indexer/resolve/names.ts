// Finds names in files, modules and packages.
import type { Located } from "../../languages/core/language";
import { MODULE_VALUE } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { choose } from "./choose";
import { entriesNamed, fullName, isTopLevel, namespaceOf } from "./entries";
import type { Evaluation, NameLookup } from "./evaluation";
import { extensionsOf, foreignNamed } from "./foreign";
import { fileKey, topKey } from "./keys";
import { pickOverload } from "./overloads";
import type { Repository, Source } from "./repository";
import type { Unit } from "./unit";
import {
  type Context,
  type Declared,
  type Found,
  isType,
  type Known,
  MISSING,
  OUTSIDE,
  oneOf,
  type Value,
  type Want,
} from "./values";
import { Wildcards } from "./wildcards";

export class Names implements NameLookup {
  private readonly wildcards: Wildcards;
  private readonly known = new Map<Source, Map<Want, Map<string, Value>>>();

  constructor(
    private readonly evaluator: Evaluation,
    private readonly repository: Repository,
    /** The file whose calls are being resolved. */
    private readonly origin: Source,
    private readonly unit: Unit | undefined,
  ) {
    this.wildcards = new Wildcards(evaluator, (source, name, want) => this.exportOf(source, name, want));
  }

  /** A name used in a file, outside any type or function that has it. */
  inFile(source: Source, name: string, want: Want): Value {
    if (typeof want === "object" || !this.wildcards.isIdle) return this.findInFile(source, name, want);
    const known = this.known.getOrInsertComputed(source, () => new Map()).getOrInsertComputed(want, () => new Map());
    if (known.has(name)) return known.get(name);
    const { refusals } = this.evaluator;
    const value = this.findInFile(source, name, want);
    if (this.evaluator.refusals === refusals) known.set(name, value);
    return value;
  }

  private findInFile(source: Source, name: string, want: Want): Value {
    const own = this.unit ? MISSING : this.atTopLevel(source, name, want);
    if (own !== MISSING) return own;
    const { outline, language, path } = source;
    this.repository.dependencies.add(fileKey(path));
    const sibling = outline.package === undefined ? MISSING : this.inPackage(outline.package, source, name, want);
    if (sibling !== MISSING) return sibling;
    const brought = this.inWildcards(
      entriesNamed(source, "*", (entry) => isTopLevel(entry) && entry.visibleTo !== "importers"),
      name,
      want,
    );
    if (brought !== MISSING) return brought;
    const unasked = language.unaskedImport?.(name, path, this.repository.files);
    if (unasked) return this.evaluator.evaluate(unasked, source, {}, want);
    if (language.overloads && !language.openNamespaces) return foreignNamed(name, source);
    if (this.unit) return this.unit.isDefinedSomewhere(name) ? undefined : OUTSIDE;
    if (!language.openNamespaces)
      return this.located(language.locateName?.(name, path, this.repository.files), source) ?? OUTSIDE;
    const global = outline.package ? this.inPackage("", source, name, want) : MISSING;
    return global === MISSING ? { is: "package", name, from: source } : global;
  }

  located(located: Located, from: Source): Value {
    if (located === undefined || located === "outside") return located && OUTSIDE;
    if ("package" in located) return { is: "package", name: located.package, from };
    return { is: "module", path: located.path, source: this.repository.source(located.path), from };
  }

  member(owner: Known, name: string, want: Want): Found {
    switch (owner.is) {
      case "module": {
        const { source, path, from } = owner;
        const found = source ? this.inModule(source, name, want) : MISSING;
        if (found !== MISSING && found !== undefined) return found;
        const nested = this.located(from.language.locateMember?.(name, path, this.repository.files), from);
        if (nested || found === undefined || name === MODULE_VALUE) return nested ?? found;
        const whole = this.member(owner, MODULE_VALUE, "value");
        return whole === MISSING || !whole ? MISSING : this.evaluator.findMember(whole, name, want);
      }
      case "package":
        return this.inPackage(owner.name, owner.from, name, want);
      case "instance":
        return this.evaluator.types.member(owner, name, want, false);
      case "foreign":
        return this.pick(extensionsOf(this.evaluator, owner, name), want, { receiver: owner });
      case "symbol": {
        if (isType(owner.entry) || (owner.entry.kind === "module" && owner.source.language.reaches))
          return this.evaluator.types.member({ is: "instance", type: owner, typeArguments: [] }, name, want, true);
        if (owner.entry.kind === "module" && owner.source.language.openNamespaces) {
          const found = this.inPackage(fullName(owner), owner.source, name, want);
          if (found !== MISSING) return found;
        }
        const own = this.pick(this.evaluator.types.ownMembers(owner, name), want, owner.context);
        return own === MISSING ? this.inWildcards(this.evaluator.types.ownMembers(owner, "*"), name, want) : own;
      }
      default:
        return MISSING;
    }
  }

  /** As the file itself sees it. */
  private atTopLevel(source: Source, name: string, want: Want): Found {
    const own = this.topLevelEntries(source, name, "importers");
    // A prototype, or one overload of several, is not the last word on a name that other files share.
    const isShared = ({ entry }: Declared): boolean =>
      !!entry.kind && !entry.visibleTo && (!!entry.declaredOnly || !!entry.arity);
    return source.outline.package !== undefined && own.every(isShared) ? MISSING : this.pick(own, want, {});
  }

  private exportOf(source: Source, name: string, want: Want): Found {
    return this.pick(this.topLevelEntries(source, name, "file"), want, {});
  }

  private topLevelEntries(source: Source, name: string, hidden: Entry["visibleTo"]): Declared[] {
    this.repository.dependencies.add(topKey(source.path, name));
    return entriesNamed(source, name, (entry) => isTopLevel(entry) && entry.visibleTo !== hidden);
  }

  private inModule(source: Source, name: string, want: Want): Found {
    const found = this.exportOf(source, name, want);
    if (found !== MISSING || name === "default" || name === MODULE_VALUE) return found;
    this.repository.dependencies.add(fileKey(source.path));
    return this.wildcards.exportedBy(source, name, want);
  }

  inWildcards(wildcards: Declared[], name: string, want: Want): Found {
    return wildcards.length > 0 ? this.wildcards.through(wildcards, name, want) : MISSING;
  }

  private inPackage(packageName: string, from: Source, name: string, want: Want): Found {
    this.repository.dependencies.add(topKey(from.path, name));
    if (this.unit) return this.pick(this.unit.find(packageName, name, from, want), want, {});
    const candidates = [...new Set([from, ...this.repository.defining(name, from.language)])].flatMap((source) => {
      if (source.outline.package === undefined) return [];
      return entriesNamed(source, name, (entry) => {
        const isReachable = !!entry.kind && !entry.attachedTo && (entry.visibleTo !== "file" || source === from);
        const owner = source.outline.entries[entry.owner ?? -1];
        return isReachable && (!owner || owner.kind === "module") && namespaceOf(source, entry) === packageName;
      });
    });
    return this.pick(candidates, want, {});
  }

  pick(namesakes: Declared[], want: Want, context: Context): Found {
    const candidates = namesakes.length > 0 ? this.evaluator.eligible(namesakes, want) : namesakes;
    if (candidates.length === 0) return MISSING;
    if (typeof want === "object")
      return pickOverload(
        this.evaluator,
        candidates.map((each) => ({ ...each, context, distance: 0 })),
        want,
        false,
      );
    const values = choose(candidates, want, this.origin).map((each) => this.evaluator.declared(each, context, want));
    return values.length === 1 ? values[0] : oneOf(values);
  }
}
