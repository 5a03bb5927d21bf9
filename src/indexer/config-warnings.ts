// What a valid config asks for in vain, or git cannot tell. The rest still works.
import { languages } from "../languages";
import { statInside } from "../workspace/boundary";
import { gitProblem } from "../workspace/git";
import { didYouMean, unusedKeys } from "../workspace/spelling";
import type { Workspace } from "../workspace/workspace";
import { fileTypeNamed, MARKDOWN } from "./classify";

export function configWarnings({ configPath, configFields, config, root, checkout }: Workspace): string[] {
  const names = [...languages, MARKDOWN].map(({ name }) => name);
  const misspelt = unusedKeys(configFields)
    .filter(({ suggestion }) => suggestion)
    .map(({ key, where, suggestion }) => `${where}: ${key} has no effect. Did you mean ${suggestion}?`);
  const unknown = config.targets
    .filter(({ language }) => !fileTypeNamed(language))
    .map(({ language }) => {
      const remedy = didYouMean(language, names) || ` Use one of: ${names.join(", ")}.`;
      return `${configPath}: "${language}" is no language that rag-rat knows, so that target is left out.${remedy}`;
    });
  const missing = [...new Set(config.targets.flatMap(({ directories }) => directories))]
    .filter((directory) => !statInside(root, directory))
    .map(
      (directory) => `${configPath}: the directory ${directory} is missing. Correct it, unless another branch has it.`,
    );
  const git = checkout && gitProblem(checkout);
  return [...misspelt, ...unknown, ...missing, ...(git ? [git] : [])];
}
