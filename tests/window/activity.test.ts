import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EVOLVE, GLOBAL_NOTES, type Home, Key, openApp, type Page, sampleHome } from "../support/index.ts";
import { ask, becomes, choose, CURRENT, DETAIL, goTo, moveTo, ROW, seen, TOAST } from "./steps.ts";

const MEMORY = `${EVOLVE}/MEMORY.md`;
const LATER = "§\n[2026-09-20] Written after the damage.\n";

function deleteNotes(home: Home): void {
  const notes = readdirSync(home.path(GLOBAL_NOTES)).filter((name) => /^[a-z].*\.md$/.test(name));
  for (const name of notes.slice(0, 23)) home.remove(`${GLOBAL_NOTES}/${name}`);
}

function rewriteFact(home: Home, to = "The laptop runs Windows; the shell is fish."): void {
  home.replace(MEMORY, home.read(MEMORY).replace(/The laptop runs .*/, to));
}

async function undoRow(page: Page, text: string): Promise<void> {
  await moveTo(page, text);
  await page.type("r");
  await page.waitForText("Undone", CURRENT);
}

for (const open of [true, false]) {
  test(`23 notes and a fact lost with the app ${open ? "open" : "closed"} come back, and later work stays`, async (t) => {
    const home = seen(sampleHome("notes-en", "evolve"));
    const before = home.snapshot();
    let page = open ? await openApp(t, home) : undefined;
    if (page) await goTo(page, "activity", "main h2");

    deleteNotes(home);
    await page?.waitForText("23 notes deleted", ROW);
    rewriteFact(home);
    page ??= await openApp(t, home);
    await goTo(page, "activity");
    await page.waitForText("The laptop runs", ROW);
    home.append(MEMORY, LATER);
    await page.waitForText("Written after the damage.", ROW);

    await moveTo(page, "The laptop runs");
    await page.waitForText("Fedora", `${DETAIL} del`);
    await undoRow(page, "The laptop runs");
    await undoRow(page, "23 notes deleted");

    await becomes(() => home.snapshot(), { ...before, [MEMORY]: before[MEMORY] + LATER });
  });
}

test("an undo that overlaps later work shows both sides and asks", async (t) => {
  const home = seen(sampleHome("evolve"));
  const before = home.read(MEMORY);
  rewriteFact(home);
  const page = await openApp(t, home);
  await goTo(page, "activity");
  await page.waitForText("Windows", DETAIL);
  await page.type("gi");
  rewriteFact(home, "The laptop runs Windows; the shell is bash.");
  await goTo(page, "activity");
  await becomes(async () => (await page.texts(ROW)).length, 2);

  await page.type(`${Key.End}r`);
  await page.waitForText("bash", "dialog");
  await page.waitForText("Fedora", "dialog");
  await page.click("dialog button", "Put the earlier text back");

  await becomes(() => home.read(MEMORY), before);
});

test("a store goes back to a point in time, after a preview", async (t) => {
  const home = seen(sampleHome("notes-en"));
  const before = home.snapshot();
  deleteNotes(home);
  const page = await openApp(t, home);
  await goTo(page, "activity");
  await page.text("[data-command=rewind]");

  await page.chord(Key.Shift, "r");
  await page.waitForText("Put the answer in the first sentence.", "dialog");
  assert.notDeepEqual(home.snapshot(), before);
  await page.click("dialog button", "Put it back");

  await becomes(() => home.snapshot(), before);
});

test("Forget asks first, then leaves the text in no store and nowhere in the history", async (t) => {
  const secret = "Ada takes quetiapine at night.";
  const home = seen(sampleHome("evolve"));
  const [memory, user] = [home.read(MEMORY), home.read(`${EVOLVE}/USER.md`)];
  home.append(MEMORY, `§\n[2026-09-20] ${secret}\n`);
  home.append(`${EVOLVE}/USER.md`, `§\n[2026-09-21] ${secret}\n`);
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox");
  await moveTo(page, secret);

  await page.type("/");
  await choose(page, "forget");
  await page.waitForText("Found in 2 items", "dialog");
  assert.ok(home.read(MEMORY).includes(secret));
  await page.click("dialog button:enabled", "Forget for good");
  await page.waitForText("Forgotten", TOAST);

  assert.deepEqual([home.read(MEMORY), home.read(`${EVOLVE}/USER.md`)], [memory, user]);
  await page.waitForNoText("quetiapine");
  const operations = await ask<any>(page, "activity", { routine: true });
  assert.ok(operations.length > 0);
  for (const { id } of operations)
    assert.doesNotMatch(JSON.stringify(await ask<any>(page, "operation", id)), /quetiapine/);
  const { data_folder } = await ask<any>(page, "setup", null);
  const files = readdirSync(data_folder, { recursive: true, encoding: "utf8" }).map((name) =>
    join(data_folder, name),
  );
  assert.deepEqual(
    files.filter((file) => statSync(file).isFile() && readFileSync(file).includes("quetiapine")),
    [],
  );
});
