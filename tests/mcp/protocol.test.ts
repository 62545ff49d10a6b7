import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { environment } from "../support/command.ts";
import { binary, emptyHome, EVOLVE, GLOBAL_NOTES, GRAPH, sampleHome } from "../support/index.ts";
import { connect, only } from "./client.ts";

interface Answer {
  jsonrpc: string;
  id?: number;
  error?: { code: number; message: string };
  result?: object;
}

const request = (id: number, method: string, params: unknown) =>
  JSON.stringify({ method, params, jsonrpc: "2.0", id });

test("bad lines get errors under their own ids, and the server carries on", () => {
  const home = emptyHome();
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "raw", version: "1" },
  };
  const create = (name: string) => ({
    name: "create_entities",
    arguments: { entities: [{ name, entityType: "t", observations: [] }] },
  });
  const lines = [
    "not json",
    request(1, "initialize", hello),
    JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }),
    "",
    '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{',
    request(3, "tools/call", create("x".repeat(9 << 20))),
    request(4, "tools/call", JSON.parse("[".repeat(100) + "]".repeat(100))),
    request(5, "tools/call", { name: 7 }),
    request(6, "no/such", {}),
    JSON.stringify({ jsonrpc: "2.0", id: 7 }),
    request(8, "tools/call", create("half \ud83d")),
  ];
  const { status, stdout } = home.run(["mcp"], { input: `${lines.join("\n")}\n` });
  const answers = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Answer);
  const error = (id?: number) => answers.find((answer) => (answer.id ?? undefined) === id)?.error;

  assert.deepEqual(
    [status, answers.length, answers.every((answer) => answer.jsonrpc === "2.0")],
    [0, 9, true],
  );
  assert.deepEqual(
    [undefined, 2, 4].map((id) => error(id)?.code),
    [-32700, -32700, -32700],
  );
  assert.match(error(3)?.message ?? "", /over \d+ bytes.*smaller/);
  assert.ok(error(5) && error(6) && error(7));
  assert.match(home.read(GRAPH), /half \ufffd/);
});

test("a wrong argument is named, with what it should be", async (t) => {
  const agent = await connect(t, emptyHome());
  const cases: [string, object, RegExp][] = [
    [
      "create_entities",
      { entities: [{ name: "A", entityType: "t" }] },
      /`entities\[0\]\.observations` is missing/,
    ],
    ["open_nodes", { names: "Ada" }, /`names` must be a JSON array/],
    ["memory", { action: "approve" }, /`action` must be one of .*"add"/],
    ["memory", { action: "add", content: "x" }, /`target` is missing/],
    ["memory", { action: "add", target: "daily", content: "a\n§\nb" }, /§/],
    ["memory", { action: "add", target: "daily", content: "x ".repeat(50_000) }, /limit is 65536/],
    ["memory", { action: "list", target: "daily", limit: -1 }, /whole number/],
  ];
  for (const [name, input, expected] of cases) assert.match(await agent.refused(name, input), expected);
  await agent.say("memory", { action: "list", target: "daily", filter: null });
  await assert.rejects(agent.call("approve"), { code: -32602, message: /no such tool.*recall/ });
});

test("a reader gets only tools that read, and groups shorten the list", async (t) => {
  const home = sampleHome();
  const before = home.snapshot();
  const reader = await connect(t, home, { args: ["--read-only"] });
  const { tools } = await reader.client.listTools();
  assert.ok(tools.length === 9 && tools.every((tool) => tool.annotations?.readOnlyHint));
  await reader.refused("memory", { action: "add", target: "daily", content: "x" });
  await reader.refused("dtodo", { action: "add", content: "x" });
  await reader.refused("memory", { action: "remove", target: "daily", match: "x" });
  await assert.rejects(reader.call("delete_entities", { entityNames: [] }), { code: -32602 });
  await reader.say("memory", { action: "list", target: "user" });
  assert.deepEqual(home.snapshot(), before);

  const few = await connect(t, home, { args: ["--tools", "recall,notes"] });
  const listed = (await few.client.listTools()).tools.map((tool) => [
    tool.name,
    tool.annotations?.destructiveHint,
  ]);
  assert.deepEqual(listed, [
    ["recall", false],
    ["note_read", false],
    ["note_save", false],
    ["note_change", true],
    ["note_retire", true],
  ]);
});

