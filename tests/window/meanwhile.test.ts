// An agent writes while an editor is open. Nothing of either is lost, and nothing unseen is saved.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { entity, graphHome, graphIn } from "../support/graph.ts";
import {
  emptyHome,
  EVOLVE,
  generatedHome,
  GLOBAL_NOTES,
  GRAPH,
  type Home,
  Key,
  openApp,
  type Page,
  sampleHome,
} from "../support/index.ts";
import { ask, becomes, closed, DETAIL, facts, goTo, moveTo, seen, TOAST } from "./steps.ts";

const MEMORY = `${EVOLVE}/MEMORY.md`;
const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const NOTE = `${GLOBAL_NOTES}/deploy.md`;

const note = (description: string, body: string) =>
  `---\nname: deploy\ndescription: ${description}\n---\n\n${body}\n`;

async function openLibrary(t: TestContext): Promise<{ home: Home; page: Page }> {
  const home = emptyHome();
  home.write(INDEX, "- [Deploy](deploy.md) — push to heroku\n");
  home.write(NOTE, note("We host on Heroku", "Deploy to Heroku"));
  home.write(MEMORY, "[2026-01-01] Tea at four\n");
  const page = await openApp(t, seen(home));
  await goTo(page, "library");
  await moveTo(page, "Deploy");
  return { home, page };
}

function save(page: Page): Promise<void> {
  return page.chord(Key.Control, Key.Enter);
}

/** Types at the end of a field. */
async function typeInto(page: Page, field: string, text: string): Promise<void> {
  await page.click(field);
  await page.chord(Key.Control, Key.End);
  await page.type(text);
}

test("Correct keeps a line that is appended while it is open", async (t) => {
  const { home, page } = await openLibrary(t);
  await page.type("c");
  await typeInto(page, "dialog textarea", " by tag");
  home.append(NOTE, "Never on Fridays\n");
  await page.waitForText("Never on Fridays", "dialog pre");
  await typeInto(page, "dialog textarea", " only");
  await save(page);
  await becomes(
    () => home.read(NOTE),
    note("We host on Heroku", "Deploy to Heroku by tag only\nNever on Fridays"),
  );
  await closed(page);
});

test("a side-by-side edit follows facts that change under it, and asks about one line", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, "[2026-01-01] Tea is at four o'clock\n§\n[2026-01-02] The kiln heats slowly\n");
  const page = await openApp(t, seen(home));
  await goTo(page, "library");
  await page.chord(Key.Control, "a");
  await page.waitForText("2 selected");
  await page.type("e");
  await typeInto(page, "dialog [data-copy^=Tea] textarea", " sharp");
  await typeInto(page, "dialog [data-copy^=The] textarea", " in winter");
  home.replace(MEMORY, home.read(MEMORY).replace("o'clock", "o'clock daily") + "Ask Ana\n");
  await page.waitForText("Ask Ana", "dialog pre");
  await save(page);
  await page.text("[data-keep=both]");
  await page.click("[data-keep=both]");
  await becomes(
    () => facts(home, MEMORY),
    [
      "Tea is at four o'clock daily\nTea is at four o'clock sharp",
      "The kiln heats slowly in winter\nAsk Ana",
    ],
  );
});

test("what is typed in Correct and cancelled is gone", async (t) => {
  const { home, page } = await openLibrary(t);
  const before = home.read(NOTE);
  await page.type("c");
  await typeInto(page, "dialog textarea", " junk");
  await page.click("[data-command=cancel]");
  await page.waitForText("discarded", TOAST);

  await moveTo(page, "Tea");
  await page.type("c");
  await page.text("dialog input[name=wrong]:focus");
  await page.type("heroku");
  await page.waitForText("Deploy", "dialog [aria-checked=false]");
  await typeInto(page, "dialog [data-copy^=Tea] textarea", " sharp");
  await page.waitForText("Correct 1 item", "[data-command=confirm]:enabled");
  await save(page);
  await becomes(() => facts(home, MEMORY), ["Tea at four sharp"]);
  assert.equal(home.read(NOTE), before);
  await becomes(() => ask(page, "drafts"), []);
});

test("Correct counts the items that it does not show, and corrects them all when asked", async (t) => {
  const home = emptyHome();
  const all = Array.from(
    { length: 70 },
    (_, nth) => `${(nth * 7919 + 1).toString(36)}${nth}x ${"qz".repeat(nth % 9)}${nth ** 5}: port 80`,
  );
  home.write(MEMORY, [...all, "The proxy has 8080"].join("\n§\n"));
  const page = await openApp(t, seen(home));
  await goTo(page, "library");
  await moveTo(page, "proxy");
  await page.type("c");
  await page.text("dialog input[name=wrong]:focus");
  await page.type(`80${Key.Tab}443`);
  await page.waitForText("70 other items", "dialog");
  await page.click("[data-command=tick-all]");
  await page.waitForText("Correct 70 items", "[data-command=confirm]:enabled");
  await save(page);
  await becomes(
    () => facts(home, MEMORY),
    [...all.map((fact) => fact.replace(/80$/, "443")), "The proxy has 8080"],
  );
});

