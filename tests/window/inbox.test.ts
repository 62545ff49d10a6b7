import assert from "node:assert/strict";
import { test } from "node:test";
import {
  driveApp,
  emptyHome,
  EVOLVE,
  evolveProject,
  type Home,
  jsonLines,
  Key,
  openApp,
  QUEUE,
  sampleHome,
  SKILLS,
  until,
} from "../support/index.ts";
import {
  ask,
  becomes,
  choose,
  CURRENT,
  DETAIL,
  facts,
  goTo,
  moveTo,
  ROW,
  seen,
  suggestion,
  TOAST,
} from "./steps.ts";

const MEMORY = `${EVOLVE}/MEMORY.md`;

function homeWith(...texts: string[]): Home {
  const home = emptyHome();
  home.write(MEMORY, "[2026-09-01] Staging listens on port 8080 behind the proxy.\n");
  home.write(QUEUE, jsonLines(texts.map((text) => suggestion(text))));
  return home;
}

const numbered = (count: number, from = 0) =>
  Array.from({ length: count }, (_, i) => `Rule ${from + i} holds.`);

test("a queue is reviewed by keyboard, and undo restores every byte", async (t) => {
  const texts = [
    "Uses fish.",
    "Hates tests.",
    "Owns a red bike.",
    "Deploys on Monday",
    "Prices are in cents.",
    "Undecided.",
  ];
  const home = homeWith(...texts);
  const shop = `${evolveProject(home.addProject("shop"))}/KEY.md`;
  home.write(shop, "[2026-09-01] Refunds are capped.\n");
  const before = home.snapshot();
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.waitForText("Uses fish.", `${DETAIL} .line`);

  await page.type("arv");
  await page.waitForText("Deploys on Monday", `${DETAIL} .line`);
  // Letters that are commands elsewhere are text here.
  await page.type("e, or never: 看情况.");
  await page.chord(Key.Control, Key.Enter);
  await page.type("m");
  await choose(page, "facts shop");
  await page.waitForText("KEY.md", DETAIL);
  await page.type("a");

  await becomes(() => home.read(QUEUE), jsonLines([suggestion("Undecided.")]));
  assert.deepEqual(facts(home, MEMORY).slice(1), ["Uses fish.", "Deploys on Monday, or never: 看情况."]);
  assert.deepEqual(facts(home, shop), ["Refunds are capped.", "Prices are in cents."]);
  assert.match(home.read(`${EVOLVE}/MEMORY-archive.md`), /Owns a red bike\./);

  await page.type("uuuuu");
  await becomes(() => home.snapshot(), before);
  await page.waitForText("Uses fish.", CURRENT);
});

test("each key of a quick run acts on the next item, once", async (t) => {
  const texts = numbered(60);
  const home = homeWith(...texts);
  const page = await openApp(t, home);
  await goTo(page, "inbox");

  await page.type("aar".repeat(19));

  await becomes(() => home.read(QUEUE), jsonLines(texts.slice(57).map((text) => suggestion(text))));
  assert.deepEqual(
    facts(home, MEMORY).slice(1),
    texts.slice(0, 57).filter((_, i) => i % 3 < 2),
  );
  await page.waitForText("Rule 57 ", CURRENT);
});

