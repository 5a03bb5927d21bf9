// Which of several definitions a piece of code meets, when each is only part of some builds.
import type { BuildVerdict, TraitRules } from "../../../languages/core/language";
import type { Entry } from "../../../languages/facts";
import { entriesNamed, isTopLevel } from "../entries";
import { topKey } from "../keys";
import type { Repository, Source } from "../repository";
import type { Declared } from "../values";

const MAX_MODULE_DEPTH = 16;
/** More namesakes than this are not told apart, since each caller would judge them all anew. */
const MAX_RIVALS = 64;

export class Builds {
  private readonly verdicts = new Map<Entry, BuildVerdict>();
  private fileCondition: string[] | undefined;
  private undeclared: boolean | undefined;
  private assumed: string[] | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly rules: TraitRules,
    private readonly origin: Source,
    /** That of the code whose calls are being resolved, without its file's. */
    private readonly condition: string[],
  ) {}

  /** Those of the default build, or else of any build that has the calling code. */
  likeliest(candidates: Declared[]): Declared[] {
    if (candidates.length > MAX_RIVALS || !candidates.some(({ entry }) => entry.condition)) return candidates;
    const byVerdict = Map.groupBy(candidates, (candidate) => this.verdictOn(candidate));
    return byVerdict.get("default") ?? byVerdict.get("other") ?? [];
  }

  likeliestFirst(candidates: Declared[]): Declared[] {
    if (!candidates.some(({ entry }) => entry.condition)) return candidates;
    const byVerdict = Map.groupBy(candidates, (candidate) => this.verdictOn(candidate));
    return [...(byVerdict.get("default") ?? []), ...(byVerdict.get("other") ?? [])];
  }

  /** Whether the default build lacks a definition of the file that is being resolved. */
  isLeftOut({ condition = [] }: Entry): boolean {
    const { origin, repository } = this;
    const whole = this.expanded([...condition, ...this.ofOrigin()]);
    return whole.length > 0 && this.rules.judge(whole, [], origin.path, repository.files) !== "default";
  }

  /** Whether no module has the file's name, as when a `#[path]` loads it. Its builds are then unknown. */
  isUndeclared(): boolean {
    if (this.undeclared === undefined) {
      const { files } = this.repository;
      const parent = this.rules.parentModule(this.origin.path, files);
      this.undeclared = !!parent && !files.declares(parent.path, parent.name);
    }
    return this.undeclared;
  }

  private ofOrigin(): string[] {
    this.fileCondition ??= this.conditionOf(this.origin, 0);
    return this.fileCondition;
  }

  private verdictOn({ entry, source }: Declared): BuildVerdict {
    const { condition } = entry;
    if (!condition) return "default";
    this.assumed ??= this.expanded([...this.condition, ...this.ofOrigin()]);
    const { assumed, rules, repository } = this;
    return this.verdicts.getOrInsertComputed(entry, () =>
      rules.judge(this.expanded(condition), assumed, source.path, repository.files),
    );
  }

  /** With what each macro among them stands for. */
  private expanded(condition: string[]): string[] {
    const { repository, origin } = this;
    return condition.flatMap((predicate) => {
      if (!predicate.endsWith("!")) return predicate;
      const name = predicate.slice(0, -1);
      repository.dependencies.add(topKey(origin.path, name));
      const [home] = repository.defining(name, origin.language);
      const imposed = home && entriesNamed(home, name, ({ kind }) => kind === "macro")[0]?.entry.value;
      return imposed?.[0] === "when" ? (imposed.slice(2) as string[]) : [];
    });
  }

  /** A file is in the builds that have its declaration as a module. */
  private conditionOf({ path }: Source, depth: number): string[] {
    const { repository } = this;
    const declared = depth < MAX_MODULE_DEPTH ? this.rules.parentModule(path, repository.files) : undefined;
    const parent = declared && repository.source(declared.path);
    if (!parent) return [];
    repository.dependencies.add(topKey(parent.path, declared.name));
    const [only, other] = entriesNamed(
      parent,
      declared.name,
      (entry) => isTopLevel(entry) && entry.value?.[0] === "import",
    );
    return [...((!other && only?.entry.condition) || []), ...this.conditionOf(parent, depth + 1)];
  }
}
