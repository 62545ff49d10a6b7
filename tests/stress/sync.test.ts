import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { facts, MEMORY } from "../commands/steps.ts";
import { emptyHome, emptyRemote, until } from "../support/index.ts";
import { eachOnce, seeded, sized } from "./scale.ts";

test("rounds that are killed at any moment, beside other writers, lose and double nothing", async (t) => {
  const random = seeded();
  const remote = emptyRemote();
  const homes = [emptyHome(), emptyHome()] as const;
  for (const home of homes) {
    home.write(MEMORY, "[2026-01-01] Uses fish\n");
    home.memtend("sync", "setup", remote, "--yes");
  }

  const saved = ["Uses fish"];
  let kills = 0;
  // It follows the length of a round on this machine, so that about half of the kills land inside one.
  let window = 200;
  for (let turn = 0; kills < sized(8, 200); turn++) {
    const racing = homes.map(async (home, nth) => {
      const round = home.start(["sync"]);
      const fact = `Machine ${nth} saved this in turn ${turn}`;
      const writer = home.start(["add", fact]);
      await pause(random.next() * window);
      round.process.kill("SIGKILL");
      const wasKilled = (await round.ended).status === null;
      kills += Number(wasKilled);
      window *= wasKilled ? 1.3 : 0.7;
      // A lock that died before it could name its holder is honoured for a while, so a writer may be turned away.
      if ((await writer.ended).status === 0) saved.push(fact);
    });
    await Promise.all(racing);
  }
  assert(saved.length > 1);

  // A killed round's git may still be pushing.
  const isAtRest = () =>
    homes.every((home) => /"pushed":false,"operation":null/.test(home.run(["--json", "sync"]).stdout));
  await until(
    "both homes to come to rest",
    () => isAtRest() && homes[0].read(MEMORY) === homes[1].read(MEMORY),
  );
  t.diagnostic(`${kills} kills: ${eachOnce(facts(homes[0], MEMORY), saved)}`);
});
