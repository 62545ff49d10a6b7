// Run by disk.test.ts in a mount namespace of its own, where it may mount a disk small enough to fill.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { facts, MEMORY, queue, queued } from "../commands/steps.ts";
import { emptyHome } from "../support/index.ts";

const contents = ["One", "Two", "Three"].map((word) => `${word} ${"and so on ".repeat(1000)}.`);

for (const folder of [".dsh", ".local"]) {
  const home = emptyHome();
  mkdirSync(home.path(folder));
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", home.path(folder)]);
  try {
    home.memtend("add", "Before");
    queue(home, contents);
    const [before, filler] = [home.snapshot(), `${folder}/filler`];
    // From a full disk upwards, so that it runs out at each step of a commit in turn.
    let refusals = 0;
    for (let free = 0; queued(home).length > 0; free += folder === ".dsh" ? 8192 : 24_576) {
      assert.throws(() => home.write(filler, Buffer.alloc(2 << 20)), /ENOSPC/);
      execFileSync("truncate", ["-s", `-${free}`, home.path(filler)]);
      const { status, stdout } = home.run(["approve", "--all", "--json"]);
      home.remove(filler);
      if (status === 0) break;
      assert.equal(status, 1);
      assert.match(stdout, /"code":"(disk_full|history)"/);
      assert.deepEqual(home.snapshot(), before, stdout);
      refusals++;
    }
    assert(refusals > 0);
    assert.deepEqual(facts(home, MEMORY), ["Before", ...contents]);
    home.memtend("undo");
    assert.deepEqual(home.snapshot(), before);
    console.log(`${folder} full: ${refusals} clear refusals, every store intact`);
  } finally {
    execFileSync("umount", [home.path(folder)]);
  }
}
