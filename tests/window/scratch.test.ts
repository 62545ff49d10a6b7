import assert from "node:assert/strict";
import { test } from "node:test";
import { EVOLVE, Key, openApp, type Page, sampleHome } from "../support/index.ts";
import { ask, becomes, goTo } from "./steps.ts";

const PAD = `${EVOLVE}/scratch.md`;

const shown = (page: Page) => page.evaluate<string>(`return document.querySelector("textarea").value`);

test("the scratch pad saves itself, and is undone", async (t) => {
  const home = sampleHome("evolve");
  const before = home.read(PAD);
  const page = await openApp(t, home);
  await goTo(page, "scratch", "textarea:focus");

  await page.type("- call 小王 again");
  await becomes(() => home.read(PAD), `${before}- call 小王 again`);

  await page.type(`${Key.Escape}u`);
  await becomes(() => home.read(PAD), before);
  await becomes(() => shown(page), before);
});

test("an outside change is merged around the caret, and closing the window saves", async (t) => {
  const home = sampleHome("evolve");
  const before = home.read(PAD);
  const changed = before.replace("# Loose ends", "# Loose ends, and more of them");
  const page = await openApp(t, home);
  await goTo(page, "scratch", "textarea:focus");

  await page.type("one");
  home.replace(PAD, home.read(PAD).replace(before, changed));
  await becomes(() => shown(page), `${changed}one`);
  await page.type(" two");
  await page.desktop.closeWindow();

  await becomes(() => home.read(PAD), `${changed}one two`);
});

test("a change to the same line shows both sides and asks", async (t) => {
  const home = sampleHome("evolve");
  home.write(PAD, "plan");
  const page = await openApp(t, home);
  await goTo(page, "scratch", "textarea:focus");
  // The draft that a crash would have left.
  await ask(page, "set_draft", { key: "scratch", text: "plan A" });
  await ask(page, "set_draft", { key: "base:scratch", text: "plan" });
  home.replace(PAD, "plan B");
  await becomes(() => shown(page), "plan B");
  await page.command("POST", "/refresh", {});
  await goTo(page, "scratch", "textarea:focus");

  await page.waitForText("plan B", "main pre");
  assert.deepEqual([await shown(page), home.read(PAD)], ["plan A", "plan B"]);
  await page.click("main button", "Keep mine");
  await becomes(() => home.read(PAD), "plan A");
});

test("text past the limit is refused, and stays in the pad", async (t) => {
  const home = sampleHome("evolve");
  const full = "1234567\n".repeat(65_536);
  home.write(PAD, full);
  const page = await openApp(t, home);
  await goTo(page, "scratch", "textarea:focus");

  await page.type("x");

  await page.text("main [role=alert]");
  assert.ok(home.read(PAD) === full && (await shown(page)) === `${full}x`);
});
