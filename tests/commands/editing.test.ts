import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, GLOBAL_NOTES, type Home, QUEUE } from "../support/index.ts";
import { facts, find, inbox, list, MEMORY, queue, refused, seen } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const NOTE = `${GLOBAL_NOTES}/deploy.md`;

function withNote(body: string): { home: Home; id: string } {
  const home = emptyHome();
  home.write(INDEX, "- [Deploy](deploy.md) — push to Heroku\n");
  home.write(NOTE, `---\nname: deploy\ndescription: We host on Heroku\n---\n\n${body}\n`);
  return { home: seen(home), id: find(list(home, "--kind", "note"), "Heroku").id };
}

test("edit changes a claim in the description and index line too, and says so", () => {
  const { home, id } = withNote("Deploy to Heroku.");
  const { status, stderr } = home.run(["edit", id, "--text", "Deploy to Fly.io."]);
  assert.equal(status, 0);
  assert.match(stderr, /The index line had the old words too, and now says: push to Fly\.io/);
  assert.equal(home.read(INDEX), "- [Deploy](deploy.md) — push to Fly.io\n");
  assert.match(home.read(NOTE), /description: We host on Fly\.io\n/);
});

test("edit leaves a part that is given or that --only spares", () => {
  const { home, id } = withNote("Deploy to Heroku.");
  const before = home.snapshot();
  const { repeats } = home.json<{ repeats: object[] }>(
    "edit",
    id,
    "--text",
    "Deploy to Fly.",
    "--hook",
    "Mine",
  );
  assert.deepEqual(repeats, [
    { id, part: "description", was: "We host on Heroku", now: "We host on Fly", changed: true },
  ]);
  assert.equal(home.read(INDEX), "- [Deploy](deploy.md) — Mine\n");
  home.memtend("undo");
  home.memtend("edit", id, "--text", "Deploy to Fly.", "--only");
  assert.deepEqual(home.snapshot(), { ...before, [NOTE]: before[NOTE]?.replace("to Heroku", "to Fly") });
});

test("edit names a part that may still make a claim which it removed", () => {
  const { home, id } = withNote("Tag first.\nThen Heroku.");
  const { stderr } = home.run(["edit", id, "--text", "Tag first."]);
  assert.match(stderr, /The index line may still have the old claim\. Change it with --hook/);
  assert.equal(home.read(INDEX), "- [Deploy](deploy.md) — push to Heroku\n");
});

test("edit --base keeps what an agent wrote since, and refuses a conflict", () => {
  const home = emptyHome();
  const base = "Deploys need a tag from the release manager";
  home.write(MEMORY, `[2026-01-01] ${base}\n`);
  const { id } = find(list(seen(home)), "Deploys");
  home.append(MEMORY, "Ask Ana\n");
  home.memtend("edit", id, "--base", base, "--text", `${base} or the lead`);
  assert.deepEqual(facts(home, MEMORY), [`${base} or the lead\nAsk Ana`]);
  refused(home, "edit_conflict", ["edit", id, "--base", base, "--text", "Deploys need nothing"]);
});

test("approve --text changes a claim in the index line of a note that an agent rewrote", () => {
  const { home, id } = withNote("Deploy to Heroku.");
  home.append(NOTE, "Tag first.\n");
  home.memtend("approve", id, "--text", "Deploy to Fly.\nTag first.");
  assert.equal(home.read(INDEX), "- [Deploy](deploy.md) — push to Fly\n");
  assert.deepEqual(inbox(home), []);
});

test("approve --to a store of Hermes is refused", () => {
  const home = emptyHome();
  home.write(".hermes/memories/MEMORY.md", "Tea");
  queue(home, ["Use pnpm"]);
  const { id } = find(list(seen(home), "--kind", "suggestion"), "pnpm");
  refused(home, "invalid", ["approve", id, "--to", home.path(".hermes/memories/MEMORY.md")]);
  assert.match(home.read(QUEUE), /Use pnpm/);
});
