import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { HISTORY, type Item, list, log, type Reply, seen, SHOP } from "../commands/steps.ts";
import { times } from "../support/generate/random.ts";
import { emptyHome, GRAPH, type Random, sampleHome } from "../support/index.ts";
import { seeded, sized } from "./scale.ts";

const VERBS = ["approve", "reject", "later", "archive", "restore", "delete", "edit"];

function someAction(random: Random, items: (Item & { can: string[] })[]): string[] {
  const text = `${random.pick(["Plain", "中文", "Two\nlines"])} ${random.hex()}`;
  const verb = random.pick([...VERBS, "add", "todo", "scratch"]);
  const able = items.filter((item) => item.can.includes(verb));
  if (verb === "todo") return ["todo", "add", text, "--list", random.pick(["life", "work", "daily"])];
  if (verb === "scratch") return ["scratch", random.pick(["set", "append"]), text];
  if (able.length === 0) {
    const store = random.pick(["memory", "user", "key", "project", "daily"]);
    return ["add", text, "--to", store, "--project", random.pick([SHOP, "/work/new"])];
  }
  if (verb === "edit") return ["edit", random.pick(able).id, "--text", text];
  return [verb, ...times(random.between(1, 3), () => random.pick(able).id)];
}

test("any run of actions, all undone, leaves every file as it was", (t) => {
  const [random, runs] = [seeded(), sized(1, 40)];
  let total = 0;
  for (let run = 0; run < runs; run++) {
    const home = sampleHome();
    if (run % 2 === 0) seen(home);
    const steps: { args: string[]; before: object }[] = [];
    for (let step = 0; step < sized(20, 50); step++) {
      const [args, before] = [someAction(random, home.json("list", "--archived")), home.snapshot()];
      const reply = JSON.parse(home.run(["--json", ...args]).stdout) as Partial<Reply>;
      if (reply.operation) steps.push({ args, before });
      else assert.deepEqual(home.snapshot(), before, `nothing was recorded for ${args.join(" ")}`);
    }
    assert(steps.length > 10);
    for (const { args, before } of steps.toReversed()) {
      home.memtend("undo");
      assert.deepEqual(home.snapshot(), before, `after undoing ${args.join(" ")}`);
    }
    total += steps.length;
  }
  t.diagnostic(`${total} operations in ${runs} runs were undone byte for byte`);
});

test("one-line changes to a big graph add little to the history", (t) => {
  const [home, random] = [emptyHome(), seeded()];
  const [bytes, changes] = [sized(300_000, 10_000_000), sized(10, 1000)];
  // Random digits hardly compress, so only storing differences can keep the history small.
  const entity = (i: number) => {
    const observations = times(5, () => times(10, () => random.hex()).join(" "));
    return JSON.stringify({ type: "entity", name: `entity-${i}`, entityType: "thing", observations });
  };
  const lines = times(Math.ceil(bytes / entity(0).length), entity);
  const kept = () => statSync(home.path(HISTORY)).size;
  home.write(GRAPH, lines.join("\n"));
  seen(home);
  const [start, original] = [kept(), home.read(GRAPH)];
  for (let change = 0; change < changes; change++) {
    const at = random.between(0, lines.length - 1);
    lines[at] = entity(at);
    home.replace(GRAPH, lines.join("\n"));
    log(home, "--limit", "1");
  }
  const [growth, operations] = [kept() - start, log(home)];
  t.diagnostic(`${changes} changes to a graph of ${bytes / 1e6} MB grew the history by ${growth / 1e6} MB`);
  assert.equal(operations.length, changes);
  assert(growth < changes * 20_000);
  home.memtend("undo", `${operations.at(-1)?.id}`, "--rewind", "graph");
  assert(home.read(GRAPH) === original && list(home).length === lines.length);
});