test("an edit offers its change to the description and the index line", async (t) => {
  const { home, page } = await openLibrary(t);
  const before = home.snapshot();
  await page.type("e");
  await page.waitForText("Heroku", ".cm-editor.cm-focused");
  await page.type(`${Key.Backspace.repeat(6)}Render`);
  await save(page);
  await page.text("dialog [data-part=hook][aria-checked=true]");
  assert.deepEqual(home.snapshot(), before);
  await save(page);
  await becomes(() => home.read(INDEX), "- [Deploy](deploy.md) — push to render\n");
  assert.equal(home.read(NOTE), note("We host on Render", "Deploy to Render"));
  await page.waitForText("Undo", TOAST);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("Details asks before it replaces an index line that has changed", async (t) => {
  const { home, page } = await openLibrary(t);
  await page.chord(Key.Shift, "e");
  await typeInto(page, "dialog input[name=hook]", " by tag");
  home.replace(INDEX, "- [Deploying](deploy.md) — ask Ana first\n");
  await save(page);
  await page.waitForText("ask Ana first", "dialog pre");
  await page.click("[data-keep=both]");
  await becomes(() => home.read(INDEX), "- [Deploying](deploy.md) — ask Ana first; push to heroku by tag\n");
  await closed(page);
});

for (const [kind, path, first] of [
  ["note", NOTE, note("Steps", "Tag every release before it ships")],
  ["fact", MEMORY, "[2026-01-01] Tag every release before it ships\n"],
] as const)
  test(`the Inbox's edit of a ${kind} keeps an appended line`, async (t) => {
    const home = emptyHome();
    home.write(INDEX, "");
    home.write(MEMORY, "");
    seen(home).write(path, first);
    const page = await openApp(t, home);
    await goTo(page, "inbox");
    await page.type("e");
    await page.waitUntil(`return document.activeElement.value?.includes("ships")`);
    await page.type(" out");
    home.append(path, "Never on Fridays\n");
    await page.text(`${DETAIL} [data-tone=warn]`);
    await save(page);
    await becomes(() => home.read(path), first.replace("ships", "ships out\nNever on Fridays"));
  });

test("a todo's edit keeps an appended line", async (t) => {
  const life = `${EVOLVE}/TODOS-life.md`;
  const home = sampleHome("evolve");
  const page = await openApp(t, home);
  await goTo(page, "todos");
  await moveTo(page, "Return the library books");
  await page.type("e");
  const text = await page.waitUntil<string>(`return document.activeElement.value`);
  await page.type(" today");
  const expected = home.read(life).replace(text, `${text} today\nThree of them`);
  home.replace(life, home.read(life).replace(text, `${text}\nThree of them`));
  await page.waitForText("Three of them", `${DETAIL} pre`);
  await save(page);
  await becomes(() => home.read(life), expected);
});

test("Combine takes in a line that is added to a duplicate while it is open", async (t) => {
  const home = emptyHome();
  const body = "Run the linter and the whole test suite before pushing any branch to the shared remote.";
  home.write(INDEX, "- [A](a.md)\n- [B](b.md)\n");
  for (const name of ["a", "b"])
    home.write(`${GLOBAL_NOTES}/${name}.md`, note("Linting", body).replace("deploy", name));
  const page = await openApp(t, seen(home));
  await goTo(page, "checkup");
  await page.click("[data-command=combine]");
  await page.text("textarea:focus");
  await page.type(" Always.");
  home.append(`${GLOBAL_NOTES}/a.md`, "\nUse CI.\n");
  await page.waitForText("In the file now", DETAIL);
  await save(page);
  await page.waitForText("Undo", TOAST);
  const kept = ["a", "b"].map((name) => `${GLOBAL_NOTES}/${name}.md`).filter((path) => home.exists(path));
  assert.deepEqual(
    kept.map((path) => home.read(path).split("---\n\n")[1]),
    [`${body} Always.\n\nUse CI.\n`],
  );
});

test("an observation that is replaced under its editor can be added beside the new one", async (t) => {
  const home = graphHome({ entities: [entity("Kiln", "oven", "gas fired")], relations: [] });
  const page = await openApp(t, home);
  await goTo(page, "graph");
  await page.click(`${DETAIL} li p`, "gas fired");
  await page.click("[data-command=edit-observation]");
  await page.text("textarea:focus");
  await page.type(" since May");
  home.replace(GRAPH, home.read(GRAPH).replace("gas fired", "very hot"));
  await page.click("[data-command=save]", "Add as new");
  await becomes(() => graphIn(home).entities[0]?.observations, ["very hot", "gas fired since May"]);
});

test("in Scratch, keeping mine keeps the file's lines that did not conflict", async (t) => {
  const pad = `${EVOLVE}/scratch.md`;
  const home = sampleHome("evolve");
  home.write(pad, "plan B\nmilk\ncall Ana\n");
  const page = await openApp(t, home);
  await page.text("main h1");
  await ask(page, "set_draft", { key: "scratch", text: "plan A\nmilk\n" });
  await ask(page, "set_draft", { key: "base:scratch", text: "plan\nmilk\n" });
  await page.command("POST", "/refresh", {});
  await goTo(page, "scratch", "textarea:focus");
  await page.waitForText("plan B", "main pre");
  await page.click("[data-keep=mine]");
  await becomes(() => home.read(pad), "plan A\nmilk\ncall Ana\n");
});

test("Budget keeps its target and what was spared across a look at the Library", async (t) => {
  const page = await openApp(t, generatedHome("usual"));
  await page.click("[data-gauge]", "195 / 200");
  await page.click("main header button", "150 lines");
  await page.waitForText("150 / 200", "[data-afterwards]");
  await page.click("[role=checkbox][aria-checked=true]");
  await page.waitForNoText("150 / 200", "[data-afterwards]");
  const spared = await page.text("[role=checkbox][aria-checked=false]");
  const afterwards = await page.text("[data-afterwards]");

  await page.click("[aria-label='Show in Library']");
  await page.text("[data-screen=library]");
  await goTo(page, "budget", "[role=checkbox]");
  await becomes(() => page.text("[data-afterwards]"), afterwards);
  assert.equal(await page.text("[role=checkbox][aria-checked=false]"), spared);
});
