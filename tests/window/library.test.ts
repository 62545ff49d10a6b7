import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { emptyHome, GLOBAL_NOTES, Key, openApp, sampleHome } from "../support/index.ts";
import { becomes, CURRENT, DETAIL, goTo, moveTo } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;

test("a note is archived with its pointer, restored, and undone", async (t) => {
  const home = sampleHome("notes-en");
  const before = home.snapshot();
  const page = await openApp(t, home);
  await goTo(page, "library");
  await moveTo(page, "Lead with the conclusion");
  await page.waitForText("Why:", `${DETAIL} strong`);

  await page.type("v");
  await becomes(() => home.exists(`${GLOBAL_NOTES}/answer-first.md`), false);
  assert.match(
    home.read(`${GLOBAL_NOTES}/archive/answer-first.md`),
    /Put the answer in the first sentence\./,
  );
  await becomes(() => home.read(INDEX).includes("(answer-first.md)"), false);

  await page.chord(Key.Shift, "v");
  await page.text("[data-command=restore]");
  await moveTo(page, "Lead with the conclusion");
  await page.type("v");
  await becomes(() => home.read(INDEX).includes("(answer-first.md)"), true);

  await page.type("uu");
  await becomes(() => home.snapshot(), before);
});

test("a note whose path has spaces and Chinese opens in the editor", async (t) => {
  const home = sampleHome("notes-zh");
  const tools = emptyHome();
  tools.write("editor", `#!/bin/sh\nprintf '%s\\n' "$@" > "${tools.path("arguments")}"\n`);
  chmodSync(tools.path("editor"), 0o755);
  const page = await openApp(t, home, { env: { VISUAL: tools.path("editor") } });
  await goTo(page, "library");
  await moveTo(page, "冲浪");

  await page.type("o");

  await becomes(
    () => tools.read("arguments"),
    `${home.path("code/灯塔 绘本/.engramory-memory/想学冲浪.md")}\n`,
  );
});

test("a note's markup stays text, and its wikilinks lead there and back", async (t) => {
  const home = sampleHome("notes-en");
  const body = "<b>bold</b> <img src=x onerror=document.body.remove()>\n\nSee [[answer-first]].\n";
  home.write(
    `${GLOBAL_NOTES}/markup.md`,
    `---\nname: markup\ndescription: <i>Tags</i>\ntype: project\n---\n\n${body}`,
  );
  home.append(INDEX, "- [Markup](markup.md) — Tags\n");
  const page = await openApp(t, home);
  await goTo(page, "library");
  await moveTo(page, "<i>Tags</i>");
  await page.waitForText("<b>bold</b> <img src=x", DETAIL);
  assert.deepEqual(await page.texts("main :is(b, i, img)"), []);

  await page.click(`${DETAIL} [role=link]`);
  await page.waitForText("Lead with the conclusion", CURRENT);
  await page.chord(Key.Alt, Key.Left);
  await page.waitForText("<i>Tags</i>", CURRENT);
});

test("a gauge follows its index, and opens it", async (t) => {
  const home = sampleHome("notes-en");
  const page = await openApp(t, home);
  await page.text("[data-gauge=ok]");

  home.append(INDEX, "- [Role](mira-role.md) — again\n".repeat(200));
  await page.click("[data-gauge=over]");
  await page.click("[data-command=index]");

  await page.text(`${DETAIL} hr.cut`);
  await page.waitForText("/ 200 lines", DETAIL);
});
