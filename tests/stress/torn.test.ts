// Agents that take no lock, and save by emptying a file and then writing it.
import assert from "node:assert/strict";
import { open, readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../mcp/client.ts";
import { times } from "../support/generate/random.ts";
import { entity, graphHome, graphIn } from "../support/graph.ts";
import { GLOBAL_NOTES, GRAPH, sampleHome, succeeded } from "../support/index.ts";
import { eachOnce, seeded, sized } from "./scale.ts";

test("a note added while an agent pauses in an emptied index loses no line", async (t) => {
  const home = sampleHome("notes-en");
  const index = home.path(`${GLOBAL_NOTES}/MEMORY.md`);
  const lines = () => home.read(index).split("\n").filter(Boolean);
  home.memtend("log");
  const rounds = sized(2, 30);
  for (let round = 0; round < rounds; round++) {
    const theirs = `${home.read(index)}- The agent's line ${round}\n`;
    const file = await open(index, "w");
    const fields = ["--title", `Kiln ${round}`, "--description", "How hot it fires", "--type", "user"];
    const adding = home.start(["add", "--to", GLOBAL_NOTES, ...fields, `Cone ${round}.`]);
    await sleep(1000);
    await file.writeFile(theirs);
    await file.close();
    succeeded(await adding.ended);
    eachOnce(lines(), theirs.split("\n").filter(Boolean));
    assert(home.read(index).includes(`[Kiln ${round}]`));
  }
  t.diagnostic(`no line lost in ${rounds} rounds`);
});

test("a graph that another server keeps rewriting in place never loses its entities", async (t) => {
  const names = times(200, (nth) => `Gauge ${nth}`);
  const home = graphHome({ entities: names.map((name) => entity(name, "gauge", "calm")), relations: [] });
  const [agent, random, calls] = [await connect(t, home), seeded(), sized(100, 2300)];
  let [running, rewrites, written, toAdd] = [true, 0, 0, 0];
  const rewriting = (async () => {
    while (running) {
      const old = (await readFile(home.path(GRAPH), "utf8")).trimEnd();
      const added = JSON.stringify({ type: "entity", ...entity(`Theirs ${rewrites}`, "gauge") });
      await writeFile(home.path(GRAPH), toAdd-- > 0 ? `${old}\n${added}` : old);
      rewrites++;
      await sleep(random.between(0, 30));
    }
  })();
  try {
    for (let nth = 0; nth < calls; nth++) {
      // With no limit, a slow call would let the graph grow, and make the next call slower still.
      toAdd = 3;
      const reply = await agent.call("create_entities", { entities: [entity(`New ${nth}`, "gauge")] });
      if (!reply.isError) written++;
      await sleep(random.between(0, 10));
    }
  } finally {
    running = false;
    await rewriting;
  }
  assert(written > calls / 2 && rewrites > 10, `only ${written} calls and ${rewrites} rewrites got through`);
  const found = graphIn(home).entities.map(({ name }) => name);
  t.diagnostic(`${eachOnce(found, names)}, over ${calls} calls and ${rewrites} rewrites`);
});
