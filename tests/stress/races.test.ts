import assert from "node:assert/strict";
import { test } from "node:test";
import { facts, find, inbox, MEMORY, queue, queued, suggestion } from "../commands/steps.ts";
import { times } from "../support/generate/random.ts";
import {
  emptyHome,
  EVOLVE,
  type Home,
  openApp,
  QUEUE,
  succeeded,
  until,
  writeAsEvolve,
} from "../support/index.ts";
import { eachOnce, sized } from "./scale.ts";

const numbered = (who: string, count: number) => times(count, (i) => `${who} fact number ${i}.`);
const line = (text: string) => JSON.stringify(suggestion(text));
const stamped = (text: string) => `[2026-01-01] ${text}`;

/** Runs one command after another, without holding up the test's other work. */
async function each(home: Home, commands: string[][]): Promise<void> {
  for (const args of commands) succeeded(await home.start(args).ended);
}

/** Has an agent append `entries`; resolves once it is under way, to the promise of its end. */
async function agentWriting(
  home: Home,
  entries: string[],
  pauseMs: number,
): Promise<{ ended: Promise<void> }> {
  const ended = writeAsEvolve(home, { file: MEMORY, entries: entries.map(stamped), pauseMs });
  await until("the agent's first write", () => home.exists(MEMORY), { every: 1 });
  return { ended };
}

test("approving while another process changes the queue never hits the wrong item", async (t) => {
  const [home, count] = [emptyHome(), sized(20, 200)];
  const [wanted, leaving, arriving] = [
    numbered("Wanted", count),
    numbered("Leaving", 6 * count),
    numbered("New", 6 * count),
  ];
  // Every line that leaves stands before the wanted ones, so each departure moves them all.
  queue(home, [...leaving, ...wanted]);
  const items = inbox(home);
  const agent = writeAsEvolve(home, {
    file: QUEUE,
    entries: arriving.map(line),
    remove: leaving.map(line),
    pauseMs: 15,
  });
  await until("the first departure", () => queued(home)[0] !== leaving[0], { every: 1 });
  await Promise.all([
    agent,
    each(
      home,
      wanted.map((text) => ["approve", find(items, text).id]),
    ),
  ]);
  assert.deepEqual(facts(home, MEMORY), wanted);
  assert.deepEqual(queued(home), arriving);
  t.diagnostic(`0 of ${count} approvals hit the wrong item`);
});

test("writing beside a process that follows the owner's lock loses nothing", async (t) => {
  const home = emptyHome();
  const [theirs, first, second] = [
    numbered("Agent", sized(150, 2000)),
    numbered("First", sized(12, 1000)),
    numbered("Second", sized(12, 1000)),
  ];
  const agent = await agentWriting(home, theirs, sized(8, 50));
  await Promise.all([
    agent.ended,
    ...[first, second].map((own) =>
      each(
        home,
        own.map((text) => ["add", text]),
      ),
    ),
  ]);
  const found = facts(home, MEMORY);
  const turns = found.filter(
    (text, i) => text.startsWith("Agent") !== found[i - 1]?.startsWith("Agent"),
  ).length;
  assert(turns > 2, "the writers should have overlapped");
  assert(!home.exists(`${EVOLVE}/.memory.lock`));
  t.diagnostic(`${eachOnce(found, [...theirs, ...first, ...second])}; the file changed hands ${turns} times`);
});

test(
  "the window, the commands and an agent all write at once",
  { skip: process.platform !== "linux" && "needs WebKitWebDriver" },
  async (t) => {
    const [home, count] = [emptyHome(), sized(10, 300)];
    const [theirs, typed, approved] = [
      numbered("Agent", 6 * count),
      numbered("Command", count),
      numbered("Window", count),
    ];
    queue(home, approved);
    const ids = inbox(home).map((item) => item.id);
    const page = await openApp(t, home);
    await page.text("main h1");
    const agent = await agentWriting(home, theirs, 25);
    const approveAll = async () => {
      for (const id of ids)
        await page.invoke("call", { name: "act", input: { action: "approve", items: [{ id }] } });
    };
    await Promise.all([
      agent.ended,
      approveAll(),
      each(
        home,
        typed.map((text) => ["add", text]),
      ),
    ]);
    t.diagnostic(eachOnce(facts(home, MEMORY), [...theirs, ...typed, ...approved]));
    // Nothing of the person's is taken for the agent's, nor the other way round.
    assert.deepEqual(
      inbox(home)
        .map((item) => item.text)
        .sort(),
      theirs.toSorted(),
    );
  },
);
