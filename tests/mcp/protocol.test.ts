import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, GRAPH, sampleHome } from "../support/index.ts";
import { connect } from "./client.ts";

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
    ["approve", {}, /no such tool.*recall/],
  ];
  for (const [name, input, expected] of cases) assert.match(await agent.refused(name, input), expected);
  await agent.say("memory", { action: "list", target: "daily", filter: null });
});

test("a reader gets only tools that read, and groups shorten the list", async (t) => {
  const home = sampleHome();
  const before = home.snapshot();
  const reader = await connect(t, home, { args: ["--read-only"] });
  const { tools } = await reader.client.listTools();
  assert.ok(tools.length === 9 && tools.every((tool) => tool.annotations?.readOnlyHint));
  await reader.refused("memory", { action: "add", target: "daily", content: "x" });
  await reader.refused("dtodo", { action: "add", content: "x" });
  await reader.refused("delete_entities", { entityNames: [] });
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
    ["note_save", true],
    ["note_retire", true],
  ]);
});
