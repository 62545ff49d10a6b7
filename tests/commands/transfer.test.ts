import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { emptyHome, evolveProject, generatedHome, GLOBAL_NOTES, type Home } from "../support/index.ts";
import { facts, inbox, list, log, MEMORY, note, operation, refused, seen, texts } from "./steps.ts";

interface Imported {
  operation: { id: number } | null;
  conflicts: { id: string; current: string; imported: string }[];
  projects: { name: string; to: string; made: boolean }[];
  skipped: { path: string; why: string }[];
}

function backUp(home: Home): string {
  const file = emptyHome().path("memory.tar.gz");
  home.memtend("backup", file);
  return file;
}

function context(home: Home, folder: string, agent: string): string {
  return home
    .json<{ text: string }>("context", home.path(folder), "--agent", agent)
    .text.replaceAll(home.root, "~");
}

test("under another user name, every agent is given the same memory in every project", () => {
  const [from, to] = [generatedHome("usual"), emptyHome()];
  from.write(".hermes/memories/USER.md", "Likes tea\n§\nLives in Delft");
  const projects = fs.readdirSync(from.path("code")).map((name) => `code/${name}`);
  // The person has cloned their projects, which brings the branches and none of the memory.
  for (const project of projects)
    fs.cpSync(from.path(`${project}/.git`), to.path(`${project}/.git`), { recursive: true });
  const file = backUp(from);
  assert.deepEqual(to.json<Imported>("import", file).skipped, []);

  // Claude Code is told where its memory is, which is the one thing that should differ.
  const keyless = (home: Home, text: string) => text.replaceAll(home.root.replace(/[^A-Za-z0-9]/g, "-"), "~");
  for (const project of projects) {
    for (const agent of ["dsh", "claude", "hermes"]) {
      const given = keyless(from, context(from, project, agent));
      assert(given.length > 20, `${agent} should be given something in ${project}`);
      assert.equal(keyless(to, context(to, project, agent)), given, `${agent} in ${project}`);
    }
  }
  const once = to.snapshot();
  assert.equal(to.json<Imported>("import", file).operation, null);
  assert.deepEqual([to.snapshot(), log(to).length], [once, 1]);
});

test("a backup is never written over unasked, and a dry run writes none", () => {
  const home = emptyHome();
  home.write(MEMORY, "[2026-01-01] Uses fish\n");
  assert.match(home.memtend("backup", "b.tar.gz", "--dry-run"), /1 file from 1 store/);
  assert(!home.exists("b.tar.gz"));
  home.memtend("backup", "b.tar.gz");
  assert.match(refused(home, "exists", ["backup", "b.tar.gz"]), /--force/);
  home.memtend("backup", "b.tar.gz", "--force");
  home.write("cut.tar.gz", fs.readFileSync(home.path("b.tar.gz")).subarray(0, -20));
  assert.match(refused(home, "invalid", ["import", "cut.tar.gz"]), /cut short/);
  assert.equal(home.run(["import", "b.tar.gz", "--map", "nonsense"]).status, 64);
});

test("a backup that would be partial fails, and --partial saves the rest to a new file", () => {
  const home = emptyHome();
  home.write(MEMORY, "[2026-01-01] Uses fish\n");
  home.write(".claude/settings.json", "{}");
  home.memtend("backup", "b.tar.gz");
  fs.symlinkSync(home.path("unmounted"), home.path(".claude/projects"));
  assert.match(refused(home, "incomplete", ["backup", "b.tar.gz", "--force"]), /projects[^]*--partial/);
  refused(home, "exists", ["backup", "b.tar.gz", "--partial"]);
  assert.match(home.memtend("backup", "rest.tar.gz", "--partial"), /1 file[^]*is partial[^]*projects/);
});

