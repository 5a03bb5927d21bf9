// What a server offers: its tools, and its listener's socket.
import { ask, listening } from "../../support/listener";
import { type Server, startServer } from "../../support/mcp";
import { eventually, type Repo } from "../../support/repo";
import { factIf, shapeOf, valuesOf } from "../facts";
import { sampleProject } from "./project";

/** Each with no more than it needs, so that an argument which became required would fail it. */
const CALLS = {
  symbol_lookup: { symbol: "loadCart" },
  find_callers: { ref: "src/cart.ts::loadCart" },
  trace_callees: { symbol: "checkout" },
  impact_surface: { symbol: "Till.tally" },
  code_search: { query: "refund" },
  find_clones: {},
  repo_brief: {},
  index_status: {},
  memory_search: {},
  memory_show: { memory_id: "mem_ontally0" },
  memory_doctor: {},
  memory_create: { kind: "Risk", title: "Slow", body: "It reads." },
  memory_update: { memory_id: "mem_ontally0", confirm: true },
};

const edit = { old_string: "return new Cart();", new_string: "return cached;", replace_all: false };

const DIGEST_REQUESTS = {
  "a pattern": { kind: "grep_augment", pattern: "Cart::total", search_path: "src" },
  "a pattern's options": {
    kind: "grep_augment",
    pattern: "LOADCART",
    globs: ["*.ts"],
    dialect: "fixed",
    casing: "insensitive",
  },
  "a searching command": { kind: "grep_augment", command: "rg tally src" },
  "a search for nothing": { kind: "grep_augment", pattern: "." },
  "a peek": { kind: "grep_augment", pattern: "loadCart", peek: true, agent_id: "helper" },
  "a path": { kind: "file_read", path: "src/cart.ts", lines: [1, 20] },
  "a reading command": { kind: "file_read", command: "cat src/cart.ts" },
  "new content": { kind: "file_edit", path: "src/cart.ts", content: "export {};\n" },
  replacements: { kind: "file_edit", path: "src/cart.ts", edits: [edit], applied: false },
  "a patch": {
    kind: "file_edit",
    patch: `*** Begin Patch\n*** Update File: src/cart.ts\n@@\n-  ${edit.old_string}\n+  ${edit.new_string}\n*** End Patch\n`,
  },
  "a start": { kind: "session_start", source: "startup" },
};

export async function serverFacts() {
  await using repo = await sampleProject();
  const server = await startServer(repo);
  const socket = await listening(repo);
  // On a busy machine these two can be too slow for a whole reply.
  const caughtUp = () => ask(socket, { kind: "catch_up", since: 1 }).then((reply) => reply.done && reply);
  const counted = () => repo.json("stats").then((stats) => stats.by_event.session && stats);
  return [
    `socket: lies at ${socket.replace(repo.root, "ROOT")}`,
    ...shapeOf("socket catch_up", await eventually(caughtUp)),
    ...(await socketFacts(repo, socket)),
    ...shapeOf("stats", await eventually(counted)),
    ...(await toolFacts(server)),
  ];
}

async function socketFacts(repo: Repo, socket: string) {
  repo.git("worktree", "add", "-q", "--detach", "../second");
  const requests = {
    ...DIGEST_REQUESTS,
    status: { kind: "status" },
    stats: { kind: "stats" },
    "a worktree": { kind: "worktree", config: repo.path("../second/rag-rat.toml") },
    "an unknown kind": { kind: "dance" },
    "a later protocol": { v: 99, kind: "status" },
  };
  const facts: string[] = [];
  for (const [name, request] of Object.entries(requests)) {
    // A reply counts as delivered only if it is on time.
    const { v, kind, ...reply } = await ask(socket, {
      session_id: name,
      cwd: repo.root,
      sent_at: Date.now() + 60_000,
      ...request,
    });
    const subject = `socket ${request.kind} with ${name}`;
    facts.push(`${subject}: replies v ${v}, kind ${kind}`, ...shapeOf(subject, reply));
  }
  return facts;
}

async function toolFacts(server: Server) {
  const facts = [`server: is named ${server.client.getServerVersion().name}`];
  for (const { name, inputSchema, annotations } of (await server.client.listTools()).tools) {
    facts.push(...valuesOf(`tool ${name}`, annotations), ...schemaFacts(`tool ${name}`, inputSchema));
  }
  for (const [name, args] of Object.entries(CALLS)) {
    const { isError } = await server.call(name, args);
    facts.push(...factIf(!isError, `tool ${name}: answers ${JSON.stringify(args)}`));
  }
  return facts;
}

function schemaFacts(subject: string, schema, path = ""): string[] {
  return [
    ...[schema.type ?? []].flat().map((type) => `${subject}: ${path || "."} takes ${type}`),
    ...(schema.enum ?? []).map((choice) => `${subject}: ${path} takes "${choice}"`),
    ...(schema.anyOf ?? []).flatMap((other) => schemaFacts(subject, other, path)),
    ...(schema.items ? schemaFacts(subject, schema.items, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => schemaFacts(subject, inner, `${path}.${key}`)),
  ];
}
