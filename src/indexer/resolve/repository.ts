// The project as one file's resolution sees it: every question is recorded as a dependency.
import { familyOf, languageNamed, languageOf } from "../../languages";
import type { Files, Language, Located } from "../../languages/core/language";
import { ANY_OWNER } from "../../languages/core/terms";
import type { Entry, Outline } from "../../languages/facts";
import { parentOf } from "../../workspace/paths";
import { baseNameKey, directoryKey, fileKey, MANIFESTS_KEY, topKey } from "./keys";
import type { Project } from "./project";

export interface Source {
  path: string;
  language: Language;
  outline: Outline;
  /** The places of the entries, by name. */
  places: Map<string, number[]>;
}

/** Kept for as long as the project keeps the outline. */
const placesByOutline = new WeakMap<Outline, Map<string, number[]>>();
const manifestsByProject = new WeakMap<Project, Map<string, unknown>>();
const manifestListsByProject = new WeakMap<Project, Map<readonly string[], Map<string, string[]>>>();
const homesByProject = new WeakMap<Project, Map<string, Map<string, string[]>>>();
const MAX_CACHED_NAMES = 100_000;

function placesIn({ entries }: Outline): Map<string, number[]> {
  const places = new Map<string, number[]>();
  entries.forEach((entry: Entry, place) => {
    if (entry.visibleTo !== "local") places.getOrInsertComputed(entry.name, () => []).push(place);
  });
  return places;
}

export class Repository {
  readonly dependencies = new Set<string>();
  private readonly sources = new Map<string, Source | undefined>();
  private readonly located = new Map<string, Located>();

  constructor(
    readonly project: Project,
    private readonly keyOfFile = fileKey,
  ) {}

  /** Records nothing: the caller records the key of what it then looks for in the file. */
  source(path: string): Source | undefined {
    if (this.sources.has(path)) return this.sources.get(path);
    const outline = this.project.outline(path);
    const language = outline?.language ? languageNamed(outline.language) : languageOf(path);
    const source = outline &&
      language && { path, language, outline, places: placesByOutline.getOrInsertComputed(outline, placesIn) };
    this.sources.set(path, source);
    return source;
  }

  /**
   * The files of a language's family that define a name as a member of a type called `ownerName`, or without one as
   * something that a package shares. The caller records the key.
   */
  defining(name: string, language: Language, ownerName = ""): Source[] {
    const homes = homesByProject.getOrInsertComputed(this.project, () => new Map());
    if (homes.size > MAX_CACHED_NAMES) homes.clear();
    const byOwner = homes.getOrInsertComputed(`${familyOf(language)} ${name}`, () => this.homesOf(name, language));
    return byOwner.get(ownerName)?.flatMap((path) => this.source(path) ?? []) ?? [];
  }

  /** A common name has thousands of namesakes, whose outlines are read only this once. */
  private homesOf(name: string, language: Language): Map<string, string[]> {
    const byOwner = new Map<string, string[]>();
    for (const path of this.project.filesDefining(name)) {
      const outline = familyOf(languageOf(path)) === familyOf(language) ? this.project.outline(path) : undefined;
      for (const place of (outline && placesByOutline.getOrInsertComputed(outline, placesIn).get(name)) ?? []) {
        const entry = outline?.entries[place];
        const owner = outline?.entries[entry?.owner ?? -1];
        const isShared = entry?.visibleTo !== "file" && (!owner || owner.kind === "module");
        for (const ownerName of [
          entry?.attachedTo?.name ?? owner?.name,
          isShared ? "" : undefined,
          (entry?.attachedTo && entry.arity) || owner?.kind === "trait" ? ANY_OWNER : undefined,
        ]) {
          const paths = ownerName === undefined ? [] : byOwner.getOrInsertComputed(ownerName, () => []);
          if (paths.at(-1) !== path) paths.push(path);
        }
      }
    }
    return byOwner;
  }

  locate(specifier: string, from: Source): Located {
    return this.located.getOrInsertComputed(`${from.path}\0${specifier}`, () => {
      return from.language.locate(specifier, from.path, this.files);
    });
  }

  readonly files: Files = {
    has: (path) => {
      this.dependencies.add(this.keyOfFile(path));
      return this.project.outline(path) !== undefined;
    },
    in: (directory) => {
      this.dependencies.add(directoryKey(directory));
      return this.project.filesIn(directory);
    },
    named: (baseName) => {
      this.dependencies.add(baseNameKey(baseName));
      return this.project.filesNamed(baseName);
    },
    defining: (name) => {
      this.dependencies.add(topKey("", name));
      return this.project.filesDefining(name);
    },
    declares: (path, name) => {
      this.dependencies.add(topKey(path, name));
      const source = this.source(path);
      return source?.places.get(name)?.some((place) => source.outline.entries[place]?.owner === undefined) ?? false;
    },
    manifestsNamed: (baseNames) => {
      this.dependencies.add(MANIFESTS_KEY);
      const lists = manifestListsByProject.getOrInsertComputed(this.project, () => new Map());
      const find = (): string[] => baseNames.flatMap((baseName) => this.project.filesNamed(baseName));
      return lists.getOrInsertComputed(baseNames, () => Map.groupBy(find(), parentOf));
    },
    manifest: <T>(path: string, read: (text: string) => T): T | undefined => {
      this.dependencies.add(MANIFESTS_KEY);
      const manifests = manifestsByProject.getOrInsertComputed(this.project, () => new Map());
      return manifests.getOrInsertComputed(path, () => {
        const text = this.project.manifest(path);
        try {
          return text === undefined ? undefined : read(text);
        } catch {
          // A broken manifest only leaves its imports unresolved.
          return undefined;
        }
      }) as T | undefined;
    },
  };
}
