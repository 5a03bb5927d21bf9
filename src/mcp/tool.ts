// What an MCP tool is: checked arguments in, compact text out.
import * as z from "zod";
import type { Workspace } from "../workspace/workspace";

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** Every session pays for these characters. */
  description: string;
  /** Besides `worktree`, which all tools take. */
  input: Shape;
  /** Codex runs a tool without asking only if it is marked read-only. Only those wait for a fresh index. */
  isReadOnly: boolean;
  /** A thrown error becomes a tool error. */
  run(args: z.infer<z.ZodObject<Shape>>, workspace: Workspace): string | Promise<string>;
}

/** Gives `run` the type of its arguments. */
export function tool<Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool {
  return definition;
}

const MAX_LIMIT = 100;

/** Models fill in the optional arguments that they have no use for with "". */
export const optionalText = z
  .string()
  .transform((text) => text.trim() || undefined)
  .optional();

export const limit = z.coerce
  .number()
  .int()
  .min(1)
  .transform((most) => Math.min(most, MAX_LIMIT))
  .optional();