test("a tool that lists no way to overwrite is not marked destructive, and still takes its first release's calls", async (t) => {
  const home = emptyHome();
  const agent = await connect(t, home);
  const { tools } = await agent.client.listTools();
  const listed = tools.flatMap(({ name, inputSchema, annotations }) => {
    const action = inputSchema.properties?.action as { enum: string[] } | undefined;
    return action ? [[name, action.enum.join(), annotations?.destructiveHint]] : [];
  });
  assert.deepEqual(listed, [
    ["memory", "add,list,expand", false],
    ["memory_change", "replace,remove,archive", true],
    ["dtodo", "add,list,done", false],
    ["dtodo_change", "update,remove", true],
    ["skill_manage", "create,read,list", false],
    ["skill_change", "patch", true],
  ]);

  const todos = `${EVOLVE}/TODOS-work.md`;
  const todo = "[2026-01-02 08:05] [id: 1a2b3c4d] [status: pending]\nBuy clay\n";
  const remove = { action: "remove", id: "1a2b3c4d" };
  const codex = await connect(t, home, { name: "codex-mcp-client" });
  for (const [client, tool] of [
    [agent, "dtodo"],
    [codex, "dtodo_change"],
  ] as const) {
    home.write(todos, todo);
    await client.say(tool, remove);
    assert.doesNotMatch(home.read(todos), /Buy clay/);
  }
  // Codex goes by the mark in deciding whether to ask the person.
  home.write(todos, todo);
  await codex.say("dtodo", remove);
  assert.deepEqual([home.read(todos), only(home).proposal?.intent], [todo, "delete"]);
});

test("Codex saves a new note unasked, and rewrites one at once only through the tool that it asks about", async (t) => {
  const home = emptyHome();
  const note = `${GLOBAL_NOTES}/kiln.md`;
  home.write(`${GLOBAL_NOTES}/MEMORY.md`, "## user\n");
  home.memtend("policy", home.path(GLOBAL_NOTES), "--writer", "codex-mcp-client");
  const codex = await connect(t, home, { name: "codex-mcp-client" });
  await codex.say("note_save", { name: "kiln", description: "How hot", type: "user", body: "Cone six." });
  await codex.say("note_save", { name: "kiln", body: "Cone eight." });
  assert.match(home.read(note), /Cone six/);
  assert.equal(only(home).proposal?.intent, "change");
  await codex.say("note_change", { name: "kiln", body: "Cone ten." });
  assert.match(home.read(note), /Cone ten/);
});

test("under protocol 2026-07-28, a listener hears of changes to the graph until it cancels", async (t) => {
  const home = emptyHome();
  const uri = "memory://knowledge-graph";
  const server = spawn(binary("memtend"), ["--home", home.root, "mcp"], { env: environment(home.root) });
  t.after(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value as string) as Record<string, any>;
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "raw", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const send = (id: number, method: string, params: object = {}) =>
    server.stdin.write(`${request(id, method, { ...params, _meta })}\n`);
  const create = (id: number) => {
    const entities = [{ name: `e${id}`, entityType: "t", observations: [] }];
    send(id, "tools/call", { name: "create_entities", arguments: { entities } });
  };

  send(1, "server/discover");
  assert.equal((await next()).result.capabilities.resources.subscribe, true);
  send(2, "subscriptions/listen", { notifications: { resourceSubscriptions: [uri, "memory://other"] } });
  assert.deepEqual((await next()).params.notifications, { resourceSubscriptions: [uri] });
  create(3);
  const { method, params } = [await next(), await next()].find((message) => message.id !== 3) ?? {};
  assert.deepEqual(
    [method, params.uri, params._meta["io.modelcontextprotocol/subscriptionId"]],
    ["notifications/resources/updated", uri, 2],
  );
  server.stdin.write('{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}\n');
  send(4, "tools/call", { name: "approve" });
  assert.equal((await next()).error.code, -32602);
  create(5);
  assert.equal((await next()).id, 5);
});
