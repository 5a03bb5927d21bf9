// Qwen Code.
import { join } from "node:path";
import { projectSettings } from "../checkout";
import { asExtension } from "../extensions";
import { type Installer, settingsFolder } from "../host";
import { findSwitch } from "../switches";
import { powerShellHook } from "../windows";

const qwenHome = (): string => settingsFolder("QWEN_HOME", ".qwen");

export const qwen: Installer = {
  name: "qwen",
  title: "Qwen Code",
  readSessions: async (harvest) =>
    (await import("../../harvest/hosts/qwen")).readQwen(
      harvest,
      qwenHome(),
      process.env.QWEN_RUNTIME_DIR || qwenHome(),
    ),
  ...asExtension("qwen", qwenHome),

  hooksSwitch(cwd) {
    const files = [join(qwenHome(), "settings.json"), ...projectSettings(cwd, ".qwen/settings.json")];
    return findSwitch(files, "disableAllHooks", true);
  },

  windowsHook: (executable) => ({ command: powerShellHook(executable, qwen.name), shell: "powershell" }),
};
