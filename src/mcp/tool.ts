// What an MCP tool is: checked arguments in, compact text out.
import type { z } from "zod";
import type { Workspace } from "../workspace/workspace";

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: Shape;
  /** Codex runs a tool without asking only if it is marked read-only. */
  isReadOnly: boolean;
  /** A thrown error becomes a tool error. */
  run(args: z.infer<z.ZodObject<Shape>>, workspace: Workspace): string | Promise<string>;
}

/** Gives `run` the type of its arguments. */
export function tool<Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool {
  return definition;
}
