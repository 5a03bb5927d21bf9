// A model that follows a script, behind Anthropic's, OpenAI's and Google's APIs, and notes what it is told.

/** `usedTokens` is what the model reports of its context window. With enough, the client compacts after this call. */
export type ToolCall = { tool: string; input: object | string; usedTokens?: number };
/** A function is awaited while the client waits for the model, and takes no turn. */
export type Step = ToolCall | (() => unknown);

/** They also have to pass for a summary. */
const LAST_WORDS = "<state_snapshot>Done.</state_snapshot>";

const APIS: [path: string, events: (call?: ToolCall) => { type?: string; [key: string]: unknown }[]][] = [
  ["/v1/messages", messagesEvents],
  ["/v1/responses", responsesEvents],
  [":streamGenerateContent", geminiEvents],
];

export function scriptedModel(script: Step[], asksForSummary: RegExp) {
  const steps = [...script];
  /** What was new to the model in each request. The first is the opening, and the others follow one call each. */
  const heard: string[] = [];
  let previous: string[] = [];

  async function nextCall(body): Promise<ToolCall | undefined> {
    const conversation = body.messages ?? body.input ?? body.contents;
    const offersTools = body.tools?.length > 0 || conversation.some((item) => item.tools?.length > 0);
    // Clients also ask for titles and summaries.
    if (!offersTools || asksForSummary.test(JSON.stringify(conversation.slice(-2)))) return undefined;
    const texts = textsIn([body.system, body.instructions, body.systemInstruction, conversation]);
    heard.push(without(texts, previous).join("\n"));
    previous = texts;
    while (typeof steps[0] === "function") await (steps.shift() as () => unknown)();
    return steps.shift() as ToolCall | undefined;
  }

  const failures: unknown[] = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      const api = APIS.find(([path]) => pathname.endsWith(path))?.[1];
      if (!api || request.method !== "POST") return new Response("{}", { status: 404 });
      const call = await nextCall(await request.json()).catch((error) => void failures.push(error));
      const stream = api(call).map(
        (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
      return new Response(stream.join(""), { headers: { "content-type": "text/event-stream" } });
    },
  });
  return { url: server.url.origin, heard, failures, [Symbol.asyncDispose]: () => server.stop(true) };
}

/** Every string, except in what the model said itself. */
function textsIn(value): string[] {
  if (typeof value === "string") return [value];
  if (!value || typeof value !== "object" || /^(assistant|model)$/.test(value.role) || /_call$/.test(value.type))
    return [];
  return Object.values(value).flatMap(textsIn);
}

/** A text that now occurs twice, and did once, is new. */
function without(texts: string[], earlier: string[]) {
  const left = [...earlier];
  return texts.filter((text) => !left.includes(text) || !left.splice(left.indexOf(text), 1));
}

const newId = (prefix: string) => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
const usageOf = (call?: ToolCall) => ({ input_tokens: call?.usedTokens ?? 10_000, output_tokens: 10 });

function messagesEvents(call?: ToolCall) {
  const usage = usageOf(call);
  const [block, delta] = call
    ? [
        { type: "tool_use", id: newId("toolu"), name: call.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: LAST_WORDS },
      ];
  const message = { id: newId("msg"), type: "message", role: "assistant", model: "scripted", content: [], usage };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responsesEvents(call?: ToolCall) {
  const id = newId("resp");
  const usage = usageOf(call);
  const item = call
    ? { type: "custom_tool_call", call_id: newId("call"), name: call.tool, input: call.input }
    : { type: "message", id: newId("msg"), role: "assistant", content: [{ type: "output_text", text: "Done." }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage: { ...usage, total_tokens: usage.input_tokens + 10 } } },
  ];
}

function geminiEvents(call?: ToolCall) {
  const parts = [call ? { functionCall: { name: call.tool, args: call.input } } : { text: "Done." }];
  const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
  return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }];
}
