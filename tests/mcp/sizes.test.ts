// Replies fit what each client shows whole, and the rest can be asked for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "../support/generate/random.ts";
import { emptyHome, EVOLVE, GLOBAL_NOTES, GRAPH, joinEntries, jsonLines } from "../support/index.ts";
import { connect } from "./client.ts";

/** The name that each client gives, and the bytes at which it was seen to cut a reply. */
const CLIENTS = [
  ["codex-mcp-client", 12_000],
  ["claude-code", 50_000],
  ["some-other", 50_000],
] as const;

const entity = (name: string, observations: string[]) => ({ name, entityType: "thing", observations });
type Entity = ReturnType<typeof entity>;

for (const [name, most] of CLIENTS) {
  test(`${name}: a large graph, entity and observation all come in pages that fit`, async (t) => {
    const home = emptyHome();
    const entities = [
      ...times(500, (nth) => entity(`thing-${nth}`, [`"${nth}" is blue. `.repeat(12)])),
      entity(
        "diary",
        times(3000, (nth) => `第 ${nth} 天\n`),
      ),
      entity("novel", ['"\\\u0001字'.repeat(8000), "The end"]),
    ];
    home.write(GRAPH, jsonLines(entities.map((one) => ({ type: "entity", ...one }))));
    const agent = await connect(t, home, { name });
    const gathered: Entity[] = [];
    for (let offset: unknown = 0; offset !== undefined;) {
      const { content, structuredContent: page = {} } = await agent.call("read_graph", { offset });
      for (const shown of [JSON.stringify(page), content.map((block) => block.text).join("\n")]) {
        assert.ok(Buffer.byteLength(shown) < most);
        assert.equal(shown.includes(`offset=${Number(page.nextOffset)}`), page.truncated === true);
      }
      gathered.push(...(page.entities as Entity[]));
      offset = page.nextOffset;
    }
    const facts = (all: Entity[]) =>
      all.flatMap((one) => one.observations.map((text) => `${one.name}:${text}`));
    assert.equal(facts(gathered).join("|").replaceAll("…|novel:…", ""), facts(entities).join("|"));
  });

  test(`${name}: a long list of Chinese facts comes in pages that fit`, async (t) => {
    const home = emptyHome();
    const facts = times(400, (nth) => `第${nth}条 ${"窑炉每天烧到六号锥。".repeat(6)}`);
    home.write(`${EVOLVE}/MEMORY.md`, joinEntries(facts));
    const agent = await connect(t, home, { name });
    for (const [tool, input] of [
      ["memory", { action: "list", target: "memory" }],
      ["recall", { query: "窑炉", budget: 100_000 }],
    ] as const) {
      let all = "";
      for (let offset = 0; !Number.isNaN(offset);) {
        const reply = await agent.say(tool, { ...input, offset });
        assert.ok(Buffer.byteLength(reply) < most);
        all += reply;
        offset = Number(/offset=(\d+)/.exec(reply)?.[1]);
      }
      assert.deepEqual(
        facts.filter((fact) => !all.includes(fact)),
        [],
      );
    }
  });
}

test("a long note comes in parts, and cannot be rewritten before its last", async (t) => {
  const home = emptyHome();
  const note = `---\nname: kiln\ndescription: Heat\ntype: user\n---\n${"烧到六号锥。\n".repeat(900)}The end.\n`;
  home.write(`${GLOBAL_NOTES}/kiln.md`, note);
  const agent = await connect(t, home, { name: "codex-mcp-client" });
  const [first, hint] = (await agent.say("note_read", { name: "kiln" })).split("\n(Part ");
  assert.equal(hint, "1 of 2. Repeat the call with part=2 for the rest.)");
  assert.match(await agent.refused("note_save", { name: "kiln", body: "Short." }), /Read it first/);
  const whole = await (await connect(t, home)).say("note_read", { name: "kiln" });
  assert.equal(first + (await agent.say("note_read", { name: "kiln", part: 2 })), whole);
  assert.match(whole, /The end/);
  await agent.say("note_save", { name: "kiln", body: "Short." });
});

test("the echo of a large change is shortened for a model, and says that all was saved", async (t) => {
  const home = emptyHome();
  const agent = await connect(t, home, { name: "codex-mcp-client" });
  const entities = times(500, (nth) => entity(`thing-${nth}`, ["It is blue."]));
  const { structuredContent: reply } = await agent.call("create_entities", { entities });
  assert.ok(JSON.stringify(reply).length < 12_000);
  assert.match(String(reply?.message), /^All 500 were saved/);
  assert.equal(home.read(GRAPH).trimEnd().split("\n").length, 500);
});
