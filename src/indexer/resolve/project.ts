// What resolution may ask about the repository, and what it answers for one file.
import type { Outline } from "../../languages/facts";

/** Paths are relative to the index root and use `/`; the root itself is the empty string. */
export interface Project {
  /** Undefined unless the path is a parsed source file. Cached, so asking again is cheap. */
  outline(path: string): Outline | undefined;
  /** The parsed source files directly inside a directory, sorted. */
  filesIn(directory: string): readonly string[];
  /** The parsed source files and manifests with this base name, sorted. */
  filesNamed(baseName: string): readonly string[];
  /** The source files that define a symbol of exactly this name, sorted. */
  filesDefining(name: string): readonly string[];
  /** Whether a definition of this name has its uses recorded. No key tracks the answer; see `LinkWriter.filesNaming`. */
  recordsUsesOf(name: string): boolean;
  /** The text of a file that `isManifest` accepts, such as `go.mod`. */
  manifest(path: string): string | undefined;
}

/** A definition, by its place in its file's `definitions`. */
export interface DefinitionAt {
  path: string;
  definition: number;
}

/** A call or a use. */
export interface Edge {
  /** The innermost definition of this file around it; undefined at the top level. */
  caller: number | undefined;
  /** Where the name stands. */
  line: number;
  name: string;
  /** Undefined for a possible one, which may reach any definition of that name. */
  target: DefinitionAt | undefined;
  /** On another platform it reaches a namesake of its target, for which it counts as a possible one. */
  hasRivals?: true;
}

export interface Relation {
  /** `memberOf` leads from a member that is written outside its type, and `partOf` from each part, to the first part. */
  kind: "extends" | "overrides" | "memberOf" | "partOf" | "constructs";
  definition: number;
  target: DefinitionAt;
}

export interface Resolution {
  /** Calls known to leave the repository, or to go to a local, are left out. */
  calls: Edge[];
  /** Also those of definitions whose uses are not recorded. */
  uses: Edge[];
  relations: Relation[];
  /** The definitions that may be called without being named. */
  implicit: number[];
  /** Keys for all that was consulted, found or not. The result holds until a change reports one of them. */
  dependencies: string[];
}
