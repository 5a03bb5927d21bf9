// A tool's arguments: how they are advertised, and how a call is checked against them.
import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { UserError } from "../workspace/errors";
import { didYouMean } from "../workspace/spelling";
import { optionalText, type Tool } from "./tool";

type Arguments = Record<string, unknown> & { worktree?: string };

function schemaOf({ input }: Tool): z.ZodObject {
  return z.strictObject({ ...input, worktree: optionalText });
}

export function listTool(name: string, tool: Tool): ListedTool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schemaOf(tool), {
    io: "input",
    // These would take room and tell a model nothing.
    override({ jsonSchema }) {
      for (const key of ["minimum", "maximum", "additionalProperties"]) delete jsonSchema[key];
    },
  });
  const annotations = tool.isReadOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: false };
  return { name, description: tool.description, inputSchema: inputSchema as ListedTool["inputSchema"], annotations };
}

/** An unknown argument is refused, since ignoring it could lose part of a memory. A null one counts as absent. */
export function readArguments(name: string, tool: Tool, given: object = {}): Arguments {
  const schema = schemaOf(tool);
  const present: unknown = JSON.parse(JSON.stringify(given, (_, value) => value ?? undefined));
  const { data, error } = schema.safeParse(present, { error: describeIssue });
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => `${path.length > 0 ? path.join(".") : name} ${message}`);
  throw new UserError(problems.join(" "));
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    return `has no argument ${issue.keys.join(", ")}.${didYouMean(issue.keys[0] ?? "", known)} It takes: ${known.join(", ")}.`;
  }
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}.`;
  if (issue.code === "too_small") return `must be at least ${issue.minimum}.`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}.`;
  if (issue.input === undefined) return "is missing.";
  return issue.code === "invalid_type" ? `must be of type ${issue.expected}.` : "is not valid.";
}
