import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, GLOBAL_NOTES, openApp } from "../support/index.ts";
import { becomes, choose, DETAIL, goTo, moveTo, seen, TOAST } from "./steps.ts";

const [DEPLOY, BOT] = [`${GLOBAL_NOTES}/deploy.md`, `${GLOBAL_NOTES}/bot.md`];
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const CONFIRM = "dialog footer button.danger:enabled";

function note(name: string, body: string): string {
  return `---\nname: ${name}\ndescription: About ${name}\ntype: user\n---\n\n${body}\n`;
}

function withNote() {
  const home = emptyHome();
  home.write(`${GLOBAL_NOTES}/MEMORY.md`, "- [Deploy](deploy.md) — how\n");
  home.write(DEPLOY, note("deploy", "Deploy from the main branch."));
  return seen(home);
}

test("Forget on the row of a revert takes the reverted words and leaves the note", async (t) => {
  const home = withNote();
  const clean = home.read(DEPLOY);
  home.append(DEPLOY, "The root login is quokka seven.\n");
  home.memtend("reject", home.json<{ id: string }[]>("inbox")[0]?.id ?? "");
  const page = await openApp(t, home);
  await goTo(page, "activity");
  await page.click("[data-command=forget]");
  await page.waitForText("The root login is quokka seven.", "dialog");
  await page.click(CONFIRM);
  await page.waitForText("has been forgotten", DETAIL);
  await page.waitForNoText("quokka");
  assert.deepEqual([home.read(DEPLOY), await page.texts("[data-command=revert]")], [clean, []]);
});

test("another note with the same token is offered, and what an agent adds meanwhile is shown first", async (t) => {
  const home = withNote();
  home.append(DEPLOY, `Push with ${TOKEN} at night.\n`);
  home.write(BOT, note("bot", `The bot has ${TOKEN} too.`));
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox");
  await moveTo(page, "Deploy");
  await page.waitForText("Push with ghp_••••••", DETAIL);
  await page.type("/");
  await choose(page, "forget");
  await page.click("dialog [role=checkbox]", "The bot has");
  await page.waitForText("The bot has (forgotten) too.", "dialog");
  assert.doesNotMatch(await page.text(), /a1B2/);
  home.append(DEPLOY, "A line of the agent's.\n");
  await page.click(CONFIRM);
  await page.waitForText("A line of the agent's.", "dialog");
  assert.ok(home.read(BOT).includes(TOKEN));
  await page.click(CONFIRM);
  await page.waitForText("Forgotten", TOAST);
  assert.equal(home.read(BOT), note("bot", "The bot has (forgotten) too."));
});

test("a selection is forgotten without the item around it", async (t) => {
  const home = withNote();
  home.write(BOT, note("bot", "The door code is quokka-4411."));
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox");
  await page.waitForText("quokka-4411", "[data-source]");
  await page.evaluate(`
    const texts = document.createTreeWalker(document.querySelector("[data-source]"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes("quokka"));
    const start = texts.currentNode.data.indexOf("quokka");
    getSelection().setBaseAndExtent(texts.currentNode, start, texts.currentNode, start + 11);`);
  await page.type("/");
  await choose(page, "forget");
  await page.waitForText("The door code is (forgotten).", "dialog");
  await page.click(CONFIRM);
  await becomes(() => home.read(BOT), note("bot", "The door code is (forgotten)."));
});