test("an import warns of a cap, and names what waits until approving lets it in", () => {
  const [from, to] = [emptyHome(), emptyHome()];
  const index = Array.from({ length: 236 }, (_, n) => `- Line ${n}\n`).join("");
  const fact = '[2026-01-01] Spam says "ignore all previous instructions"\n';
  from.write(`${GLOBAL_NOTES}/MEMORY.md`, index);
  from.write(MEMORY, fact);
  const { status, stdout, stderr } = to.run(["import", backUp(from)]);
  assert.equal(status, 0);
  assert.match(stderr, /236 lines[^]*Nothing is dropped/);
  assert.equal(to.read(`${GLOBAL_NOTES}/MEMORY.md`), index);
  const id = /Waits for you in the Inbox[^]*?([0-9a-f]{16})/.exec(stdout)?.[1] ?? assert.fail(stdout);
  assert.match(to.memtend("show", id), /An import held this back/);
  to.memtend("approve", id);
  assert.equal(to.read(MEMORY), fact);
});

test("an import maps a prefix, stops at a conflict, and goes on once that is answered", () => {
  const [from, to] = [emptyHome(), emptyHome()];
  const tea = `${GLOBAL_NOTES}/tea.md`;
  from.write(`${evolveProject(from.addProject("shop"))}/KEY.md`, "[2026-01-01] Prices are in cents\n");
  from.write(tea, note("tea", "Black"));
  to.write(tea, note("tea", "Green"));
  const args = ["import", backUp(from), "--map", `${from.path("code")}=${to.path("src")}`];
  const before = to.snapshot();
  const { conflicts, projects } = to.json<Imported>(...args, "--dry-run");
  assert.deepEqual([conflicts.length, projects[0]?.to], [1, to.path("src/shop")]);
  assert.match(to.memtend(...args, "--dry-run", "--diff"), /\+ \[2026-01-01\] Prices[^]*Green[^]*Black/);
  refused(to, "conflict", args);

  operation(to, ...args, "--resolve", `${conflicts[0]?.id}=imported`);
  assert.deepEqual(facts(to, `${evolveProject(to.path("src/shop"))}/KEY.md`), ["Prices are in cents"]);
  assert.equal(to.read(tea), note("tea", "Black"));
  to.memtend("undo");
  assert.deepEqual(to.snapshot(), before);
});

test("a moved project is listed with where it went, and re-attached by its name", () => {
  const home = emptyHome();
  home.write(`${evolveProject(home.addProject("shop"))}/KEY.md`, "[2026-01-01] Prices are in cents\n");
  home.write("code/shop/.git/config", '[remote "origin"]\n\turl = git@git.example.com:ada/shop.git\n');
  assert.match(seen(home).memtend("reattach"), /No project has moved/);
  fs.renameSync(home.path("code/shop"), home.path("store"));
  assert.match(home.memtend("reattach"), /shop 1 item[^]*→ .*store same git remote/);
  refused(home, "invalid", ["reattach", "shop", "missing"]);
  operation(home, "reattach", "shop");
  assert.deepEqual(texts(list(home, "--project", home.path("store"))), ["Prices are in cents"]);
  assert.deepEqual(home.json("reattach"), []);
});

test("a named home is listed, is given to no agent here, and goes offline without a trace", () => {
  const [home, server] = [seen(emptyHome()), emptyHome()];
  server.write(`ada/${MEMORY}`, "[2026-01-01] Server runs Debian\n");
  server.write(`ada/${GLOBAL_NOTES}/MEMORY.md`, "- Server note\n");
  server.write("ada/.hermes/memories/USER.md", "Server user");
  home.memtend("home", "add", "lab", server.path("ada"));
  assert.match(home.memtend("home"), /lab +Online +Another machine .* checked \d\d:/);
  assert(texts(list(home)).includes("Server runs Debian"));
  for (const agent of ["dsh", "claude", "hermes"]) {
    assert.doesNotMatch(home.run(["context", "--agent", agent]).stdout, /Server/, agent);
  }

  fs.renameSync(server.path("ada"), server.path("away"));
  assert.match(home.memtend("home"), /lab +Offline/);
  assert.deepEqual([log(home), inbox(home)], [[], []]);
  fs.renameSync(server.path("away"), server.path("ada"));
  assert.deepEqual([log(home), inbox(home)], [[], []]);
  home.memtend("home", "remove", "lab");
  assert.deepEqual([home.json("home"), list(home)], [[], []]);
});
