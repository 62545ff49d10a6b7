import assert from "node:assert/strict";
import { test } from "node:test";
import { MEMORY, note } from "../commands/steps.ts";
import { emptyHome, GLOBAL_NOTES, openApp, type Page } from "../support/index.ts";
import { becomes, CURRENT, DETAIL, facts, moveTo, seen, TOAST } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;

async function openHealth(page: Page): Promise<void> {
  await page.text("main h1");
  await page.type("gh");
  await page.text(`[data-screen=health] [role=option][aria-selected=true]`);
}

test("findings are previewed, fixed one by one or all at once, dismissed and undone", async (t) => {
  const home = emptyHome();
  home.write(INDEX, "- [Gone](gone.md)\n- [Lost](lost.md)\n");
  home.write(`${GLOBAL_NOTES}/kiln.md`, note("kiln", "Heats slowly.").replace("type: user", "type: User"));
  home.write(MEMORY, "One\r\n§\r\nTwo\r\n");
  const page = await openApp(t, seen(home));
  await openHealth(page);
  await page.waitForText("5", "[data-go=health]");

  await moveTo(page, "gone.md");
  await page.waitForText("Remove it from the index", "main [data-command=fix]");
  await page.type("f");
  await becomes(() => home.read(INDEX), "- [Lost](lost.md)\n");
  await page.waitForText("lost.md", CURRENT);
  await page.type("d");
  await page.waitForText("1 finding dismissed", TOAST);

  const before = home.snapshot();
  await page.click("[data-command=fix-all]");
  await page.waitForText("type: user", "dialog");
  assert.deepEqual(home.snapshot(), before);
  await page.click("dialog [data-command=apply]");
  await page.waitForText("All is well");
  assert.equal(home.run(["doctor"]).status, 0);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("a credential is shown masked, and forgotten from its finding", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, `CI pushes with ghp_${"a1B2c3".repeat(6)} at night\n`);
  const page = await openApp(t, seen(home));
  await openHealth(page);
  await page.waitForText("(removed)", DETAIL);
  await page.click("[data-command=forget]");
  await page.waitForText("CI pushes", "dialog");
  assert.doesNotMatch(await page.text(), /a1B2/);
  await page.click("dialog footer button.danger");
  await becomes(() => facts(home, MEMORY), ["CI pushes with (forgotten) at night"]);
});

test("a finding on Overview opens Health at that finding", async (t) => {
  const home = emptyHome();
  home.write(INDEX, "- [Gone](gone.md)\n");
  home.write(MEMORY, "One\r\n§\r\nTwo\r\n");
  const page = await openApp(t, seen(home));
  await page.click("[data-finding]", "MEMORY.md");
  await page.waitForText(`~/${MEMORY}`, `[data-screen=health] [data-scrolls]`);
});

test("an index that is over its cap leads to Budget", async (t) => {
  const home = emptyHome();
  home.write(INDEX, "A line.\n".repeat(201));
  const page = await openApp(t, seen(home));
  await openHealth(page);
  await page.waitForText("201 lines", DETAIL);
  await page.type("b");
  await page.text("[data-screen=budget]");
});
