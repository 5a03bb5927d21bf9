// Every tool of the server.
import type { Tool } from "../tool";
import { CODE_TOOLS } from "./code";
import { MEMORY_TOOLS } from "./memory";
import { indexStatusTool } from "./status";

export const TOOLS: Record<string, Tool> = { ...CODE_TOOLS, ...MEMORY_TOOLS, index_status: indexStatusTool };
