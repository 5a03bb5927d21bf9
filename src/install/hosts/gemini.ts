// Gemini CLI. It reads only `hooks/hooks.json`, as others do too, so its extension cannot share their folder.
import { join } from "node:path";
import { projectSettings } from "../checkout";
import { asExtension } from "../extensions";
import { type Installer, settingsFolder } from "../host";
import { JsonFile } from "../json";
import { findSwitch } from "../switches";
import { powerShellHook } from "../windows";

const geminiHome = (): string => join(settingsFolder("GEMINI_CLI_HOME", ""), ".gemini");

export const gemini: Installer = {
  name: "gemini",
  title: "Gemini CLI",
  readSessions: async (harvest) => (await import("../../harvest/hosts/gemini")).readGemini(harvest, geminiHome()),
  ...asExtension("gemini", geminiHome),

  hooksSwitch(cwd) {
    const files = [join(geminiHome(), "settings.json"), ...projectSettings(cwd, ".gemini/settings.json")];
    const file = files.find((path) => JsonFile.open(path).itemsOf(["hooksConfig", "disabled"]).includes("rag-rat"));
    return file
      ? { setting: 'hooksConfig.disabled = ["rag-rat"]', file }
      : findSwitch(files, "hooksConfig.enabled", false);
  },

  windowsHook: (executable) => ({ command: powerShellHook(executable, gemini.name) }),
};
