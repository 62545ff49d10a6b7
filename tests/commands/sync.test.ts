import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { succeeded } from "../support/command.ts";
import { emptyHome, emptyRemote, type Home, joinEntries } from "../support/index.ts";
import { facts, inbox, MEMORY, USER } from "./steps.ts";

/** Serves a repository with `git daemon`, on a port that the system picks. */
async function serve(t: TestContext, remote: string) {
  const daemon = [
    "daemon",
    "--inetd",
    "--export-all",
    "--enable=receive-pack",
    "--log-destination=none",
    remote,
  ];
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn("git", daemon, { stdio: [socket, socket, "ignore"] }).on("exit", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { server, url: `git://127.0.0.1:${(server.address() as AddressInfo).port}${remote}` };
}

/** The server runs in this process, so it must not be blocked. */
async function sync(home: Home, ...args: string[]): Promise<string> {
  return succeeded(await home.start(["sync", ...args]).ended);
}

const unixOnly = { skip: process.platform === "win32" };

test("two homes sync over git daemon, and say why not while it is away", unixOnly, async (t) => {
  const { server, url } = await serve(t, emptyRemote());
  const [laptop, desktop] = [emptyHome(), emptyHome()];
  laptop.write(MEMORY, "[2026-01-01] Uses fish\n");
  desktop.write(MEMORY, "[2026-01-02] Likes tea\n");
  await sync(laptop, "setup", url, "--yes");
  await sync(desktop, "setup", url, "--yes");
  assert.match(await sync(laptop), /0 sent, 1 received/);
  assert.deepEqual(facts(laptop, MEMORY), ["Uses fish", "Likes tea"]);
  assert.equal(desktop.read(MEMORY), laptop.read(MEMORY));

  // Its port stays taken, so that no other test's server can get it.
  server.removeAllListeners("connection").on("connection", (socket) => socket.destroy());
  await assert.rejects(sync(laptop), /Git says/);
  assert.match(await sync(laptop, "status"), /^Not synced\. Git says/);
});

test("setup sends nothing unless the person agrees, or with an exclusion that stands for nothing", () => {
  const [home, remote] = [emptyHome(), emptyRemote()];
  home.write(MEMORY, "[2026-01-01] Uses fish\n");
  const declined = home.run(["sync", "setup", remote], { input: "n\n" });
  assert.match(declined.stderr, /global\/memory-evolve\/global_facts +1 to send/);
  assert.notEqual(declined.status, 0);
  assert.notEqual(home.run(["sync", "setup", remote, "--exclude", "memory-evolve", "--yes"]).status, 0);
  assert.equal(home.json<{ on: boolean }>("sync", "status").on, false);
  assert.equal(execFileSync("git", ["ls-remote", remote], { encoding: "utf8" }), "");
});

test("--all answers neither a conflict nor a wipe", () => {
  const [laptop, desktop, remote] = [emptyHome(), emptyHome(), emptyRemote()];
  const port = (number: number) => `[2026-01-01] The staging database listens on port ${number}\n`;
  laptop.write(MEMORY, port(0));
  laptop.write(USER, joinEntries(["[2026-01-01] Uses fish", "[2026-01-02] Likes tea"]));
  for (const home of [laptop, desktop]) home.memtend("sync", "setup", remote, "--yes");
  laptop.write(MEMORY, port(1));
  desktop.write(MEMORY, port(2));
  desktop.remove(USER);
  for (const home of [laptop, desktop]) home.memtend("sync");

  for (const answer of ["approve", "reject"]) {
    assert.match(desktop.run([answer, "--all"]).stderr, /2 conflicts or large deletions were left/);
  }
  assert.equal(inbox(desktop).length, 2);
  assert.equal(desktop.read(MEMORY), port(2));
});
