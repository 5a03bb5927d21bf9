// Kilo CLI, a fork of opencode with the same hooks and tools.
import type { Host } from "./host";
import { opencode } from "./opencode";

export const kilo: Host = { ...opencode, name: "kilo" };
