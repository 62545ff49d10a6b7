// The features against each other, on two synced homes. Only the full form kills commands and writes beside them,
// since a run that depends on timing cannot be repeated from its seed.
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { seeded, sized } from "./scale.ts";
import { agree, check } from "./whole/checks.ts";
import { STEPS } from "./whole/steps.ts";
import { tipOf } from "./whole/traces.ts";
import { World } from "./whole/world.ts";

const isMissing = (program: string) => spawnSync(program, ["--version"]).status !== 0;
const needs = {
  skip: (process.platform === "win32" || ["sqlite3", "zstd"].some(isMissing)) && "needs sqlite3 and zstd",
};

test("nothing is lost, and nothing hidden or forgotten is kept or sent", needs, async (t) => {
  const world = new World(seeded());
  const { random, homes, remote } = world;
  for (let spell = 0; spell < sized(2, 60); spell++) {
    const since = tipOf(remote);
    // In each spell, every step is taken once.
    const steps = STEPS.map((step) => ({ step, place: random.next() })).sort((a, b) => a.place - b.place);
    for (const { step } of steps) await step(world, random.pick(homes));
    await agree(world);
    await check(world, since);
  }
  t.diagnostic(JSON.stringify(world.counts));
});
