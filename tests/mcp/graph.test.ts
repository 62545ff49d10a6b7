import assert from "node:assert/strict";
import { test } from "node:test";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { times } from "../support/generate/random.ts";
import { emptyHome, GRAPH, Random, sampleHome } from "../support/index.ts";
import { Agent, connect, only } from "./client.ts";

const NAMES = ["Ada", "ada", "Harbor", "灯塔", "Straße", "İstanbul", 'a "b"\\', "x\ny", "😀", " padded "];
const FACTS = ["likes tea", "LIKES TEA", "ΟΔΟΣ", "喜欢茶", "two\nlines", "\u2028", "é", "e\u0301", ""];
const QUERIES = ["", "a", "TEA", "茶", "ß", "οδος", "i̇", "person", "uses", "\n", "nowhere"];

const entity = (name: string, ...observations: string[]) => ({ name, entityType: "thing", observations });

/** It keeps clear of the reference's faults: repeats within a call, and relations to nothing. */
function randomCall(random: Random, existing: string[]): [string, object] {
  const some = (all: string[]) => [...new Set(times(random.between(0, 3), () => random.pick(all)))];
  const relations = (ends: string[]) =>
    some(ends)
      .filter(Boolean)
      .map((from) => ({ from, to: random.pick(ends), relationType: random.pick(["uses", "拥有"]) }));
  const entities = some(NAMES).map((name) => ({
    name,
    entityType: random.pick(["person", "地点"]),
    observations: some(FACTS),
  }));
  const named = (key: string) => some(NAMES).map((entityName) => ({ entityName, [key]: some(FACTS) }));
  return random.pick<[string, object]>([
    ["create_entities", { entities }],
    ["create_entities", { entities }],
    ["create_relations", { relations: relations(existing) }],
    ["add_observations", { observations: named("contents") }],
    ["delete_entities", { entityNames: some(NAMES).slice(0, 1) }],
    ["delete_observations", { deletions: named("observations") }],
    ["delete_relations", { relations: relations(NAMES) }],
    ["read_graph", {}],
    ["search_nodes", { query: random.pick(QUERIES) }],
    ["open_nodes", { names: some(NAMES) }],
  ]);
}

test("a seeded run of random calls gives what the reference server gives", async (t) => {
  const [home, random] = [emptyHome(), new Random(7)];
  const ours = await connect(t, home, { env: { MEMORY_FILE_PATH: home.path("ours.jsonl") } });
  const reference = await Agent.reference(home, "reference.jsonl");
  t.after(() => reference.client.close());
  const lines = (file: string) => (home.exists(file) ? home.read(file).split("\n").filter(Boolean) : []);

  for (let nth = 0; nth < 400; nth++) {
    const existing = lines("reference.jsonl").flatMap(
      (line) => (JSON.parse(line) as { name?: string }).name ?? [],
    );
    const [name, input] = randomCall(random, existing);
    const [got, wanted] = await Promise.all([ours.call(name, input), reference.call(name, input)]);
    const call = `${nth}: ${name} ${JSON.stringify(input)}: ${got.content[0]?.text}`;
    assert.equal(got.isError ?? false, wanted.isError ?? false, call);
    if (!got.isError)
      assert.deepEqual(
        [got.content, got.structuredContent],
        [wanted.content, wanted.structuredContent],
        call,
      );
    assert.deepEqual(lines("ours.jsonl"), lines("reference.jsonl"), call);
  }
});

test("two servers with twenty calls in flight each lose nothing", async (t) => {
  const home = emptyHome();
  const agents = await Promise.all([connect(t, home), connect(t, home)]);
  const write = async (agent: Agent, which: number) => {
    for (let round = 0; round < 15; round++) {
      const create = (nth: number) =>
        agent.say("create_entities", { entities: [entity(`${which}-${round}-${nth}`)] });
      await Promise.all(times(20, create));
    }
  };
  await Promise.all(agents.map(write));
  assert.equal(new Set(home.read(GRAPH).trimEnd().split("\n")).size, 600);
  assert.deepEqual((await agents[0].call("memory_stats")).structuredContent, {
    entities: 600,
    relations: 0,
    observations: 0,
    path: home.path(GRAPH),
  });
});

