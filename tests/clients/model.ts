// A model on 127.0.0.1 that does what a test tells it, in Anthropic's protocol or OpenAI's. In Google's it only listens.
import { EventEmitter, on, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Content = string | Block[];

interface Block {
  text?: string;
  content?: Content;
  tool_use_id?: string;
}

interface Request {
  tools?: unknown[];
  /** Anthropic's. */
  messages?: Block[];
  /** OpenAI's. */
  input?: (Block & { call_id?: string; output?: Content })[];
  /** Google's. */
  systemInstruction?: { parts: Block[] };
  contents?: { parts: Block[] }[];
}

interface Call {
  id: string;
  tool: string;
  input: object;
}

type Event = { type: string } & Record<string, unknown>;

function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((block) => block.text ?? textOf(block.content)).join("\n");
}

function anthropicReply(id: string, call?: Call): Event[] {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const message = { id, type: "message", role: "assistant", model: "scripted", content: [], usage };
  const block = call
    ? { type: "tool_use", id: call.id, name: call.tool, input: {} }
    : { type: "text", text: "" };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: "Finished." };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openAiReply(id: string, call?: Call): Event[] {
  let item: object = {
    type: "message",
    id,
    role: "assistant",
    content: [{ type: "output_text", text: "Finished." }],
  };
  if (call) {
    const [, namespace, name] = /^(?:(mcp__\w+)__)?(\w+)$/.exec(call.tool) ?? [];
    item = {
      type: "function_call",
      call_id: call.id,
      namespace,
      name,
      arguments: JSON.stringify(call.input),
    };
  }
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

const GOOGLE_REPLY = { candidates: [{ content: { parts: [{ text: "Finished." }] }, finishReason: "STOP" }] };

export class Model {
  readonly #server = createServer((request, response) => void this.#receive(request, response));
  readonly #arrivals = new EventEmitter();
  readonly #turns = on(this.#arrivals, "turn");
  #turn?: { request: Request; response: ServerResponse };
  #count = 0;

  /** Starts to listen, and gives the address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #receive(message: IncomingMessage, response: ServerResponse): Promise<void> {
    if (message.method !== "POST") return void response.writeHead(404).end();
    const request = (await json(message)) as Request;
    if (message.url?.includes("count_tokens")) {
      // Fewer bytes to a token than any real tokenizer takes for prose or JSON.
      const input_tokens = Math.ceil(Buffer.byteLength(JSON.stringify(request.messages)) / 2.5);
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ input_tokens }));
    } else if (request.tools?.length) {
      this.#arrivals.emit("turn", { request, response });
    } else {
      // A side question of the client's own, such as a title for the conversation.
      this.#reply(request, response);
    }
  }

  #reply(request: Request, response: ServerResponse, call?: Call): void {
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (request.contents) return void response.end(`data: ${JSON.stringify(GOOGLE_REPLY)}\n\n`);
    const events = (request.input ? openAiReply : anthropicReply)(`msg_${++this.#count}`, call);
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  }

  async #awaitTurn(): Promise<{ request: Request; response: ServerResponse }> {
    this.#turn ??= ((await this.#turns.next()).value as [{ request: Request; response: ServerResponse }])[0];
    return this.#turn;
  }

  /** Calls a tool or, with no call, ends the answer. */
  async #answer(call?: Call): Promise<void> {
    const { request, response } = await this.#awaitTurn();
    this.#turn = undefined;
    this.#reply(request, response, call);
  }

  /** Ends the answer, and any more that the client asks for. */
  async finish(): Promise<never> {
    for (;;) await this.#answer();
  }

  /** All that the model has been told in the conversation so far. */
  async context(): Promise<string> {
    const { request } = await this.#awaitTurn();
    const parts = [request.systemInstruction, ...(request.contents ?? [])].flatMap((one) => one?.parts ?? []);
    return textOf(request.messages ?? request.input ?? parts);
  }

  /** Calls one of the client's tools, and gives the result as the model gets it. */
  async use(tool: string, input: object): Promise<string> {
    const id = `call_${Date.now()}_${this.#count}`;
    await this.#answer({ id, tool, input });
    const { request } = await this.#awaitTurn();
    if (request.input) {
      const output = textOf(request.input.find((item) => item.call_id === id && item.output)?.output);
      return output.replace(/^Wall time: .*\nOutput:\n/, "");
    }
    const blocks = request.messages?.flatMap(({ content }) => (Array.isArray(content) ? content : []));
    return textOf(blocks?.find((block) => block.tool_use_id === id)?.content);
  }

  /** The same, for a tool of Memtend's. */
  call(tool: string, input: object = {}): Promise<string> {
    return this.use(`mcp__memtend__${tool}`, input);
  }
}
