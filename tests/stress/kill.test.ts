import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { facts, list, MEMORY, queued, seen, SHOP, SHOP_KEY, suggestion, USER } from "../commands/steps.ts";
import { times } from "../support/generate/random.ts";
import { emptyHome, EVOLVE, type Home, jsonLines, QUEUE } from "../support/index.ts";
import { eachOnce, seeded, sized } from "./scale.ts";

const BATCH = 30;
const LOCK = `${EVOLVE}/.memory.lock`;
const TRACKS = [
  ["memory", MEMORY],
  ["user", USER],
  ["key", SHOP_KEY],
] as const;
/** 26 hours apart, so a retry is always stamped with another day, and no duplicate check can hide a doubling. */
const [TODAY, TOMORROW] = [{ TZ: "Etc/GMT+12" }, { TZ: "Pacific/Kiritimati" }];

const size = (home: Home, path: string) => statSync(home.path(path), { throwIfNoEntry: false })?.size ?? 0;
const written = (home: Home) => TRACKS.flatMap(([, path]) => facts(home, path));

/** How a commit's steps show on the disk. Killing on sight of one lands inside it, as a timer hardly ever would. */
const SIGNS: ((home: Home) => boolean)[] = [
  (home) => size(home, LOCK) > 0,
  (home) => readdirSync(home.path(EVOLVE)).some((name) => name.endsWith(".tmp")),
  (home) => home.exists(MEMORY),
  (home) => home.exists(USER),
  (home) => size(home, QUEUE) === 0,
];

function spinUntil(holds: () => boolean, milliseconds: number): void {
  for (const end = performance.now() + milliseconds; !holds() && performance.now() < end;);
}

test("kill -9 inside a batch, then a retry the next day, doubles nothing and loses nothing", async (t) => {
  const [random, wanted] = [seeded(), sized(10, 500)];
  const contents = times(BATCH, (i) => `Fact number ${i}.`);
  const kills = { inside: 0, halfway: 0, tries: 0 };
  for (; kills.inside < wanted || kills.halfway === 0; kills.tries++) {
    assert(kills.tries < 10 * wanted, `too few kills landed inside a commit: ${JSON.stringify(kills)}`);
    const home = emptyHome();
    home.write(QUEUE, jsonLines(contents.map((text, i) => suggestion(text, TRACKS[i % 3]?.[0], SHOP))));
    if (random.chance(0.5)) seen(home);
    const ids = list(home).map((item) => item.id);

    const running = home.start(["approve", ...ids], { env: TODAY });
    const sign = SIGNS[kills.tries % SIGNS.length] ?? assert.fail();
    spinUntil(() => sign(home) || size(home, QUEUE) === 0, 10_000);
    spinUntil(() => false, random.chance(0.5) ? 0 : random.next() * 2);
    running.process.kill("SIGKILL");
    await running.ended;

    // Even before anything is recovered, every item is in its track or still in the queue.
    const [done, waiting] = [written(home), queued(home)];
    assert.deepEqual(new Set([...done, ...waiting]), new Set(contents));
    if (home.exists(LOCK)) kills.inside++;
    if (done.length > 0 && waiting.length > 0) kills.halfway++;

    // A lock that died before it could name its holder is honoured for ten seconds, so one retry may find it busy.
    for (let retry = 0; retry === 0 || (retry < 4 && queued(home).length > 0); retry++) {
      home.run(["approve", ...ids], { env: TOMORROW });
    }
    eachOnce(written(home), contents);
    assert.deepEqual(queued(home), []);
    assert.deepEqual(
      Object.keys(home.snapshot()).filter((path) => path.endsWith(".tmp")),
      [],
    );
    home.remove(".");
  }
  t.diagnostic(
    `0 doubled, 0 lost: ${kills.inside} of ${kills.tries} kills landed under the lock, ` +
      `${kills.halfway} of them with items written and still queued`,
  );
});
