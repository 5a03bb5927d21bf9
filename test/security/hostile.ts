// The parts that a hostile checkout is made of. Its "programs" only create a marker file.
import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Repo, tempRepo } from "../support/repo";

export const TILL = "def count_till(coins):\n    total = sum(coins)\n    return total\n";

export const markerOf = (repo: Repo) => join(repo.scratch, "ran");
export const hasRun = (repo: Repo) => existsSync(markerOf(repo));

export function program(repo: Repo, path: string) {
  repo.write({ [path]: `#!/bin/sh\necho "$0" >> ${markerOf(repo)}\nexit 1\n` });
  chmodSync(repo.path(path), 0o755);
  return repo.path(path);
}

export function link(repo: Repo, path: string, target: string) {
  repo.write({ [path]: null });
  mkdirSync(dirname(repo.path(path)), { recursive: true });
  symlinkSync(target, repo.path(path));
}

/** Git's settings that name a program. One filter has a name that is not UTF-8. */
export function programSettings(repo: Repo) {
  const run = program(repo, "../marker.sh");
  const filter = (name: string) => `[filter "${name}"]\nclean = ${run}\nsmudge = ${run}\nrequired = true\n`;
  const text = `[core]\nfsmonitor = ${run}\npager = ${run}\n[diff]\nexternal = ${run}\n[diff "odd"]\ntextconv = ${run}
[log]\nshowSignature = true\n[gpg]\nprogram = ${run}\n${filter("a=b")}`;
  return { plain: Buffer.from(text), undecodable: Buffer.from(text + filter("\xff"), "latin1") };
}

export const ATTRIBUTES = Buffer.from("* filter=a=b diff=odd\n*.py filter=\xff\n", "latin1");

/** Lays a folder out as a git directory that is its own working tree, which a repository can commit. */
export async function poseAsGitDirectory(repo: Repo, folder: string) {
  await using inner = tempRepo({ "till.py": TILL, ".gitattributes": ATTRIBUTES });
  inner.commit();
  cpSync(inner.path(".git"), repo.path(folder), { recursive: true });
  repo.write({ [`${folder}/till.py`]: TILL, [`${folder}/.gitattributes`]: ATTRIBUTES });
  const own = Buffer.from("[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n");
  writeFileSync(repo.path(`${folder}/config`), Buffer.concat([own, programSettings(repo).undecodable]));
}
