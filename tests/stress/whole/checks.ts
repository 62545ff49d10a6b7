// Bringing the homes to agree, and what must then hold.
import assert from "node:assert/strict";
import type { Home } from "../../support/index.ts";
import { forgetAll, type Round, type Row } from "./steps.ts";
import * as traces from "./traces.ts";
import { copiesIn, isHidden, type Memory, type World } from "./world.ts";

/** Answers what sync asks. Every deletion was meant, and so was every rule. True if it asked nothing. */
async function answer(world: World, home: Home): Promise<boolean> {
  const rows = await world.json<Row[]>(home, "inbox");
  const row = rows.find((it) => it.asks_to_forget) ?? rows.find((it) => it.proposal?.by_sync);
  if (!row) return true;
  assert.notEqual(row.why, "conflict", row.text);
  if (row.asks_to_forget) await forgetAll(world, home, row.id);
  else await world.json(home, "approve", row.id);
  await answer(world, home);
  return false;
}

/** No request reaches a home that has itself put the item away, or made a rule of it. */
async function forgetByHand(world: World): Promise<void> {
  for (const { tag, forgottenOn, copies, wasPromoted } of world.memories.values()) {
    if (forgottenOn.size !== 1 || (copies[0]?.startsWith("memory") && !wasPromoted)) continue;
    for (const home of world.homes) await forgetAll(world, home, "--text", tag);
  }
}

export async function agree(world: World): Promise<void> {
  await forgetByHand(world);
  for (let turn = 0, quiet = 0; quiet < world.homes.length; turn++) {
    assert(turn < 16, "the homes never come to rest");
    const home = world.homes[turn % 2] ?? assert.fail();
    const { pushed, operation } = await world.json<Round>(home, "sync");
    world.noteRound(home, true);
    const wasAskedNothing = await answer(world, home);
    quiet = wasAskedNothing && !pushed && operation === null ? quiet + 1 : 0;
  }
}

function assertAbsent(memories: Memory[], places: Record<string, string>): void {
  const found = Object.entries(places).flatMap(([place, text]) =>
    memories.filter(({ tag }) => text.includes(tag)).map(({ tag }) => `${tag} is in ${place}`),
  );
  assert.deepEqual(found, []);
}

/** `since` is the remote's commit when the homes last agreed. */
export async function check(world: World, since: string): Promise<void> {
  const all = [...world.memories.values()];
  const forgotten = all.filter(({ forgottenOn }) => forgottenOn.size > 0);
  const hidden = all.filter((memory) => isHidden(memory) && !memory.wasPromoted);
  const inHiddenProjects = hidden.filter(({ project }) => project?.hiddenOn.size);

  for (const home of world.homes) {
    const copies = copiesIn(home);
    for (const memory of all) {
      const wanted = forgotten.includes(memory) ? [] : memory.copies;
      if (!isHidden(memory) || memory.writer === home)
        assert.deepEqual(copies.get(memory.tag) ?? [], wanted, `the copies of ${memory.tag}`);
    }
    const shown = async (...args: string[]) => JSON.stringify(await world.json(home, ...args));
    const [inbox, list] = [await shown("inbox"), await shown("list", "--archived")];
    assertAbsent(hidden, { inbox, list, "a kept turn": traces.keptTurns(home) });
    assertAbsent(inHiddenProjects, { "a cache": traces.caches(home) });
    assertAbsent(forgotten, { "the data folder": traces.ownFiles(home), "the clone": traces.clone(home) });
  }

  const withheld = [...hidden, ...forgotten].filter(({ mayHaveLeft }) => !mayHaveLeft);
  assertAbsent(withheld, { "a later commit": traces.sentSince(world.remote, since) });
  assertAbsent(forgotten, { "the newest commit": traces.newestFiles(world.remote) });

  for (const memory of all) Object.assign(memory, { isClaimed: false, mayHaveLeft: false });
  for (const { forgottenOn } of forgotten) world.homes.forEach((home) => forgottenOn.add(home));
}
