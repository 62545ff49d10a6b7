import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { emptyHome, EVOLVE, GLOBAL_NOTES, sampleHome } from "../support/index.ts";
import { facts, find, HISTORY, list, log, MEMORY, operation, refused, seen, USER } from "./steps.ts";

test("the log has every change, newest first, and can fold the routine ones", () => {
  const home = seen(sampleHome("evolve"));
  assert.deepEqual(log(home), []);
  const added = operation(home, "add", "Mine");
  home.append(`${EVOLVE}/daily/2026-09-14.md`, "§\n[18:00] Worked\n");
  const [routine, mine] = log(home);
  assert.deepEqual(
    [mine?.actor, mine?.summary, mine?.paths],
    ["person", "1 fact added to Global", [home.path(MEMORY)]],
  );
  assert.equal(routine?.actor, "outside");
  assert(Math.abs(Date.parse(mine?.time ?? "") - Date.now()) < 600_000);
  for (const filter of [
    ["--fold"],
    ["--actor", "person"],
    ["--store", "memory"],
    ["--before", `${routine.id}`],
  ]) {
    assert.deepEqual(log(home, ...filter), [mine]);
  }
  assert.deepEqual(log(home, "--limit", "1"), [routine]);
  assert.match(home.memtend("log", added), /^\+ \[[\d-]+\] Mine$/m);
  refused(home, "not_found", ["log", "99"]);
});

test("plain undo steps back through the person's operations, to no files at all", () => {
  const home = emptyHome();
  home.memtend("add", "One");
  home.memtend("add", "Two");
  home.memtend("undo");
  assert.deepEqual(facts(home, MEMORY), ["One"]);
  home.memtend("undo");
  assert(!home.exists(".dsh"));
  refused(home, "nothing_to_undo", ["undo"]);
});

test("undoing an old operation keeps later work", () => {
  const home = seen(emptyHome());
  const first = operation(home, "add", "One");
  home.append(MEMORY, "§\n[2026-01-01] The agent's\n");
  home.memtend("undo", first);
  assert.equal(home.read(MEMORY), "[2026-01-01] The agent's\n");
  refused(home, "already_undone", ["undo", first]);
});

test("an undo that overlaps later work shows both sides, and --prefer settles it", () => {
  const home = seen(sampleHome("notes-en"));
  const path = `${GLOBAL_NOTES}/mira-role.md`;
  const { id } = list(home).find((item) => item.path === home.path(path)) ?? assert.fail();
  home.memtend("edit", id, "--text", "First wording");
  const edit = operation(home, "edit", id, "--text", "Second wording");
  home.write(path, home.read(path).replace("Second", "Third"));
  refused(home, "conflict", ["undo", edit]);
  assert.match(home.run(["undo", edit]).stderr, /First wording[^]*Third wording[^]*--prefer/);
  home.memtend("undo", edit, "--prefer", "wanted");
  assert.match(home.read(path), /First wording\n$/);
});

test("an item has versions, and one item or a whole store can be put back", () => {
  const home = seen(sampleHome("evolve"));
  const [before, items] = [home.snapshot(), list(home)];
  const [fedora, pnpm] = [find(items, "runs Fedora").id, find(items, "一律用 pnpm").id];
  const deletion = operation(home, "delete", fedora, pnpm);
  home.memtend("undo", deletion, "--item", fedora);
  assert.match(home.read(MEMORY), /Fedora/);
  assert.doesNotMatch(home.read(MEMORY), /pnpm/);
  home.memtend("edit", fedora, "--text", "The laptop runs Debian; the shell is fish.");
  assert.match(home.memtend("log", "--item", find(list(home), "Debian").id), /\[-Fedora-\]\{\+Debian\+\}/);
  home.memtend("undo", deletion, "--rewind", "memory");
  assert.deepEqual(home.snapshot(), before);
});

test("forget asks first, then leaves the text in no store and not in Memtend's own files", () => {
  const home = seen(sampleHome("evolve"));
  const secret = "Her brother is staying at the Quillfeather clinic";
  home.memtend("add", secret);
  home.append(USER, `§\n[2026-09-09] ${secret}\n`);
  home.write(`${MEMORY}.bak.1`, home.read(MEMORY));
  const { id } = find(list(home, "--store", "memory"), secret);
  refused(home, "not_confirmed", ["forget", id]);
  refused(home, "not_confirmed", ["forget", id], "n\n");
  const { status, stdout } = home.run(["forget", id], { input: "y\n" });
  assert.equal(status, 0);
  assert.match(stdout, /2 facts[^]*MEMORY\.md\.bak\.1/);
  const data = home.path(dirname(HISTORY));
  const own = readdirSync(data).map((name) => readFileSync(join(data, name), "latin1"));
  const told = log(home).map((one) => home.memtend("log", `${one.id}`));
  for (const text of [home.read(MEMORY), home.read(USER), ...own, ...told])
    assert(!text.includes("Quillfeather"));
  home.memtend("forget", "--yes", find(list(home), "runs Fedora").id);
  assert.doesNotMatch(home.read(MEMORY), /Fedora/);
});
