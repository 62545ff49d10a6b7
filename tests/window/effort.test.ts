// The daily jobs, counted in keys. Taking an index from 195 to 150 lines is counted in budget.test.ts.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  claudeProject,
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  GRAPH,
  jsonLines,
  Key,
  openApp,
  QUEUE,
  SKILLS,
} from "../support/index.ts";
import { becomes, choose, closed, counting, DETAIL, facts, goTo, suggestion } from "./steps.ts";

test("a week of 52 items, 10 edited and 5 retargeted, is reviewed in 74 keys, each beside what is known", async (t) => {
  const home = emptyHome();
  const [memory, shop] = [`${EVOLVE}/MEMORY.md`, `${evolveProject(home.addProject("shop"))}/KEY.md`];
  const texts = Array.from(
    { length: 52 },
    (_, nth) => `Staging listens on port ${9000 + nth} behind the proxy`,
  );
  home.write(memory, "[2026-09-01] Staging listens on port 8080 behind the proxy\n");
  home.write(shop, "[2026-09-01] Refunds are capped\n");
  home.write(QUEUE, jsonLines(texts.map((text) => suggestion(text))));
  const page = await openApp(t, home);
  const effort = await counting(page);

  await goTo(page, "inbox");
  for (const [nth, text] of texts.entries()) {
    await page.waitForText(text, `${DETAIL} [data-source]`);
    // What it contradicts comes first, and then what it is like.
    await page.waitUntil(
      `const detail = document.querySelector(args[0]);
      const known = detail.querySelector("[data-doubt] > :nth-child(2), .score");
      return known?.getBoundingClientRect().bottom < detail.getBoundingClientRect().bottom;`,
      DETAIL,
    );
    if (nth < 10) {
      await page.type("e, for now");
      await page.chord(Key.Control, Key.Enter);
    } else if (nth < 15) {
      await page.type("m");
      await choose(page, "facts shop");
      await page.type("a");
    } else await page.type(nth % 2 ? "r" : "a");
  }

  await page.waitForText("Nothing waits for you");
  const kept = texts.filter((_, nth) => nth >= 15 && nth % 2 === 0);
  await becomes(
    () => facts(home, memory).slice(1),
    [...texts.slice(0, 10).map((text) => `${text}, for now`), ...kept],
  );
  assert.deepEqual(facts(home, shop).slice(1), texts.slice(10, 15));
  assert.equal(await effort(), 74);
});

test("one shortcut finds a word in every store and day", async (t) => {
  const home = emptyHome();
  const project = home.addProject("shop");
  const note = (where: string) =>
    `---\nname: pet\ndescription: A quokka in ${where}\ntype: user\n---\n\nSmall.\n`;
  const files = {
    [`${GLOBAL_NOTES}/pet.md`]: note("notes"),
    [`${claudeProject(project)}/pet.md`]: note("Claude Code"),
    [`${SKILLS}/pet/SKILL.md`]: note("a skill"),
    [`${EVOLVE}/USER.md`]: "[2026-01-01] Likes a quokka\n",
    [`${evolveProject(project)}/KEY.md`]: "[2026-01-01] The mascot is a quokka\n",
    [`${EVOLVE}/daily/2024-02-29.md`]: "[10:00] Saw a quokka\n",
    [`${EVOLVE}/daily/2026-01-02.md`]: "[10:00] Fed a quokka\n",
    [GRAPH]: jsonLines([{ type: "entity", name: "Pip", entityType: "pet", observations: ["Is a quokka"] }]),
  };
  for (const [path, text] of Object.entries(files)) home.write(path, text);
  const page = await openApp(t, home);
  const effort = await counting(page);

  await page.chord(Key.Control, "k");
  await page.type("quokka");

  await becomes(async () => (await page.texts("[data-hit]:has(mark)")).length, Object.keys(files).length);
  assert.equal(await effort(), 1);
  await page.type(Key.Escape);
  await closed(page);
});
