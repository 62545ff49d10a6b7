import assert from "node:assert/strict";
import { test } from "node:test";
import { Transcript } from "../support/generate/conversations.ts";
import { emptyHome, Key, openApp } from "../support/index.ts";
import { counting, DETAIL, goTo, moveTo, seen } from "./steps.ts";

const PROMPT = "Remember: the <b>kiln</b> fires on Fridays";

test("a new note shows the words that led to it, and its conversation can be read, searched and remembered", async (t) => {
  const home = emptyHome();
  const transcript = new Transcript(home, home.addProject("shop"));
  transcript.ask("Which glaze suits stoneware?").save("clay", "The clay is stoneware.");
  transcript.answer("A celadon glaze suits it.").flush();
  const page = await openApp(t, seen(home));
  await page.waitForText("now reads your agents' conversations");

  transcript.ask(PROMPT).save("kiln", "The kiln fires on Fridays.").read("kiln").flush();
  await goTo(page, "inbox");
  const effort = await counting(page);
  await page.waitForText("Claude Code learned this", DETAIL);
  await page.waitForText(PROMPT, DETAIL);
  assert.equal(await effort(), 0);
  await page.type("y");
  await page.waitForText(PROMPT, "dialog [aria-current]");
  assert.equal(await effort(), 1);
  await page.waitForText(`claude --resume ${transcript.id}`, "dialog");
  await page.type(Key.Escape);

  await goTo(page, "activity");
  await page.waitForText("Claude Code made this change", DETAIL);
  await goTo(page, "library");
  await moveTo(page, "kiln");
  await page.waitForText("Read once", DETAIL);

  await page.type("/celadon");
  await page.chord(Key.Shift, Key.Enter);
  await page.waitForText("A celadon glaze suits it.", "dialog [role=option]");
  await page.type(Key.Enter);
  await page.waitForText("celadon", "dialog [aria-current] mark");
  await page.click("dialog [aria-current] [data-command=remember]");
  await page.waitForText("A celadon glaze suits it.", "dialog .cm-content");
});
