// Real formatters, set to differ as far as they can from the style in which each corpus is written.
import { join } from "node:path";
import { $ } from "bun";
import type { CorpusName } from "../corpora";
import { condaPackage, npmInstall } from "../registries";
import { filesOf } from "../source";

async function prettier(root: string) {
  const program = join(await npmInstall("prettier@3.10.3"), "node_modules/prettier/bin/prettier.cjs");
  const style = ["--print-width=60", "--no-semi", "--arrow-parens=avoid", "--use-tabs", "--quote-props=consistent"];
  await $`${process.execPath} ${program} --write --no-config ${style} ${filesOf(root, ["ts", "js"])}`.cwd(root).quiet();
}

async function black(root: string) {
  const environment = await condaPackage("black=26.5.1");
  await $`${environment}/bin/python -m black --quiet --no-cache --fast --line-length=70 .`.cwd(root);
}

async function rustfmt(root: string) {
  await $`rustfmt --edition 2021 --config max_width=60,hard_tabs=true ${filesOf(root, ["rs"])}`.cwd(root).quiet();
}

export const FORMATTERS = {
  rxjs: prettier,
  xterm: prettier,
  mongoose: prettier,
  django: black,
  rayon: rustfmt,
} satisfies Partial<Record<CorpusName, (root: string) => Promise<void>>>;
