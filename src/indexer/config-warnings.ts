// What a valid config asks for in vain. The rest of it still works.
import { join } from "node:path";
import { languages } from "../languages";
import { statOf } from "../workspace/files";
import { didYouMean, unusedKeys } from "../workspace/spelling";
import type { Workspace } from "../workspace/workspace";
import { fileTypeNamed, MARKDOWN } from "./classify";

export function configWarnings({ configPath, configFields, config, root }: Workspace): string[] {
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
    .filter((directory) => !statOf(join(root, directory)))
    .map(
      (directory) => `${configPath}: the directory ${directory} is missing. Correct it, unless another branch has it.`,
    );
  return [...misspelt, ...unknown, ...missing];
}
