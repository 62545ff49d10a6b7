import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { emptyHome, EVOLVE, type Home, Key, openApp, type Page, SKILLS } from "../support/index.ts";
import { becomes, CURRENT, DETAIL, moveTo, ROW } from "./steps.ts";

const GLAZE = `${SKILLS}/glaze/SKILL.md`;
const SCRIPT = `${SKILLS}/glaze/run.sh`;
const STATE = `${EVOLVE}/skills-state.json`;

const skill = (name: string, description = name) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nDip.\n`;

function withSkills(): Home {
  const home = emptyHome();
  home.write(`${EVOLVE}/MEMORY.md`, "\n");
  home.write(GLAZE, skill("glaze", "给陶器上釉"));
  home.write(SCRIPT, "echo one\n\necho two\n");
  home.write(`${SKILLS}/kiln/SKILL.md`, skill("kiln", "Use for: firing"));
  return home;
}

async function openSkills(t: TestContext, home: Home): Promise<Page> {
  const page = await openApp(t, home);
  await page.text("main h1");
  await page.type("gs");
  await page.waitForText("glaze", CURRENT);
  return page;
}

test("a skill is found, disabled and undone, and a skipped one says why", async (t) => {
  const home = withSkills();
  const before = home.snapshot();
  const page = await openSkills(t, home);
  await moveTo(page, "kiln");
  await page.waitForText("needs quotes", DETAIL);

  await page.type(`f上釉${Key.Enter}`);
  await becomes(async () => (await page.texts(ROW)).length, 1);
  await page.waitForText("glaze", CURRENT);
  await page.type("d");
  await page.waitForText("Off", CURRENT);
  assert.match(home.read(GLAZE), /disable-model-invocation: true/);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("a skill's file is edited, and merged with a change made meanwhile", async (t) => {
  const home = withSkills();
  const page = await openSkills(t, home);
  await page.waitForText("run.sh", DETAIL);
  await page.type("]");
  await page.waitForText("echo two", DETAIL);
  await page.type("eecho three");
  await page.waitForText("Edited", CURRENT);
  home.write(SCRIPT, "echo first\n\necho two\n");
  await page.chord(Key.Control, Key.Enter);
  await becomes(() => home.read(SCRIPT), "echo first\n\necho two\necho three");
  await page.waitForNoText("Edited", CURRENT);
});

test("typed text that overlaps an outside change is kept until the person chooses", async (t) => {
  const home = withSkills();
  const page = await openSkills(t, home);
  await page.waitForText("Dip.", DETAIL);
  await page.type(`e${Key.Backspace.repeat(2)}`);
  await page.waitForText("Edited", CURRENT);
  const original = home.read(GLAZE);
  home.write(GLAZE, original.replace("Dip.", "Pour."));
  await page.waitForText("Pour.", DETAIL);
  await page.chord(Key.Control, Key.Enter);
  await page.click("[data-keep=mine]");
  await becomes(() => home.read(GLAZE), original.replace("Dip.\n", "Dip"));
});

test("a custom folder is removed and its files stay", async (t) => {
  const home = withSkills();
  home.write("team/wheel/SKILL.md", skill("wheel"));
  home.write(STATE, JSON.stringify({ disabled: [], customDirs: [home.path("team")] }));
  const page = await openSkills(t, home);
  await page.waitForText("wheel", ROW);
  await page.click("[data-command=folders]");
  await page.click("[data-command=remove-folder]");
  await page.waitForNoText("wheel", ROW);
  assert.deepEqual(JSON.parse(home.read(STATE)).customDirs, []);
  assert(home.exists("team/wheel/SKILL.md"));
});
