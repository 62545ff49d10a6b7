// What each tool delivers to the model, in Claude Code and in `codex exec`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../mcp/client.ts";
import { times } from "../support/generate/random.ts";
import {
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  GRAPH,
  joinEntries,
  jsonLines,
  SKILLS,
} from "../support/index.ts";
import { type Client, CLIENTS, CODEX, converse, memtend } from "./clients.ts";
import type { Model } from "./model.ts";

/** What either client puts in a reply that it did not pass on whole. */
const CUT = /persisted-output|exceeds maximum|(?:chars|tokens) truncated/;
const NOT_ASKED = /approval is unavailable/;

const skill = (body: string) => `---\nname: glaze\ndescription: Mix a glaze\n---\n${body}\n`;
const entity = (name: string, ...observations: string[]) => ({ name, entityType: "thing", observations });

function connected(client: Client) {
  const home = emptyHome();
  const cwd = home.addProject("shop");
  memtend(home, ["connect", client.name, "--yes"]);
  return { home, cwd };
}

/** Every reply of a call that is repeated for as long as a reply says how to go on. */
async function readAll(model: Model, tool: string, input: object): Promise<string[]> {
  const replies = [];
  for (let next: object | undefined = input; next;) {
    const reply = await model.call(tool, next);
    assert.doesNotMatch(reply, CUT);
    replies.push(reply);
    const [, name, number] = /[Rr]epeat (?:the call )?with (offset|part)=(\d+)/.exec(reply) ?? [];
    next = name ? { ...input, [name]: Number(number) } : undefined;
  }
  return replies;
}

