import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, EVOLVE, type Home, Key, openApp, sampleHome } from "../support/index.ts";
import { becomes, choose, CURRENT, DETAIL, goTo, moveTo, ROW } from "./steps.ts";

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
  await page.click("section[aria-label^=Not] [role=option]", "买 bread and milk");
  await page.type(Key.Delete);
  await becomes(() => home.read(path).includes("bread"), false);
});

const WORK = `${EVOLVE}/TODOS-work.md`;

/** Three important todos on the work list, and a way to read their tags back. */
function threeTodos(): { home: Home; tags: () => string[] } {
  const home = emptyHome();
  home.write(`${EVOLVE}/MEMORY.md`, "");
  for (const text of ["Alpha", "Bravo", "Delta"])
    home.memtend("todo", "add", text, "--list=work", "--quadrant=q2");
  const tagsOf = (entry: string) => /\[(q\d)\] \[status: (\w+)\][^]*\n(\w+)$/.exec(entry)?.slice(1).join(" ");
  return { home, tags: () => home.entries(WORK).flatMap((entry) => tagsOf(entry) ?? []) };
}

for (const layout of ["list", "board"])
  test(`in the ${layout}, the key after a change of quadrant falls on the same todo`, async (t) => {
    const { home, tags } = threeTodos();
    const page = await openApp(t, home);
    await goTo(page, "todos");
    if (layout === "board") {
      await page.type("b");
      await page.click("section[aria-label=Important] [role=option]", "Alpha");
    }
    await page.waitForText("Alpha", CURRENT);

    await page.type("3");
    await becomes(tags, ["q3 pending Alpha", "q2 pending Bravo", "q2 pending Delta"]);
    await page.waitForText("Urgent", DETAIL);
    await page.type("d");
    await becomes(tags, ["q3 done Alpha", "q2 pending Bravo", "q2 pending Delta"]);
    await page.waitForNoText("Alpha", "main");

    await page.click(ROW, "Bravo");
    await page.type("4d");
    await becomes(tags, ["q3 done Alpha", "q4 done Bravo", "q2 pending Delta"]);
  });

test("a todo from yesterday's list is pressing on the day that it is due", async (t) => {
  const day = (ahead: number) => new Date(Date.now() + ahead * 86_400_000).toLocaleDateString("sv");
  const { home } = threeTodos();
  const todo = (id: string, tags: string, text: string) =>
    `[${day(-1)} 09:00] [id: ${id}] ${tags}\n${text}\n`;
  const todos = [
    "<!-- Todos -->\n",
    todo("0a1b2c3d", `[due: ${day(0)}] [status: pending]`, "Pay rent"),
    todo("0a1b2c3e", "[status: pending]", "Only yesterday"),
  ];
  home.write(`${EVOLVE}/daily/${day(-1)}.todo.md`, todos.join("§\n"));
  const page = await openApp(t, home);
  await goTo(page, "todos");
  await page.waitForText("Pay rent", CURRENT);
  assert.doesNotMatch(await page.text("main"), /Only yesterday/);
});
