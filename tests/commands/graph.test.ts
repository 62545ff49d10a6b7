import assert from "node:assert/strict";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { entity, graphHome, graphIn, POTTERY, relation } from "../support/graph.ts";
import { emptyHome, GRAPH, type Home, jsonLines, REPOSITORY } from "../support/index.ts";

/** Calls the tools of the real MCP memory server, which is given the home's graph. */
async function realServer(t: TestContext, home: Home) {
  const args = [join(REPOSITORY, "node_modules/@modelcontextprotocol/server-memory/dist/index.js")];
  const env = { HOME: home.root, MEMORY_FILE_PATH: home.path(GRAPH) };
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  t.after(() => client.close());
  return async (name: string, input = {}) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
}

test("the real server reads what we wrote, and we read what it wrote", async (t) => {
  const home = emptyHome();
  const odd = 'two\nlines, "quoted" \\ \u2028 🐋';
  home.memtend("graph", "create", "小鱼", "角色", odd);
  home.memtend("graph", "create", "Ada", "person");
  home.memtend("graph", "relation", "add", "Ada", "feeds", "小鱼");
  const call = await realServer(t, home);
  assert.deepEqual(await call("read_graph"), {
    entities: [entity("小鱼", "角色", odd), entity("Ada", "person")],
    relations: [relation("Ada", "feeds", "小鱼")],
  });

  await call("create_entities", { entities: [entity("Bo", "person", odd)] });
  await call("create_relations", { relations: [relation("Bo", "knows", "Ada")] });
  const bo = home.json<{ observations: { text: string }[]; relations: unknown }>("graph", "show", "Bo");
  assert.deepEqual([bo.observations[0]?.text, bo.relations], [odd, [relation("Bo", "knows", "Ada")]]);

  home.memtend("graph", "merge", "Bo", "--into", "小鱼");
  assert.deepEqual(await call("open_nodes", { names: ["小鱼", "Bo"] }), {
    entities: [entity("小鱼", "角色", odd)],
    relations: [relation("Ada", "feeds", "小鱼"), relation("小鱼", "knows", "Ada")],
  });
});

test("a file that the real server cannot read is repaired so that it can, in one undoable step", async (t) => {
  const home = emptyHome();
  const lines = jsonLines([...POTTERY.entities, ...POTTERY.relations, relation("Jug", "in", "kiln")]);
  home.write(GRAPH, `\ufeff${lines.replace("\n", "")}{"name":"torn`);
  const before = home.snapshot();
  const call = await realServer(t, home);
  assert.equal(await call("read_graph"), undefined);

  const checked = home.run(["graph", "check", "--json"]);
  assert.deepEqual(
    [checked.status, JSON.parse(checked.stdout).map(({ kind }: { kind: string }) => kind)],
    [1, ["graph-bom", "graph-joined-lines", "graph-untyped", "graph-corrupt", "graph-dangling"]],
  );
  assert.match(home.memtend("graph", "repair", "--dry-run"), /\+ \{"name":"torn/);
  assert.deepEqual(home.snapshot(), before);

  home.memtend("graph", "repair");
  assert.deepEqual(await call("read_graph"), POTTERY);
  assert.match(home.memtend("graph", "check"), /Nothing is wrong/);
  home.memtend("undo");
  assert.deepEqual(home.snapshot(), before);
});

test("every change has a command, and undoing them all gives the bytes back", () => {
  const home = graphHome();
  home.write("other.jsonl", "");
  const other = home.path("other.jsonl");
  home.memtend("store", "add", other);
  const before = home.snapshot();
  const steps = [
    ["rename", "Jug", "Ewer"],
    ["retype", "Ewer", "Pitcher", "--to", "vessel"],
    ["observation", "add", "Ewer", "blue", "old"],
    ["observation", "edit", "Ewer", "tall", "very tall"],
    ["observation", "move", "Ewer", "blue", "--to", "Pitcher"],
    ["observation", "delete", "Ewer", "old"],
    ["relation", "retype", "Ewer", "in", "Kiln", "holds"],
    ["relation", "reverse", "Ewer", "holds", "Kiln"],
    ["relation", "delete", "Kiln", "fired", "Pitcher"],
    ["copy", "Kiln", "--to", other],
    ["move", "Ewer", "--to", other],
    ["delete", "Kiln"],
  ];
  for (const step of steps) home.memtend("graph", ...step, "--graph", home.path(GRAPH));
  assert.deepEqual(graphIn(home), {
    entities: [entity("Pitcher", "vessel", "chipped", "blue")],
    relations: [],
  });
  assert.deepEqual(graphIn(home, other), {
    entities: [entity("Kiln", "oven", "gas fired"), entity("Ewer", "vessel", "very tall")],
    relations: [relation("Kiln", "holds", "Ewer")],
  });
  assert.match(home.run(["graph", "stats"]).stderr, /several graphs/);
  steps.forEach(() => home.memtend("undo"));
  assert.deepEqual(home.snapshot(), before);
});

test("a graph is counted, searched and shown, and a refusal says why", () => {
  const home = graphHome();
  assert.match(home.memtend("graph"), /3 entities · 2 relations · 3 observations/);
  assert.match(home.memtend("graph", "stats"), /2 +pot/);
  const names = (...args: string[]) =>
    home.json<{ name: string }[]>("graph", ...args).map(({ name }) => name);
  assert.deepEqual(names("search", "CHIP"), ["Pitcher"]);
  assert.deepEqual(names("entities", "--type", "pot", "--order", "newest", "--limit", "1"), ["Pitcher"]);
  home.memtend("graph", "observation", "add", "Jug", "blue\u001b[31m");
  assert.match(home.memtend("graph", "show", "Jug"), /blue⟨U\+001B⟩\[31m First seen \d{4}-/);
  assert.match(home.memtend("graph", "delete", "Jug", "--dry-run"), /- \{"type":"relation","from":"Jug"/);
  const refused = home.run(["graph", "relation", "add", "Jug", "in", "Ghost", "--json"]);
  assert.equal(refused.status, 1);
  assert.match(JSON.parse(refused.stdout).error.message, /no entity named “Ghost”/);
});
