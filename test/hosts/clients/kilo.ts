import type { Client } from "../clients";
import { opencode, scriptedProvider } from "./opencode";

const { addPlugin: _needsOpencode, ...inherited } = opencode;

export const kilo: Client = {
  ...inherited,
  name: "kilo",
  npmPackage: "@kilocode/cli-linux-x64@7.7.7",
  executable: "@kilocode/cli-linux-x64/bin/kilo",
  env: {
    KILO_DISABLE_MODELS_FETCH: "1",
    KILO_DISABLE_AUTOUPDATE: "1",
    KILO_DISABLE_CODEBASE_INDEXING: "1",
    KILO_DISABLE_DEFAULT_PLUGINS: "1",
    KILO_TELEMETRY_LEVEL: "off",
  },
  settings: [".config/kilo/kilo.jsonc", '{\n  // mine\n  "$schema": "none",\n  "permission": { "bash": "allow" }\n}\n'],

  session: (url, project) => ({
    args: ["run", "--auto", "Go."],
    env: { PWD: project, KILO_CONFIG_CONTENT: scriptedProvider(url) },
  }),
};
