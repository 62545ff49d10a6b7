// Finding, writing and moving memory in the Library.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  Key,
  openApp,
  type Page,
  sampleHome,
} from "../support/index.ts";
import { becomes, choose, closed, CURRENT, DETAIL, facts, goTo, moveTo, ROW, seen } from "./steps.ts";

const MEMORY = `${EVOLVE}/MEMORY.md`;
const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const HIT = "dialog [data-hit]";
const EDITOR = ".cm-editor.cm-focused";

async function search(page: Page, words: string): Promise<void> {
  await page.text("main h1");
  await page.chord(Key.Control, "k");
  await page.type(words);
  await page.text(`dialog [aria-busy=false] [data-hit]`);
}

async function confirm(page: Page): Promise<void> {
  await page.text("[data-command=confirm]:enabled");
  await page.chord(Key.Control, Key.Enter);
}

async function retype(page: Page, field: string, text: string): Promise<void> {
  await page.click(field);
  await page.chord(Key.Control, "a");
  await page.type(text);
}

test("a two-character Chinese word is found, edited, moved to global, and undone", async (t) => {
  const home = emptyHome();
  const key = `${evolveProject(home.addProject("shop"))}/KEY.md`;
  home.write(key, "[2026-03-04] [branch:dev] 每次退款都要留记录\n§\n[2026-03-05] 先跑测试\n");
  home.write(MEMORY, "[2026-01-01] The shell is fish\n");
  const before = seen(home).snapshot();
  const page = await openApp(t, home);

  await search(page, "退款");
  assert.deepEqual(await page.texts(`${HIT} mark`), ["退款"]);
  await page.chord(Key.Control, "e");
  await page.waitUntil(`return document.activeElement.value?.includes("退款")`);
  await page.type("，保留一年");
  await page.chord(Key.Control, Key.Enter);
  await becomes(
    () => home.read(key),
    "[2026-03-04] [branch:dev] 每次退款都要留记录，保留一年\n§\n[2026-03-05] 先跑测试\n",
  );
  const edited = home.snapshot();

  await page.waitForText("保留一年", CURRENT);
  await page.type("m");
  await choose(page, "Global facts");
  await page.waitForText("no longer limited to dev", "dialog");
  assert.deepEqual(home.snapshot(), edited);
  await confirm(page);
  await becomes(() => facts(home, key), ["先跑测试"]);
  assert.equal(
    home.read(MEMORY),
    "[2026-01-01] The shell is fish\n§\n[2026-03-04] 每次退款都要留记录，保留一年\n",
  );
  await page.waitForText("Global facts", CURRENT);

  await page.type("u");
  await becomes(() => home.snapshot(), edited);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("the box filters, forgives a typo, acts on a result in place, and runs commands", async (t) => {
  const home = sampleHome("notes-en", "evolve");
  const page = await openApp(t, home);
  await search(page, "conclusoin");
  await page.waitForText("results for “conclusion”", "dialog");
  await page.click("dialog [aria-label^=Kind]");
  await page.type(`Todos${Key.Enter}`);
  await page.waitForText("Nothing matches", "dialog");
  await page.click("dialog [aria-label^=Kind]");
  await page.type(`Notes${Key.Enter}`);
  await page.waitForText("Answer first", HIT);

  await page.click("dialog [data-command=archive]");
  await becomes(() => home.exists(`${GLOBAL_NOTES}/archive/answer-first.md`), true);
  await page.waitForNoText("Answer first", HIT);
  await page.click("dialog button", "Archive too");
  await page.waitForText("Archived", HIT);

  await page.type(Key.Escape);
  await page.type("/");
  await choose(page, "Activity");
  await page.text("[data-screen=activity]");
});

test("a note is made with a wikilink, renamed, and reached by its backlink", async (t) => {
  const home = sampleHome("notes-en");
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.type("n");
  await page.text("dialog input[name=title]:focus");
  await page.type("Short replies");
  await page.click("dialog .cm-content");
  await page.type("As in [[answer f");
  await page.waitForText("answer-first", ".cm-tooltip-autocomplete");
  await page.click(".cm-tooltip-autocomplete li");
  await confirm(page);
  await page.waitForText("Short replies", CURRENT);
  assert.match(
    home.read(`${GLOBAL_NOTES}/short-replies.md`),
    /type: reference\n[^]*\n\nAs in \[\[answer-first\]\]\n$/,
  );

  await page.click(`${DETAIL} [role=link]`);
  await page.waitForText("Short replies", `${DETAIL} section`);
  await page.chord(Key.Shift, "e");
  await retype(page, "dialog input[name=name]", "lead with it");
  await confirm(page);
  await page.waitForText("cannot be a note’s name", "dialog");
  await retype(page, "dialog input[name=name]", "lead-with-it");
  await confirm(page);
  await page.waitForText("lead-with-it.md", DETAIL);
  assert.match(home.read(`${GLOBAL_NOTES}/short-replies.md`), /\nAs in \[\[lead-with-it\]\]\n/);
  assert.match(home.read(INDEX), /- \[Answer first\]\(lead-with-it\.md\) — /);
});

test("the index's gauge follows the typing, and a refusal keeps the text", async (t) => {
  const home = emptyHome();
  home.write(INDEX, "line\n".repeat(200));
  home.write(`${GLOBAL_NOTES}/a.md`, "A note");
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.click("[data-place]", "Global");
  await page.click("[data-index]");
  await page.text(CURRENT);
  await page.waitForText("200 / 200 lines", DETAIL);
  await page.type("e");
  await page.text(EDITOR);
  await page.type("one more");
  await page.waitForText("201 / 200 lines", DETAIL);
  await page.chord(Key.Control, Key.Enter);
  await page.waitForText("would have 201 lines, and dsh allows 200");
  await page.waitForText("one more", ".cm-content");
  assert.equal(home.read(INDEX), "line\n".repeat(200));
});

test("a change under an open editor is merged, or else both versions are shown", async (t) => {
  const home = emptyHome();
  const note = `${GLOBAL_NOTES}/a.md`;
  home.write(INDEX, "- [A](a.md)\n");
  home.write(note, "one\n\ntwo\n");
  const page = await openApp(t, home);
  await goTo(page, "library");
  const edit = async (typed: string, outside: string) => {
    await page.type("e");
    await page.text(EDITOR);
    await page.waitForText("two", EDITOR);
    await page.type(typed);
    home.replace(note, outside);
    await page.waitForText("In the file now", DETAIL);
    await page.chord(Key.Control, Key.Enter);
  };

  await edit(" of mine", "ONE\n\ntwo\n");
  await becomes(() => home.read(note), "ONE\n\ntwo of mine\n");
  await page.waitForText("two of mine", ".prose");

  await edit(" again", "ONE\n\ntwo of theirs\n");
  await page.waitForText("two of theirs", "dialog");
  await page.waitForText("two of mine again", "dialog");
  await page.click("[data-keep=mine]");
  await becomes(() => home.read(note), "ONE\n\ntwo of mine again\n");
});

test("a wrong memory is corrected in the places that are ticked, as one operation", async (t) => {
  const home = emptyHome();
  home.write(INDEX, "- [Database](db.md) — port 5432\n");
  home.write(
    `${GLOBAL_NOTES}/db.md`,
    "---\nname: db\ndescription: Staging is on 5432\n---\n\nStaging listens on port 5432.\n",
  );
  home.write(MEMORY, "[2026-01-01] Staging listens on port 5432\n");
  home.write(
    `${EVOLVE}/USER.md`,
    "[2026-01-01] Her mobile phone number, the one for emergencies, ends with 5432\n",
  );
  const before = seen(home).snapshot();
  const page = await openApp(t, home);
  await goTo(page, "library");
  await moveTo(page, "Database");
  await page.type("c");
  await page.text("dialog input[name=wrong]:focus");
  await page.type(`5432${Key.Tab}5433`);
  await page.waitForText("About you", "dialog [aria-checked=false]");
  await page.waitForText("Correct 2 items");
  await confirm(page);
  await closed(page);

  const count = (path: string) => home.read(path).split("5433").length - 1;
  assert.deepEqual([INDEX, `${GLOBAL_NOTES}/db.md`, MEMORY, `${EVOLVE}/USER.md`].map(count), [1, 2, 1, 0]);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("several facts are edited side by side, as one operation", async (t) => {
  const home = emptyHome();
  home.write(
    MEMORY,
    "[2026-01-01] Tea at four\n§\n[2026-01-02] The kiln heats slowly\n§\n[2026-01-03] Oak\n",
  );
  const before = seen(home).snapshot();
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.chord(Key.Control, "a");
  await page.waitForText("3 selected");
  await page.type("e");
  await becomes(async () => (await page.texts("dialog textarea")).length, 3);
  for (const [old, text] of [
    ["Tea", "Tea at five"],
    ["Oak", "Ash"],
  ] as const)
    await retype(page, `dialog [data-copy^=${old}] textarea`, text);
  await page.waitForText("Correct 2 items");
  await confirm(page);

  await becomes(() => facts(home, MEMORY), ["Tea at five", "The kiln heats slowly", "Ash"]);
  await closed(page);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("a search is narrowed to the days between any two", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, ["01", "02", "03"].map((month) => `[2025-${month}-15] Kiln ${month}\n`).join("§\n"));
  const page = await openApp(t, home);
  await search(page, "kiln");
  await page.click("dialog [aria-label^=Date]");
  await page.click("dialog [role=option]", "Between two days");
  await page.text("input[name=since]:focus");
  await page.type(`2025-02-30${Key.Tab}2025-02-15`);
  await page.text("dialog [type=submit]:disabled");
  await retype(page, "input[name=since]", `2025-02-01${Key.Enter}`);

  await page.waitForText("Feb 1, 2025 – Feb 15, 2025", "dialog button");
  await becomes(async () => (await page.texts(HIT)).map((hit) => hit.slice(0, 7)), ["Kiln 02"]);
});

test("several facts get branches and dsh-only at once, and a sync conflict is shown", async (t) => {
  const home = emptyHome();
  const folder = evolveProject(home.addProject("shop", "trunk"));
  home.write(`${folder}/KEY.md`, "[2026-03-04] One\n§\n[2026-03-05] Two\n");
  home.write(
    `${folder}/CONFLICTS.md`,
    '# 记忆同步冲突\n\n## 1. k（文件：KEY.md）\n- ours："Here"\n- theirs："There"\n',
  );
  const page = await openApp(t, home);
  await page.click("[data-place]", "shop");
  await page.click("main header button", "Facts");
  await becomes(async () => (await page.texts(ROW)).length, 2);
  await page.type("xjxb");
  await choose(page, "trunk");
  await becomes(() => facts(home, `${folder}/KEY.md`), ["[branch:trunk] One", "[branch:trunk] Two"]);
  await becomes(async () => (await page.texts(ROW)).map((row) => row.includes("trunk")), [true, true]);
  await page.chord(Key.Control, "a");
  await page.waitForText("2 selected");
  await page.type("d");
  await becomes(
    () => facts(home, `${folder}/KEY.md`),
    ["[branch:trunk] [dsh-only] One", "[branch:trunk] [dsh-only] Two"],
  );

  await page.click("[data-command=conflicts]");
  await page.waitForText("There", "dialog");
});

test("a log is read by day with its feedback, and a week of it is copied", async (t) => {
  const home = emptyHome();
  home.write(
    `${EVOLVE}/daily/2026-09-14.md`,
    '[09:00] [shop] Fixed refunds\n【反馈】情绪:正面 | 分类:速度 | 原话:"很快"\n',
  );
  home.write(`${EVOLVE}/daily/2026-10-01.md`, "[09:00] [shop] Later work\n");
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.click("main header button", "Logs");
  await page.click("main input.day");
  await page.type(`2026-09-20${Key.Enter}`);
  await page.waitForText("Pleased", CURRENT);
  await page.waitForText("“很快”", DETAIL);

  await page.type("w");
  await page.waitForText("Copied.");
  await page.type("n");
  await page.text("dialog textarea:focus");
  await page.chord(Key.Control, "v");
  await page.waitUntil(
    `return document.activeElement.value.includes("## shop\\n\\n### 2026-09-14\\n\\n- 09:00 Fixed refunds")`,
  );
});

test("a project gets a note store that git ignores", async (t) => {
  const home = sampleHome("notes-en");
  home.addProject("shop");
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.click("[data-command=library-more]");
  await page.type(`folder of notes${Key.Enter}`);
  await page.waitForText("Another folder", "dialog");
  await choose(page, "shop");
  await page.waitForText("Note store created in shop");
  assert.match(home.read("code/shop/.gitignore"), /^\/\.engramory-memory\/$/m);
  assert.match(home.read("code/shop/.engramory-memory/MEMORY.md"), /## user/);
});
