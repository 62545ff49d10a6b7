import assert from "node:assert/strict";
import { test } from "node:test";
import {
  evolveProject,
  generatedHome,
  GLOBAL_NOTES,
  type Home,
  Key,
  openApp,
  sampleHome,
} from "../support/index.ts";
import { becomes, goTo, TOAST } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const PATCH = ".dsh/profiles/web/cordis.patch.yml";
const AFTERWARDS = "[data-afterwards]";

const lines = (home: Home) => home.read(INDEX).split("\n").length - 1;

function findings(home: Home): { kind: string; severity: string }[] {
  return JSON.parse(home.run(["doctor", home.path(GLOBAL_NOTES), "--json"]).stdout) as ReturnType<
    typeof findings
  >;
}

test("the usual home's global index goes from 195 to 150 lines in four actions, and one undo brings it back", async (t) => {
  const home = generatedHome("usual");
  const before = home.snapshot();
  const unresolved = () => findings(home).filter(({ kind }) => kind === "wikilink-unresolved");
  assert.deepEqual([lines(home), unresolved()], [195, []]);
  const page = await openApp(t, home);

  await page.click("[data-gauge]", "195 / 200");
  await page.click("main header button", "150 lines");
  await page.waitForText("150 / 200", AFTERWARDS);
  await page.type("p");
  await page.click("[data-confirm]");

  await page.waitForText("Made room", TOAST);
  assert.deepEqual([lines(home), unresolved()], [150, []]);
  assert.deepEqual(
    findings(home).filter(({ severity }) => severity === "issue"),
    [],
  );
  await page.waitForText("already within the target", AFTERWARDS);
  await page.type("u");
  await page.waitForText("Undid", TOAST);
  assert.deepEqual(home.snapshot(), before);
});

test("the cut-off is drawn and named, the gauge follows the ticks, and a pinned note is not offered", async (t) => {
  const home = sampleHome("notes-en");
  home.write(PATCH, `- {id: engramory, config: {maxLines: ${lines(home) - 2}}}\n`);
  const page = await openApp(t, home);
  await page.click("[data-gauge=over]");
  await page.waitForText("never sees: Support queue, Ingest logs");
  await page.click("[data-show-cut]");
  await page.waitForText("dsh (web) stops loading here", "[data-cut]");

  // The usual target would cost some rules, so it waits for a size to be named.
  await page.waitForText("Tick more", AFTERWARDS);
  await page.click("main header button", "28 lines");
  await page.waitForText("This reaches the target", AFTERWARDS);
  await page.click("[role=checkbox][aria-checked=true]", "Staging access");
  await page.waitForText("Tick more", AFTERWARDS);
  await page.chord(Key.Shift, "p");
  await page.text("[data-pinned]");
  assert(!(await page.texts("[role=checkbox]")).join().includes("Staging access"));
});

test("the agent's view shows a project's text, and what its branch leaves out", async (t) => {
  const home = sampleHome("notes-en");
  home.write(
    `${evolveProject(home.addProject("shop", "dev"))}/KEY.md`,
    "<b>Here</b>\n§\n[branch:main] There\n",
  );
  home.write(".claude/settings.json", "{}");
  const page = await openApp(t, home);
  await goTo(page, "context", "main h1");
  await page.click("main header button", "dsh");
  await page.waitForText("Working hours", "[data-given]");
  await page.click("main header button", "No project");
  await page.click("dialog [role=option]", "shop");
  await page.waitForText("- <b>Here</b>", "[data-given]");
  await page.waitForText("Only for main", "[data-left-out]");
  await page.click("main header button", "Claude Code");
  await page.waitForText("Nothing is given", "[data-size]");
});

test("a plan whose day has passed asks how it went, and becomes a moment", async (t) => {
  const home = sampleHome("notes-en");
  const front =
    "name: 2020-05-01-regatta\ndescription: Sailing\ntype: upcoming\ncreated: 2020-04-01\nupdated: 2020-04-01";
  home.write(`${GLOBAL_NOTES}/2020-05-01-regatta.md`, `---\n${front}\n---\n\nAt noon.\n`);
  home.append(INDEX, "\n## upcoming\n- [Regatta](2020-05-01-regatta.md) — Sailing\n");
  const page = await openApp(t, home);
  await page.click("[data-companion] button", "How did it go?");
  await page.click("main textarea");
  await page.type("Came third.");
  await page.click("main button", "Save as a moment");
  await page.waitForText("Came third.", "[data-event=moment]");
  assert.match(home.read(INDEX), /## moment\n- \[Regatta\]\(2020-05-01-regatta\.md\) — Came third\.\n/);
});

test("a cap is changed after a preview, and undone", async (t) => {
  const home = sampleHome("notes-en");
  home.write(PATCH, "# Mine\n[]\n");
  const page = await openApp(t, home);
  await page.click("[data-go=settings]");
  await page.click("main header button", "dsh");
  await page.click("input[name=maxLines]");
  await page.chord(Key.Control, "a");
  await page.type(`300${Key.Enter}`);
  await page.waitForText("maxLines: 300", "dialog");
  assert.equal(home.read(PATCH), "# Mine\n[]\n");
  await page.click("[data-confirm]");
  await page.text(`[data-place][title*="/ 300 lines"]`);
  await page.click(`${TOAST} button`, "Undo");
  await becomes(() => home.read(PATCH), "# Mine\n[]\n");
  await page.text(`[data-place][title*="/ 200 lines"]`);
});
