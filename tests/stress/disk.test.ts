import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { find, inbox, list, MEMORY, refused, seen } from "../commands/steps.ts";
import {
  binary,
  TESTED,
  EVOLVE,
  type Home,
  QUEUE,
  run,
  sampleHome,
  succeeded,
  temporaryFolder,
  withEvolveLock,
} from "../support/index.ts";

const NOBODY = 65_534;

test("a full disk is a clear refusal, and the stores are intact", (t) => {
  const mounts = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "tmpfs", temporaryFolder("probe")]);
  if (mounts.status !== 0) return t.skip("this user cannot mount a small disk with `unshare -rm`");
  const script = [
    process.execPath,
    "--import",
    import.meta.resolve("tsx"),
    join(import.meta.dirname, "disk-full.ts"),
  ];
  const report = succeeded(
    run("unshare", ["-rm", ...script], temporaryFolder("disk"), {
      env: { CARGO_TARGET_DIR: join(binary("memtend"), "../.."), MEMTEND_PROFILE: TESTED },
    }),
  );
  for (const line of report.trim().split("\n")) t.diagnostic(line);
});

/** Root ignores permissions, so it hands the home, and a copy of the command, to an ordinary user. */
function asOrdinaryUser(
  home: Home,
): (...args: string[]) => { status: number | null; stdout: string; stderr: string } {
  if (process.getuid?.() !== 0) return (...args) => home.run(args);
  const folder = temporaryFolder("bin");
  copyFileSync(binary("memtend"), join(folder, "memtend"));
  for (const path of [folder, dirname(folder)]) chmodSync(path, 0o755);
  execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, home.root]);
  const options = { uid: NOBODY, gid: NOBODY, env: {}, encoding: "utf8" } as const;
  return (...args) => spawnSync(join(folder, "memtend"), ["--home", home.root, ...args], options);
}

test("a read-only folder is a clear refusal, and can still be read", (t) => {
  for (const folder of [EVOLVE, "."]) {
    const home = sampleHome("evolve");
    const { id } = find(list(home), "port 5433");
    const [memtend, before] = [asOrdinaryUser(home), home.snapshot()];
    chmodSync(home.path(folder), 0o555);
    t.after(() => chmodSync(home.path(folder), 0o755));
    const approval = memtend("approve", id);
    assert.equal(approval.status, 1);
    assert.match(approval.stderr, /Permission denied|read-only/);
    assert(approval.stderr.includes(home.root));
    const reading = memtend("inbox");
    assert.equal(reading.status, 0);
    assert.match(reading.stdout, /port 5433/);
    assert.deepEqual(home.snapshot(), before);
  }
});

test("a file that goes while the command waits for the lock is not written back", async () => {
  const home = seen(sampleHome("evolve"));
  const [{ id }, memory] = [find(inbox(home), "port 5433"), home.read(MEMORY)];
  const running = await withEvolveLock(home.path(EVOLVE), async () => {
    const started = home.start(["approve", id, "--json"]);
    // Time to plan. Were the command slower, it would find the file gone at once, and must refuse just the same.
    await sleep(700);
    home.remove(QUEUE);
    return started;
  });
  const { status, stdout } = await running.ended;
  assert.equal(status, 1);
  assert.match(stdout, /"code":"(changed|not_found)"/);
  assert.deepEqual([home.exists(QUEUE), home.read(MEMORY)], [false, memory]);
});

test("a lock that is never released is a clear refusal", async () => {
  const home = sampleHome("evolve");
  await withEvolveLock(home.path(EVOLVE), () => refused(home, "busy", ["add", "Waits in vain"]));
});
