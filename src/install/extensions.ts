// Gemini CLI and its forks load what lies in their folder of extensions. Their own commands would ask questions.
import { join, posix } from "node:path";
import { homeDirectory } from "../workspace/site";
import { byChanges, ownFolder } from "./changes";
import { filesIn } from "./files";
import { type Installer, versionIn } from "./host";
import { JsonFile } from "./json";

const RULES = ["rag-rat", "overrides"];

/** The extension is `plugins/NAME`, with the launchers and skills of the common plugin. */
export function asExtension(name: string, settingsFolder: () => string): Pick<Installer, "plugin" | "add" | "remove"> {
  const manifest = `${name}-extension.json`;
  const path = (...parts: string[]): string => join(settingsFolder(), "extensions", ...parts);
  const switches = (): JsonFile => JsonFile.open(path("extension-enablement.json"));

  const copy = byChanges((source) => [
    ownFolder(path("rag-rat"), manifest, () => {
      const common = [...filesIn(join(source, "plugins", "rag-rat"))];
      const own = filesIn(join(source, "plugins", name));
      return new Map([...common.filter(([file]) => /^(scripts|skills)\//.test(file)), ...own]);
    }),
  ]);

  return {
    plugin() {
      const version = versionIn(path("rag-rat", manifest));
      return version === undefined ? undefined : { version, enabled: !switches().itemsOf(RULES).some(isOffRule) };
    },
    add(source) {
      switches().edit((file) => file.removeItems(RULES, isOffRule));
      copy.add(source);
    },
    remove: copy.remove,
  };
}

/** Disabling it for the user writes this rule. Those for single projects are left alone. */
function isOffRule(rule: unknown): boolean {
  return rule === `!${posix.join("/", homeDirectory().replaceAll("\\", "/"), "*")}`;
}
