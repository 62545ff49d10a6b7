import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, emptyRemote, EVOLVE, GLOBAL_NOTES, openApp, until } from "../support/index.ts";
import { counting, facts, seen } from "./steps.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;
const ABOUT = `${EVOLVE}/USER.md`;

test("two homes are set up, a store is left out, and a conflict is settled in the inbox", async (t) => {
  const [laptop, desktop] = [emptyHome(), emptyHome()];
  const note = `${GLOBAL_NOTES}/tea.md`;
  const remote = emptyRemote();
  laptop.write(FACTS, "[2026-01-01] Uses fish\n");
  laptop.write(note, "Green tea\n");
  desktop.write(note, "Black tea\n");
  desktop.write(ABOUT, "[2026-01-02] Stays on the desktop\n");
  laptop.memtend("sync", "setup", remote, "--name", "laptop", "--yes");

  const page = await openApp(t, seen(desktop));
  const effort = await counting(page);
  await page.click("nav button", "Settings");
  await page.click("main [role=group] button", "Sync");
  await page.click("main input[aria-label=Remote]");
  await page.type(remote);
  await page.click("main button", "Show what would sync…");
  await page.waitForText("0 to send, 1 to receive", "dialog");
  await page.click("dialog [role=switch][aria-label*='About you']");
  await page.click("dialog footer button", "Start syncing");
  await page.waitForText("Last synced", "main");
  await page.waitForText("Synced at", "nav");
  assert.deepEqual(facts(desktop, FACTS), ["Uses fish"]);
  // Besides the address: Settings, Sync, the field, the preview, the switch and Start.
  assert.equal(await effort(), 6);

  await page.click("nav button", "Inbox");
  await page.click("main [role=option]", "Conflict");
  await page.waitForText("Black tea", "main pre");
  await page.waitForText("Green tea", "main pre");
  assert.equal(desktop.read(note), "Black tea\n");
  await page.click("main button", "Keep mine");

  // Nobody asks for this round.
  await until(
    "the answer to reach the laptop",
    () => {
      laptop.memtend("sync");
      return laptop.read(note) === "Black tea\n";
    },
    { every: 500 },
  );
  assert(!laptop.exists(ABOUT));
});