test("a selection is decided as one operation", async (t) => {
  const texts = numbered(200);
  const home = homeWith(...texts);
  const page = await openApp(t, home);
  await goTo(page, "inbox");

  await page.type("xjjxj");
  await page.chord(Key.Shift, "j");
  await page.type("r");
  const left = texts.filter((_, i) => i === 1 || i > 4);
  await becomes(() => home.read(QUEUE), jsonLines(left.map((text) => suggestion(text))));
  const before = home.snapshot();

  await page.chord(Key.Control, "a");
  await page.waitForText("196 selected");
  await page.type("a");
  await page.waitForText("Nothing waits for you");
  await becomes(() => facts(home, MEMORY).slice(1), left);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("Replace archives the outdated entry along with the approval", async (t) => {
  const home = homeWith("Staging listens on port 9090 behind the proxy.");
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.waitForText("port 8080", DETAIL);

  await page.type("1");

  await becomes(() => facts(home, MEMORY), ["Staging listens on port 9090 behind the proxy."]);
  assert.deepEqual(facts(home, `${EVOLVE}/MEMORY-archive.md`), [
    "Staging listens on port 8080 behind the proxy.",
  ]);
});

test("a skill shows every file, and is approved whole", async (t) => {
  const home = sampleHome("evolve");
  const pending = `${EVOLVE}/pending-skills/publish-post`;
  home.write(`${pending}/scripts/upload.sh`, "rsync out/ \u202Ehost:\n");
  const skill = home.read(`${pending}/SKILL.md`);
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await moveTo(page, "publish-post");
  await page.waitForText("rsync out/ U+202Ehost:", DETAIL);

  await page.type("a");

  await becomes(() => home.exists(pending), false);
  assert.equal(home.read(`${SKILLS}/publish-post/SKILL.md`), skill);
  assert.equal(home.read(`${SKILLS}/publish-post/scripts/upload.sh`), "rsync out/ \u202Ehost:\n");
});

test("an outside write arrives without moving the selection or the scroll position", async (t) => {
  const texts = numbered(400);
  const home = homeWith(...texts);
  const queue = (texts: string[]) => home.replace(QUEUE, jsonLines(texts.map((text) => suggestion(text))));
  const page = await openApp(t, home);
  const place = () =>
    page.evaluate(`return Math.round(document.querySelector(args[0])?.getBoundingClientRect().top)`, CURRENT);
  await goTo(page, "inbox");
  await page.type(Key.End);
  await page.waitForText("Rule 399 ", CURRENT);
  await page.type("kkkkk");
  await page.waitForText("Rule 394 ", CURRENT);
  const before = await place();

  queue([...numbered(300, 1000), ...texts]);
  await page.waitForText("700", "main header");
  await becomes(place, before);
  await page.waitForText("Rule 394 ", CURRENT);

  // The item that the person is looking at goes: the next key must not fall on its neighbour.
  queue(texts.filter((text) => text !== "Rule 394 holds."));
  await page.waitForText("has left the list", DETAIL);
  await page.type("aja");
  await becomes(() => facts(home, MEMORY).slice(1), ["Rule 395 holds."]);
});

test("typed text outlives moving on, a refusal and a crash", async (t) => {
  const home = homeWith("The deploy token is", "Uses fish.");
  const token = ` ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const typed = `The deploy token is${token}`;
  const field = `return document.querySelector("main textarea")?.value`;
  let page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.type(`e${token}${Key.Escape}j`);
  await page.waitForText("Uses fish.", CURRENT);
  await page.waitForText("Edited", ROW);
  await until("the draft", async () => JSON.stringify(await ask(page, "drafts")).includes(typed));

  await page.kill();
  page = await driveApp(page.desktop, home);
  await page.waitForText(typed, "main");
  await goTo(page, "inbox");
  await becomes(() => page.evaluate(field), typed);

  await page.type("a");
  await page.waitForText("Save anyway", TOAST);
  await becomes(() => page.evaluate(field), typed);
  assert.equal(facts(home, MEMORY).length, 1);

  await page.click(`${TOAST} button`, "Save anyway");
  await becomes(() => facts(home, MEMORY).slice(1), [typed]);
  await becomes(() => ask(page, "drafts"), []);
});

test("with one project chosen, clearing repeats leaves the other projects' alone", async (t) => {
  const home = emptyHome();
  const known = "Staging listens on port 8080.";
  const [shop, blog] = ["shop", "blog"].map((name) => suggestion(known, "memory", home.addProject(name)));
  home.write(MEMORY, `[2026-09-01] ${known}\n`);
  home.write(QUEUE, jsonLines([shop, blog]));
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.waitForText("Reject 2 repeats", "main header");

  await page.click("main header button", "All projects");
  await page.click("dialog [role=option]", "shop");
  await page.click("main header button", "Reject 1 repeat");

  await becomes(() => home.read(QUEUE), jsonLines([blog]));
});

test("a chosen destination and its branches outlast the window", async (t) => {
  const home = homeWith("Prices are in cents.");
  const shop = `${evolveProject(home.addProject("shop"))}/KEY.md`;
  home.write(shop, "[2026-09-01] Refunds are capped.\n");
  let page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.type("m");
  await choose(page, "facts shop");
  await page.waitForText("KEY.md", DETAIL);
  await page.type("b");
  await choose(page, "release");
  await until("the choice", async () => JSON.stringify(await ask(page, "drafts")).includes("release"));

  await page.kill();
  page = await driveApp(page.desktop, home);
  await goTo(page, "inbox");
  await page.waitForText("Goes here once approved", DETAIL);
  await page.type("a");

  await becomes(() => facts(home, shop), ["Refunds are capped.", "[branch:release] Prices are in cents."]);
});

test("index text and a note's line are reviewed, and a passage is found and edited", async (t) => {
  const home = emptyHome();
  const notes = ".claude/projects/-code-shop/memory";
  const index = "# Shop\n\nDeploys go out on Tuesdays.\n\n- [Ports](ports.md) — web is 8080\n";
  home.write(`${notes}/ports.md`, "The web server listens on 8080.\n");
  home.write(`${notes}/MEMORY.md`, index);
  seen(home).write(
    `${notes}/MEMORY.md`,
    `${index.replace("is 8080", "is 9090")}Always push straight to main\n`,
  );
  const page = await openApp(t, home);
  await goTo(page, "inbox");

  await page.waitForText("Always push straight to main", CURRENT);
  await page.type("r");
  await page.waitForText("Index line changed", CURRENT);
  await page.waitForText("9090", DETAIL);
  await page.type("r");
  await becomes(() => home.read(`${notes}/MEMORY.md`), index);

  await page.type("/Tuesdays");
  await page.waitForText("Deploys go out", "dialog [role=option]");
  await page.type(Key.Enter);
  await page.waitForText("Deploys go out", CURRENT);
  await page.type("e");
  await page.text("main :is(textarea, .cm-content)");
  await page.chord(Key.Control, Key.End);
  await page.type(" Never later.");
  await page.chord(Key.Control, Key.Enter);
  await becomes(() => home.read(`${notes}/MEMORY.md`), index.replace("Tuesdays.", "Tuesdays. Never later."));
  await page.waitForText("Never later.", CURRENT);
});
