import assert from "node:assert/strict";
import { test } from "node:test";
import { EVOLVE, Key, openApp, sampleHome } from "../support/index.ts";
import { becomes, choose, CURRENT, goTo, moveTo } from "./steps.ts";

const LIFE = `${EVOLVE}/TODOS-life.md`;
const BOOKS = "[id: 8b27d4f1] [q3] [due: 2026-09-12] [status: pending]";

test("finishing a todo changes only its own tags, and is undone", async (t) => {
  const home = sampleHome("evolve");
  const before = home.read(LIFE);
  const page = await openApp(t, home);
  await goTo(page, "todos");
  await moveTo(page, "Return the library books");

  await page.type("d");
  const done = before.replace(BOOKS, BOOKS.replace("[status: pending]", "[status: done] [done: NOW]"));
  await becomes(() => home.read(LIFE).replace(/\[done: [\d :-]{16}\]/, "[done: NOW]"), done);
  await page.waitForNoText("Return the library books", "main");

  await page.type("u");
  await becomes(() => home.read(LIFE), before);
  await page.waitForText("Return the library books", CURRENT);
});

test("a todo is added, sorted on the board, dated, edited and deleted by keyboard", async (t) => {
  const home = sampleHome("evolve");
  const page = await openApp(t, home);
  await goTo(page, "todos");

  await page.type(`n买 bread${Key.Enter}${Key.Escape}`);
  await page.waitForText("买 bread", CURRENT);
  const path = Object.entries(home.snapshot()).find(([, content]) => content.includes("买 bread"))?.[0] ?? "";
  assert.match(path, /daily\/[\d-]+\.todo\.md$/);
  const entry = () =>
    home
      .entries(path)
      .at(-1)
      ?.replace(/^.*?\[id: \w{8}\] /, "");
  assert.equal(entry(), "[status: pending]\n买 bread");

  await page.type("2");
  await page.type("t");
  await choose(page, "2031-02-03");
  await page.type("c");
  await choose(page, "errands");
  await page.waitForText("errands", "main [data-scrolls]");
  await page.type("e and milk");
  await page.chord(Key.Control, Key.Enter);
  await becomes(entry, "[q2] [due: 2031-02-03] [status: pending] [cat: errands]\n买 bread and milk");
  await page.waitUntil(`return !document.querySelector("main textarea")`);

  await page.type("b");
  await page.click("section[aria-label=Important] [role=option]", "买 bread and milk");
  await page.type("4");
  await page.click("section[aria-label=Neither] [role=option]", "买 bread and milk");
  await page.type(Key.Delete);
  await becomes(() => home.read(path).includes("bread"), false);
});
