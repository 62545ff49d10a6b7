// What the command and the hook do when Memtend's own state is damaged or locked.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { test } from "node:test";
import { emptyHome, EVOLVE, type Home, succeeded, until } from "../support/index.ts";
import { facts, HISTORY, MEMORY, refused, seen } from "./steps.ts";

const WITH_SQLITE = { skip: spawnSync("sqlite3", ["-version"]).status !== 0 && "needs sqlite3" };

function sql(home: Home, statements: string): void {
  execFileSync("sqlite3", [home.path(HISTORY), statements]);
}

test("an emptied history is reported by the next command, and by doctor from then on", () => {
  const home = seen(emptyHome());
  home.memtend("add", "The shell is fish.");
  home.write(HISTORY, "");
  assert.match(home.run(["list"]).stderr, /history was damaged/);
  const { status, stdout } = home.run(["doctor"]);
  assert.equal(status, 1);
  assert.match(stdout, /history was damaged/);
});

test("doctor reports a damaged version", WITH_SQLITE, () => {
  const home = seen(emptyHome());
  home.memtend("add", "The shell is fish.");
  sql(home, "UPDATE content SET data = x'00'");
  const { status, stdout } = home.run(["doctor"]);
  assert.equal(status, 1);
  assert.match(stdout, /MEMORY\.md[^]*damaged in the history/);
});

test("a record that cannot be finished or recovered is logged", WITH_SQLITE, () => {
  const home = seen(emptyHome());
  sql(home, "CREATE TRIGGER fail BEFORE INSERT ON file BEGIN SELECT raise(ABORT, 'no'); END");
  home.memtend("add", "The shell is fish.");
  home.memtend("list");
  const log = home.read(`${dirname(HISTORY)}/log/errors.log`);
  assert.match(log, /finishing a record: history\n.*completing an interrupted change: history\n/);
});

test(
  "a stopped memtend holds up no reader, and a write gives up",
  { skip: process.platform !== "linux" && "needs /proc" },
  async (t) => {
    const home = seen(emptyHome());
    home.memtend("add", "The shell is fish.");
    // It takes its own lock, and is stopped while it waits for the owner's.
    const ownersLock = `${EVOLVE}/.memory.lock`;
    home.write(ownersLock, JSON.stringify({ pid: process.pid, at: Date.now() }));
    const stopped = home.start(["add", "Never written."]).process;
    t.after(() => stopped.kill("SIGKILL"));
    await until("its lock", () => new RegExp(`FLOCK .* ${stopped.pid} `).test(home.read("/proc/locks")));
    stopped.kill("SIGSTOP");
    home.remove(ownersLock);
    home.append(MEMORY, "§\n[2026-01-01] An agent's fact.\n");

    for (const reader of [["list"], ["search", "fish"], ["status"], ["inbox"], ["log"]])
      home.memtend(...reader);
    const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: home.root });
    assert.match(succeeded(home.run(["hook"], { input })), /shell is fish/);
    refused(home, "busy", ["add", "Refused."]);

    stopped.kill("SIGKILL");
    home.memtend("add", "Written.");
    assert.deepEqual(facts(home, MEMORY), ["The shell is fish.", "An agent's fact.", "Written."]);
  },
);
