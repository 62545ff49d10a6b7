import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, Key, openApp, QUEUE, sampleHome } from "../support/index.ts";
import { ask, becomes, choose, goTo } from "./steps.ts";

test("an empty home says where Memtend looked, and no folder is made unasked", async (t) => {
  const home = emptyHome();
  const page = await openApp(t, home);
  await page.waitForText("No agent’s memory was found");
  await page.waitForText("~/.claude");
  await page.waitForText("Try the demo");
  await page.waitForText("Import…", "main button");
  assert.deepEqual(await page.texts("[data-go=scratch], [data-go=todos]"), []);

  await goTo(page, "scratch", "textarea:focus");
  await page.type("a thought");
  await page.click("dialog button", "Cancel");

  await page.click("main button", "Save");
  assert.deepEqual(home.snapshot(), {});
  await page.click("dialog button", "Create the folder");
  await becomes(() => home.read(".dsh/memories/scratch.md"), "a thought");
});

test("the first launch says what it found, and settings take effect at once", async (t) => {
  const home = sampleHome();
  const queue = home.read(QUEUE);
  const page = await openApp(t, home);
  await page.waitForText("notes", "main dd");
  await page.click("main button", "Got it");
  await page.waitForNoText("Got it");

  await page.chord(Key.Control, "k");
  await choose(page, "dark");
  await page.text("html[data-theme=dark]");

  await page.type("?");
  await page.waitForText("Approve or keep", "dialog");
  await page.type(Key.Escape);
  await page.waitForNoText("Approve or keep");

  await page.chord(Key.Control, ",");
  await page.click("[role=switch][aria-label^=Single-key]");
  await page.click("main button", "简体中文");
  await page.click("nav button", "收件箱");
  await page.text("[data-command=approve]");
  await page.type("a");
  await page.chord(Key.Control, "z");
  await page.text("[role=log] [role=status]");
  assert.deepEqual(await page.texts("[role=alert]"), []);
  assert.equal(home.read(QUEUE), queue);
  assert.deepEqual(await ask(page, "activity", { routine: true }), []);
});
