import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, type Home, joinEntries } from "../support/index.ts";
import { inbox, type Item, MEMORY, operation, queue, refused, texts } from "./steps.ts";

interface Doubt {
  id: string;
  kind: string;
  items: Item[];
  message: string;
  evidence: { item: string; words: string }[];
}

const checkup = (home: Home, ...args: string[]) => home.json<Doubt[]>("checkup", ...args);
const kinds = (home: Home, ...args: string[]) => checkup(home, ...args).map(({ kind }) => kind);

test("doubts are listed with their evidence, and confirmed by their own id or their item's", () => {
  const home = emptyHome();
  const ports = ["Staging is on port 5433.", "Staging is on port 6543."];
  home.write(MEMORY, joinEntries([...ports, "Merges are frozen until 2025-03-05.", "The shell is fish."]));
  const [conflict, expired] = checkup(home);
  assert.ok(conflict && expired?.items[0]);
  assert.deepEqual(texts(conflict.items), ports);
  assert.equal(conflict.message, "One says 5433, the other 6543");
  assert.deepEqual(
    conflict.evidence.map(({ words }) => words),
    ["5433", "6543"],
  );
  assert.deepEqual(kinds(home, "--all"), ["conflict", "expired", "unconfirmed"]);

  const before = home.snapshot();
  home.memtend("confirm", "--dry-run", conflict.id);
  assert.deepEqual(kinds(home), ["conflict", "expired"]);
  const confirmed = operation(home, "confirm", conflict.id, expired.items[0].id);
  assert.match(home.memtend("checkup"), /Nothing looks doubtful\. You have confirmed 3 of 4/);
  assert.deepEqual(home.snapshot(), before);
  home.memtend("undo", confirmed);
  assert.deepEqual(kinds(home), ["conflict", "expired"]);
  refused(home, "not_found", ["confirm", "0123456789abcdef"]);
});

test("the inbox says what an arrival contradicts", () => {
  const home = emptyHome();
  home.write(MEMORY, "The API is on port 8000.\n");
  queue(home, ["The API is on port 9000.", "The shell is fish."]);
  const rows = inbox(home, "--check") as (Item & { contradicts: string[] })[];
  assert.deepEqual(
    rows.map(({ contradicts }) => contradicts.length),
    [1, 0],
  );
});