for (const client of CLIENTS) {
  test(`${client.name}: every tool answers`, async (t) => {
    const { home, cwd } = connected(client);
    home.write(`${EVOLVE}/MEMORY.md`, "The heron nests in May.\n");
    home.write(`${evolveProject(cwd)}/KEY.md`, "[id:0a1b2c3d] [summary:Tax] Tax is added last.\n");
    home.write(`${EVOLVE}/TODOS-work.md`, "[2026-01-02 08:05] [id: 1a2b3c4d] [status: pending]\nBuy clay\n");
    home.write(`${SKILLS}/glaze/SKILL.md`, skill("Sieve it."));
    home.write(`${GLOBAL_NOTES}/MEMORY.md`, "- [Kiln](kiln.md) — How hot it fires\n");
    home.write(`${GLOBAL_NOTES}/kiln.md`, "---\nname: kiln\ndescription: Heat\ntype: user\n---\nCone six.\n");
    const relations = [{ from: "Jug", to: "Kiln", relationType: "fired_in" }];
    const waits = /Sent to the user for approval/;
    const readsAndAdds: [string, object, RegExp][] = [
      ["create_entities", { entities: [entity("Jug"), entity("Kiln")] }, /"name":"Jug"/],
      ["create_relations", { relations }, /fired_in/],
      ["add_observations", { observations: [{ entityName: "Jug", contents: ["blue"] }] }, /"blue"/],
      ["read_graph", {}, /"blue".*fired_in/],
      ["search_nodes", { query: "BLUE" }, /"name":"Jug"/],
      ["open_nodes", { names: ["Kiln"] }, /"name":"Kiln".*fired_in/],
      ["memory_stats", {}, /"entities":2,"relations":1,"observations":1/],
      ["recall", { query: "heron" }, /The heron nests in May/],
      ["memory", { action: "list", target: "memory" }, /The heron nests in May/],
      ["memory", { action: "expand", target: "key", id: "0a1b2c3d" }, /Tax is added last/],
      ["memory", { action: "add", target: "daily", content: "Fixed refunds." }, /^Done/],
      ["memory", { action: "list", target: "daily" }, /\[shop\] Fixed refunds/],
      ["memory_suggest", { target: "user", content: "Likes tea.", reason: "Said so" }, waits],
      ["dtodo", { action: "add", content: "Order glaze" }, /^Done[^]*Order glaze/],
      ["dtodo", { action: "list", all: true }, /Buy clay/],
      ["dtodo", { action: "done", id: "1a2b3c4d" }, /^Done/],
      ["skill_manage", { action: "list" }, /glaze.*Mix a glaze/],
      ["skill_manage", { action: "read", name: "glaze" }, /Sieve it/],
      [
        "skill_manage",
        { action: "create", name: "trim", description: "Trim a foot", body: "Turn it." },
        waits,
      ],
      ["audit_next", {}, /Tax is added last/],
      ["audit_report", { id: "0", verdict: "true" }, /There is no memory 0/],
      ["note_read", {}, /How hot it fires/],
      ["note_read", { name: "kiln" }, /Cone six/],
      ["note_save", { name: "wheel", description: "Its speed", type: "user", body: "Slow." }, waits],
    ];
    const overwrites: [string, object, RegExp][] = [
      ["memory_change", { action: "replace", target: "memory", match: "heron", content: "June." }, waits],
      ["dtodo_change", { action: "remove", id: "1a2b3c4d" }, /^Done/],
      ["skill_change", { action: "patch", name: "glaze", body: skill("Stir it.") }, waits],
      ["note_change", { name: "kiln", body: "Cone ten." }, waits],
      ["note_retire", { name: "kiln" }, waits],
      [
        "delete_observations",
        { deletions: [{ entityName: "Jug", observations: ["blue"] }] },
        /"success":true/,
      ],
      ["delete_relations", { relations }, /"success":true/],
      ["delete_entities", { entityNames: ["Jug"] }, /"success":true/],
    ];
    const offered = (await (await connect(t, home)).client.listTools()).tools.map((tool) => tool.name);
    assert.deepEqual(new Set([...readsAndAdds, ...overwrites].map(([tool]) => tool)), new Set(offered));

    if (client === CODEX) {
      await converse(client, home, { cwd }, async (model) => {
        for (const [tool, input, expected] of readsAndAdds)
          assert.match(await model.call(tool, input), expected);
        for (const [tool, input] of overwrites) assert.match(await model.call(tool, input), NOT_ASKED);
        // Codex lets this older spelling through unasked, so it waits for the person instead.
        assert.match(await model.call("dtodo", { action: "remove", id: "1a2b3c4d" }), waits);
      });
      const args = ['--config=mcp_servers.memtend.default_tools_approval_mode="approve"'];
      await converse(client, home, { cwd, args }, async (model) => {
        await model.call("note_read", { name: "kiln" });
        await model.call("skill_manage", { action: "read", name: "glaze" });
        for (const [tool, input, expected] of overwrites)
          assert.match(await model.call(tool, input), expected);
      });
    } else {
      await converse(client, home, { cwd }, async (model) => {
        for (const [tool, input, expected] of [...readsAndAdds, ...overwrites]) {
          assert.match(await model.call(tool, input), expected);
        }
      });
    }
    assert.equal(home.read(GRAPH), jsonLines([{ type: "entity", ...entity("Kiln") }]));
    assert.doesNotMatch(home.read(`${EVOLVE}/TODOS-work.md`), /Buy clay/);
  });

  test(`${client.name}: a large graph arrives whole, a page at a time`, async () => {
    const { home, cwd } = connected(client);
    const entities = [
      ...times(400, (nth) => entity(`thing-${nth}`, `Says "${nth}". ${"It is blue. ".repeat(12)}`)),
      entity("diary", ...times(1200, (nth) => `第 ${nth} 天，窑炉烧到了六号锥。`)),
    ];
    const relations = times(300, (nth) => ({ from: "diary", to: `thing-${nth}`, relationType: "names" }));
    const lines = [
      ...entities.map((one) => ({ type: "entity", ...one })),
      ...relations.map((one) => ({ type: "relation", ...one })),
    ];
    home.write(GRAPH, jsonLines(lines));
    assert.ok(Buffer.byteLength(home.read(GRAPH)) > 150_000);

    const replies = await converse(client, home, { cwd }, (model) => readAll(model, "read_graph", {}));
    const pages = replies.map(
      (reply) => JSON.parse(reply) as { entities: typeof entities; relations: object[] },
    );
    const facts = (all: typeof entities) =>
      all.flatMap((one) => one.observations.map((text) => [one.name, text]));
    assert.deepEqual(facts(pages.flatMap((page) => page.entities)), facts(entities));
    assert.deepEqual(
      pages.flatMap((page) => page.relations),
      relations,
    );
  });

  test(`${client.name}: long lists, notes, skills and searches arrive whole`, async () => {
    const { home, cwd } = connected(client);
    const facts = times(400, (nth) => `mark-${nth} ${"窑炉每天烧到六号锥。".repeat(5)}`);
    const body = times(1000, (nth) => `mark-${nth} ${"Sieve the glaze twice. ".repeat(2)}`).join("\n");
    home.write(`${EVOLVE}/MEMORY.md`, joinEntries(facts));
    home.write(`${GLOBAL_NOTES}/MEMORY.md`, "- [Kiln](kiln.md) — Heat\n");
    home.write(`${GLOBAL_NOTES}/kiln.md`, `---\nname: kiln\ndescription: Heat\ntype: user\n---\n${body}\n`);
    home.write(`${SKILLS}/glaze/SKILL.md`, skill(body));
    await converse(client, home, { cwd }, async (model) => {
      const marks = async (tool: string, input: object) =>
        new Set((await readAll(model, tool, input)).join("\n").match(/mark-\d+ /g)).size;
      assert.equal(await marks("memory", { action: "list", target: "memory" }), 400);
      assert.equal(await marks("recall", { query: "窑炉", budget: 100_000 }), 400);
      assert.equal(await marks("note_read", { name: "kiln" }), 1000);
      assert.equal(await marks("skill_manage", { action: "read", name: "glaze" }), 1000);
    });
  });
}
