// The log of errors.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { emptyHome } from "../support/index.ts";
import { HISTORY } from "./steps.ts";

const LOG = join(HISTORY, "../log/errors.log");

test("a fault is logged by its kind alone, and an ordinary refusal not at all", () => {
  const home = emptyHome();
  home.memtend("add", "Allergic to peanuts");
  assert.equal(home.run(["show", "peanuts"]).status, 1);
  const failing = ["backup", home.path("peanuts/backup.tar.gz")];
  home.write("peanuts", "A file, where a folder should be");
  home.run([...failing, "--dry-run"]);
  assert(!home.exists(LOG));

  assert.match(home.run(failing).stderr, /peanuts/);
  assert.match(home.read(LOG), /^\S+Z memtend [\d.]+ Backup: io\b.*\n$/);
  assert.doesNotMatch(home.read(LOG), /peanuts/);
});
