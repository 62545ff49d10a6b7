// The official SDK as a client, of Memtend and of the server that it stands in for.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { environment } from "../support/command.ts";
import { binary, type Home, REPOSITORY } from "../support/index.ts";

export interface Options {
  cwd?: string;
  args?: string[];
  env?: Record<string, string>;
  name?: string;
}

export interface Reply {
  content: { text: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
}

export class Agent {
  private constructor(
    readonly client: Client,
    readonly pid: number,
  ) {}

  static async start(command: string, args: string[], home: Home, options: Options): Promise<Agent> {
    const [cwd, env] = [options.cwd ?? home.root, environment(home.root, options.env)];
    const transport = new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" });
    const client = new Client({ name: options.name ?? "tester", version: "1" });
    await client.connect(transport);
    return new Agent(client, transport.pid ?? 0);
  }

  static memtend(home: Home, options: Options = {}): Promise<Agent> {
    const args = ["--home", home.root, "mcp", ...(options.args ?? [])];
    return Agent.start(binary("memtend", home.profile), args, home, options);
  }

  static reference(home: Home, graph: string): Promise<Agent> {
    const server = join(REPOSITORY, "node_modules/@modelcontextprotocol/server-memory/dist/index.js");
    return Agent.start(process.execPath, [server], home, { env: { MEMORY_FILE_PATH: home.path(graph) } });
  }

  async call(name: string, input: object = {}): Promise<Reply> {
    return (await this.client.callTool({ name, arguments: { ...input } })) as Reply;
  }

  /** The text of a call that must succeed. */
  say(name: string, input: object = {}): Promise<string> {
    return this.#text(name, input, false);
  }

  /** The text of a call that must be refused. */
  refused(name: string, input: object = {}): Promise<string> {
    return this.#text(name, input, true);
  }

  async #text(name: string, input: object, isError: boolean): Promise<string> {
    const reply = await this.call(name, input);
    const text = reply.content.map((block) => block.text).join("\n");
    assert.equal(reply.isError ?? false, isError, text);
    return text;
  }
}

/** A client that is closed with the test. Listing the tools makes the SDK check each reply against its schema. */
export async function connect(t: TestContext, home: Home, options?: Options): Promise<Agent> {
  const agent = await Agent.memtend(home, options);
  t.after(() => agent.client.close());
  await agent.client.listTools();
  return agent;
}

export interface Waiting {
  id: string;
  kind: string;
  text: string;
  proposal: { intent: string; client: string; reason: string | null } | null;
}

export function inbox(home: Home): Waiting[] {
  return home.json<Waiting[]>("inbox");
}

/** The one thing that waits. */
export function only(home: Home): Waiting {
  const [first, ...others] = inbox(home);
  assert.ok(first && others.length === 0, `${others.length + 1} wait`);
  return first;
}
