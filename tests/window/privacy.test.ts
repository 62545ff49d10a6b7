import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, EVOLVE, joinEntries, Key, openApp } from "../support/index.ts";
import { settingsFile } from "../support/settings.ts";
import { becomes, DETAIL, goTo, seen } from "./steps.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;

test("the window says for as long as it lasts that the settings cannot be read", async (t) => {
  const home = emptyHome();
  home.write(FACTS, "[2026-01-01] The shell is fish.\n");
  home.memtend("policy", "memory", "read");
  const settings = settingsFile(home);
  const good = home.read(settings);
  home.write(settings, `${good},`);
  const page = await openApp(t, seen(home));
  await page.waitForText("agents are given no memory", ".banner");
  home.replace(settings, good);
  await becomes(async () => (await page.text("main")).includes("agents are given no memory"), false);
});

test("Settings trusts a store that lies in a project", async (t) => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(`${shop}/.engramory-memory/MEMORY.md`, "Prices are in cents.\n");
  const page = await openApp(t, seen(home));
  await page.text("main h1");
  await page.chord(Key.Control, ",");
  await page.click("main [role=group] button", "Stores");
  assert.equal(home.memtend("context", shop, "--handed"), "");
  await page.click("main [aria-label^='Let agents be handed']");
  await becomes(() => home.memtend("context", shop, "--handed").includes("cents"), true);
});

test("alike facts show their limits, and combined words keep them", async (t) => {
  const home = emptyHome();
  const said = "Deploys go out from the blue cluster after the nightly checks pass";
  home.write(FACTS, joinEntries([`[2026-01-01] ${said}.`, `[2026-01-02] [dsh-only] ${said}, as usual.`]));
  const page = await openApp(t, seen(home));
  await goTo(page, "checkup");
  await page.waitForText("dsh only", `${DETAIL} .sides`);
  await page.type("c");
  await page.waitForText("gets that limit too", DETAIL);
  await page.click("main button", "Merge");
  await becomes(() => home.entries(FACTS), [`[2026-01-01] [dsh-only] ${said}.\n${said}, as usual.`]);
});
