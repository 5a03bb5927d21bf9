// Shorthands for the tests of memories.
import { readdirSync } from "node:fs";
import type { Repo } from "../support/repo";

export const FOLDER = ".rag-rat/memories";

/** Adds a memory through the CLI, and returns it. */
export function add(repo: Repo, title: string, ...flags: string[]) {
  return repo.json("memory", "add", "--kind", "Invariant", "--title", title, ...flags);
}

/** Each memory's title, with `state target` for each of its anchors. */
export async function anchors(repo: Repo) {
  const memories = await repo.json("memory", "list");
  return Object.fromEntries(
    memories.map(({ title, anchors }) => [title, anchors.map(({ state, target }) => `${state} ${target}`).join(", ")]),
  );
}

export const memoryFiles = (repo: Repo) => readdirSync(repo.path(FOLDER)).sort();
