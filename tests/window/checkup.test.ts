import assert from "node:assert/strict";
import { test } from "node:test";
import { MEMORY, queue } from "../commands/steps.ts";
import { emptyHome, joinEntries, Key, openApp } from "../support/index.ts";
import { becomes, CURRENT, DETAIL, facts, goTo, seen, TOAST } from "./steps.ts";

/** Each doubt's facts, the older first, in the order that a person would want to be left with the last. */
const CONFLICTS = [
  ["Staging Postgres is on port 5433.", "Staging Postgres is on port 6543."],
  ["Sessions expire after 30 minutes.", "Sessions expire after 2 hours."],
  ["Add a co-author line to commits.", "Never add a co-author line to commits."],
  ["The billing migration is in progress.", "The billing migration is complete."],
  ["Unit tests run with Jest.", "Unit tests run with Vitest."],
  ["Dark mode is disabled by default.", "Dark mode is enabled by default."],
] as const;
const EXPIRED = ["Merges are frozen until 2025-03-05.", "The tax report is due 2025-04-30."];
const REPEATS = [
  ["Card refunds never exceed the captured amount.", "A card refund never exceeds the captured amount."],
  ["Prefers short answers in plain words.", "The user prefers short answers in plain words."],
];

test("from the first launch, the ten most doubtful memories are settled in 12 keys", async (t) => {
  const home = emptyHome();
  const older = [...CONFLICTS.map(([old]) => old), ...EXPIRED, ...REPEATS.flat(), "The shell is fish."];
  const newer = CONFLICTS.map(([, right]) => `[2025-09-01] ${right}`);
  home.write(MEMORY, joinEntries([...older.map((fact) => `[2025-01-01] ${fact}`), ...newer]));
  const page = await openApp(t, home);
  await page.waitForText("19 memories. Start with these 10.", "[data-start]");

  let keys = 0;
  const press = (typed: string) => ((keys += typed.length), page.type(typed));
  await press("gc");
  for (const [nth, key] of [..."222222vvff"].entries()) {
    await page.waitForText(`${10 - nth}`, "main header .figures");
    await page.text(key === "f" ? "[data-keep]" : `${DETAIL} ins`);
    await press(key);
  }
  await page.waitForText("Nothing looks doubtful");
  assert.equal(keys, 12);
  await becomes(() => facts(home, MEMORY).length, 9);
  assert.deepEqual(
    facts(home, MEMORY).slice(-6),
    CONFLICTS.map(([, right]) => right),
  );

  await page.click("[data-rest]", "the 3 that you haven't confirmed");
  await page.waitForText("6 of 9 confirmed");
  await page.text(CURRENT);
  await page.type("a");
  await page.waitForText("7 of 9 confirmed");
  await page.waitForText("1 fact confirmed", TOAST);
  await page.type("u");
  await page.waitForText("6 of 9 confirmed");
});

test("a doubt is put off, found again, and fixed by typing the right words", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, "Merges are frozen until 2025-03-05.\n");
  const page = await openApp(t, seen(home));
  await page.waitForText("1", "[data-go=checkup]");
  await goTo(page, "checkup");
  await page.type("l");
  await page.waitForText("Nothing looks doubtful");
  await page.waitForText("put off", TOAST);
  await page.type("u");
  await page.waitForText("2025-03-05", `${DETAIL} ins`);
  await page.type("f");
  await page.text("dialog textarea");
  await page.type("2999-03-05");
  await page.waitUntil(`return document.querySelector("dialog textarea").value.includes("2999-03-05")`);
  await page.click("dialog footer button.primary:enabled");
  await becomes(() => facts(home, MEMORY), ["Merges are frozen until 2999-03-05."]);
  await page.waitForText("Nothing looks doubtful");
});

test("the inbox warns of a conflict, and one key archives what the arrival replaces", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, joinEntries(["The API is on port 8000.", "The API listens on port 8080."]));
  queue(home, ["The API is on port 9000."]);
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox");
  await page.waitForText("Conflict", CURRENT);
  await page.waitForText("Approve, and archive the 2 that it replaces", DETAIL);
  await page.chord(Key.Shift, "a");
  await becomes(() => facts(home, MEMORY), ["The API is on port 9000."]);
});

test("two wordings are merged side by side", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, "Run the linter before pushing a branch.\n§\nRun the linter, then push the branch.\n");
  const page = await openApp(t, seen(home));
  await goTo(page, "checkup");
  await page.click("[data-keep]");
  await page.waitForText("then push", ".kept");
  await page.type("e");
  await page.text("textarea");
  await page.type(" Always.");
  await page.chord(Key.Control, Key.Enter);
  await becomes(() => facts(home, MEMORY), ["Run the linter, then push the branch. Always."]);
  assert.match(home.read(MEMORY.replace(".md", "-archive.md")), /before pushing/);
  await page.waitForText("Nothing looks doubtful");
});
