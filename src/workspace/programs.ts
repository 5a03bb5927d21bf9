// Finds the programs that we start. None of them comes from a checkout, whatever PATH holds.
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { checkoutAt } from "./checkout";
import { statOf } from "./files";
import { pathInside, realPath } from "./paths";
import { CONFIG_NAME, homeDirectory } from "./site";

export interface Program {
  /** Absolute. */
  path: string;
  /** To start it with. Its PATH is cleaned too, for an interpreter or whatever else it starts. */
  env: NodeJS.ProcessEnv;
}

let startDirectory: string | undefined;

/** Bun looks in the working directory for Workers and packages, and Windows for programs. Returns where it was. */
export function leaveWorkingDirectory(): string {
  startDirectory = process.cwd();
  process.chdir("/");
  return startDirectory;
}

/** It lies in no checkout around `directory`, nor in one around the folder where this process was started. */
export function findProgram(name: string, directory?: string): Program | undefined {
  const checkouts = [directory, startDirectory].flatMap((start) => (start ? checkoutsAround(realPath(start)) : []));
  const isTrusted = (path: string): boolean =>
    isAbsolute(path) &&
    checkouts.every((top) => [path, realPath(path)].every((at) => pathInside(top, at) === undefined));
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isTrusted);
  for (const PATH of folders) {
    const path = Bun.which(name, { PATH, cwd: PATH });
    if (!path || !isTrusted(path)) continue;
    // Windows spells it `Path`.
    const others = Object.entries(process.env).filter(([variable]) => variable.toUpperCase() !== "PATH");
    return { path, env: { ...Object.fromEntries(others), PATH: folders.join(delimiter) } };
  }
  return undefined;
}

/** With a worktree's main checkout. A home directory under git is the user's own, and holds their programs. */
function checkoutsAround(directory: string): string[] {
  if (dirname(directory) === directory || pathInside(directory, realPath(homeDirectory())) !== undefined) return [];
  const common = checkoutAt(directory)?.commonDirectory;
  return [
    ...(common || statOf(join(directory, CONFIG_NAME)) ? [directory] : []),
    ...(common && basename(common) === ".git" ? [dirname(common)] : []),
    ...checkoutsAround(dirname(directory)),
  ];
}
