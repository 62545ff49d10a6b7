import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { facts, MEMORY } from "../commands/steps.ts";
import { emptyHome, temporaryFolder, until } from "../support/index.ts";
import { eachOnce, seeded, sized } from "./scale.ts";

test("rounds that are killed at any moment, beside other writers, lose and double nothing", async (t) => {
  const random = seeded();
  const remote = temporaryFolder("remote");
  execFileSync("git", ["init", "--quiet", "--bare", remote]);
  const homes = [emptyHome(), emptyHome()] as const;
  let longest = 0;
  for (const home of homes) {
    home.write(MEMORY, "[2026-01-01] Uses fish\n");
    const start = performance.now();
    home.memtend("sync", "setup", remote, "--yes");
    longest = performance.now() - start;
  }

  const saved = ["Uses fish"];
  let kills = 0;
  for (let turn = 0; turn < sized(8, 200); turn++) {
    const racing = homes.map(async (home, nth) => {
      const round = home.start(["sync"]);
      const fact = `Machine ${nth} saved this in turn ${turn}`;
      const writer = home.start(["add", "memory", fact]);
      // The pause only picks the moment. Nothing below depends on where it falls.
      await pause(random.next() * 2 * longest);
      round.process.kill("SIGKILL");
      if ((await round.ended).status === null) kills++;
      if ((await writer.ended).status === 0) saved.push(fact);
    });
    await Promise.all(racing);
  }

  // A killed round's git may still be pushing, and its locks are honoured for a while.
  const isAtRest = () =>
    homes.every((home) => /"pushed":false,"operation":null/.test(home.run(["--json", "sync"]).stdout));
  await until(
    "both homes to come to rest",
    () => isAtRest() && homes[0].read(MEMORY) === homes[1].read(MEMORY),
  );
  t.diagnostic(`${kills} kills: ${eachOnce(facts(homes[0], MEMORY), saved)}`);
});