test("a capped reply says so, and its offsets lead through the whole graph", async (t) => {
  const home = sampleHome("graph");
  const [capped, whole] = [
    await connect(t, home, { args: ["--reply-limit", "900"] }),
    await connect(t, home),
  ];
  const gathered = { entities: [] as unknown[], relations: [] as unknown[] };
  let pages = 0;
  for (let offset: unknown = 0; offset !== undefined; pages++) {
    const { content, structuredContent: part = {} } = await capped.call("read_graph", { offset });
    gathered.entities.push(...(part.entities as unknown[]));
    gathered.relations.push(...(part.relations as unknown[]));
    offset = part.nextOffset;
    if (part.truncated) assert.match(content[1]?.text ?? "", new RegExp(`offset=${Number(offset)}`));
  }
  assert.ok(pages > 2);
  assert.deepEqual(gathered, (await whole.call("read_graph")).structuredContent);
});

test("a running server follows the file, the policy and hiding", async (t) => {
  const home = sampleHome("graph");
  const agent = await connect(t, home);
  await agent.say("read_graph");
  home.replace(GRAPH, JSON.stringify({ type: "entity", ...entity("Kiln") }));
  assert.deepEqual((await agent.call("read_graph")).structuredContent, {
    entities: [entity("Kiln")],
    relations: [],
  });

  await agent.say("create_entities", { entities: [entity("Jug")] });
  assert.equal(home.json<{ actor: string }[]>("log")[0]?.actor, "agent");

  home.memtend("policy", home.path(GRAPH), "propose");
  const relations = [{ from: "Jug", to: "Kiln", relationType: "in" }];
  assert.match(await agent.say("create_relations", { relations }), /Not changed yet/);
  assert.doesNotMatch(home.read(GRAPH), /relation/);
  assert.equal(only(home).text, "Jug → in → Kiln");
  home.memtend("approve", only(home).id);
  assert.deepEqual(
    (await agent.call("open_nodes", { names: ["Jug"] })).structuredContent?.relations,
    relations,
  );

  home.memtend("policy", home.path(GRAPH), "read");
  assert.match(await agent.refused("delete_entities", { entityNames: ["Jug"] }), /only read/);
  home.memtend("store", "hide", home.path(GRAPH));
  await agent.refused("read_graph");
  await (await connect(t, home)).refused("search_nodes", { query: "Jug" });
});

test("the graph is a resource too, as the reference's is, and a subscriber hears of each change", async (t) => {
  const [home, uri] = [emptyHome(), "memory://knowledge-graph"];
  const reference = await Agent.reference(home, "reference.jsonl");
  t.after(() => reference.client.close());
  const seen = [];
  for (const agent of [await connect(t, home), reference]) {
    const updates: string[] = [];
    agent.client.setNotificationHandler(
      ResourceUpdatedNotificationSchema,
      ({ params }) => void updates.push(params.uri),
    );
    await agent.client.subscribeResource({ uri });
    await agent.say("create_entities", { entities: [entity("Ada", "likes tea")] });
    await agent.say("read_graph");
    await agent.client.unsubscribeResource({ uri });
    await agent.say("create_entities", { entities: [entity("灯塔")] });
    const { resources } = await agent.client.listResources();
    seen.push({
      updates,
      uris: resources.map(({ uri }) => uri),
      ...(await agent.client.readResource({ uri })),
    });
  }
  assert.deepEqual(seen[0], seen[1]);
  assert.deepEqual(seen[0]?.updates, [uri]);
});

test("a search finds text however the file's JSON spells it", async (t) => {
  const home = emptyHome();
  const line = (name: string, spelled: string) =>
    `{"type":"entity","name":"${name}","entityType":"x","observations":["${spelled}"]}\n`;
  const spellings = {
    喜欢: "\\u559c\\u6b22",
    "a/b": "a\\/b",
    'say "hi"': 'SAY \\"HI\\"',
    "3 k": "3 \u212a",
    "c:\\tmp": "C:\\\\Tmp",
  };
  home.write(
    GRAPH,
    Object.values(spellings)
      .map((spelled, nth) => line(`e${nth}`, spelled))
      .join(""),
  );
  const agent = await connect(t, home);
  for (const [nth, query] of Object.keys(spellings).entries()) {
    const { entities } = (await agent.call("search_nodes", { query })).structuredContent as {
      entities: { name: string }[];
    };
    assert.deepEqual(
      entities.map(({ name }) => name),
      [`e${nth}`],
      query,
    );
  }
});
