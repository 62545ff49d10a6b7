// The window for someone who has only Claude Code.
import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { test } from "node:test";
import { claudeProject, emptyHome, type Home, Key, openApp } from "../support/index.ts";
import { becomes, closed, CURRENT, DETAIL, goTo, moveTo, ROW, seen, still, TOAST } from "./steps.ts";

const OTHER_AGENTS = /dsh|Engramory|Evolve|Hermes|Codex|Gemini|OpenClaw|Cursor|Copilot|Other agents/;
const TABS = "main header [role=group] button";

/** Writes a note as Claude Code does, and gives its line for the index. */
function save(home: Home, project: string, name: string, type: string, claim: string): string {
  const text = `---\nname: ${name}\ndescription: "${claim}"\ntype: ${type}\n---\n\n${claim}\n`;
  home.write(`${memoryOf(home, project)}/${name}.md`, text);
  return `- [${name}](${name}.md)\n`;
}

function memoryOf(home: Home, project: string): string {
  return claudeProject(home.path(`code/${project}`));
}

/** Shop has a conflict. Blog's index is over its limit, with one note past the end and one in no index. */
function claudeHome(): Home {
  const home = emptyHome();
  const projects = { [home.path("code/shop")]: {}, [home.path("code/blog")]: {} };
  home.write(".claude.json", JSON.stringify({ projects }));
  home.write(".claude/CLAUDE.md", "- Be brief.\n");
  home.write("code/shop/CLAUDE.md", "- Run the tests first.\n");
  home.write("code/blog/README.md", "");
  const shop = [
    save(home, "shop", "staging", "project", "Staging Postgres is on port 5433."),
    save(home, "shop", "pooler", "project", "Staging Postgres is on port 6543."),
    save(home, "shop", "tone", "feedback", "**Never** apologise in `git` messages."),
  ];
  home.write(`${memoryOf(home, "shop")}/MEMORY.md`, shop.join(""));
  const longAgo = new Date(Date.now() - 100 * 86_400_000);
  utimesSync(home.path(`${memoryOf(home, "shop")}/tone.md`), longAgo, longAgo);
  const late = save(home, "blog", "late", "project", "Posts live in content.");
  save(home, "blog", "stray", "project", "Images are lazy.");
  home.write(`${memoryOf(home, "blog")}/MEMORY.md`, "- A line.\n".repeat(200) + late);
  return home;
}

test("the first launch shows the most doubtful memory, and one key opens it", async (t) => {
  const page = await openApp(t, claudeHome());
  await page.waitForText("5 memories in 2 projects. Start with this one.", "[data-start]");
  await page.waitForText("6543", "[data-doubt=conflict]");
  await page.type(Key.Enter);
  await page.waitForText("port 5433", `[data-screen=checkup] [data-scrolls]`);
});

test("a project opens from the sidebar on its summary, which leads to all that it names", async (t) => {
  const page = await openApp(t, claudeHome());
  await becomes(() => page.texts("[data-place] .cut"), ["Global", "blog", "shop"]);
  await page.text("[data-place] [data-ring=over]");

  await page.click("[data-place]", "shop");
  await becomes(
    async () => (await page.texts("[data-told=claude] .part .cut")).sort(),
    ["CLAUDE.md", "CLAUDE.md · Global", "Claude Code notes"],
  );
  assert.equal((await page.texts("[data-told]")).length, 1);
  const [, tokens] = /about (\d+) tokens/.exec(await page.text("[data-told]")) ?? [];
  await page.click("[data-told]");
  await page.waitForText(`about ${tokens} tokens`, "[data-screen=context] [data-size]");
  await page.chord(Key.Alt, Key.Left);
  await page.click("[data-doubt=conflict]");
  await page.waitForText("shop", "[data-screen=checkup] header");

  await page.click("[data-place]", "blog");
  await page.waitForText("1 more entry does not fit", "[data-told]");
  await page.click("[data-gauge=over]");
  await page.text("[data-screen=budget]");
});

test("the Library goes by what a thing is, in plain words, with its age and whether it is loaded", async (t) => {
  const page = await openApp(t, claudeHome());
  await page.click("[data-place]", "shop");
  await becomes(() => page.texts(TABS), ["Summary", "All", "About you", "Facts", "Rules"]);
  await page.click(TABS, "About you");
  await page.waitForText("Never apologise in git messages.", CURRENT);
  await page.waitForText("3mo ago", CURRENT);
  await page.text(`${CURRENT} [data-loaded=line]`);
  await page.click(TABS, "Rules");
  await page.waitForText("Run the tests first.", ROW);

  await page.type("[2");
  await page.waitForText("Posts live in content.", ROW);
  await moveTo(page, "Not loaded");
  await page.waitForText("Claude Code is not given this.", DETAIL);
  await page.waitForText("Images are lazy.", `${ROW}:has([data-loaded=unlisted])`);
});

test("no screen, menu or form names an agent that the person does not have", async (t) => {
  const page = await openApp(t, claudeHome());
  const namesNoOther = async () => {
    await still(page);
    assert.doesNotMatch(await page.text(), OTHER_AGENTS);
  };
  await page.text("[data-doubt]");
  await namesNoOther();
  assert.deepEqual(
    await page.texts("[data-go=todos], [data-go=skills], [data-go=graph], [data-go=scratch]"),
    [],
  );
  for (const screen of ["inbox", "checkup", "skills", "health", "context", "budget", "activity"] as const) {
    await goTo(page, screen, "main h1");
    await namesNoOther();
  }

  await goTo(page, "library");
  await moveTo(page, "Posts live");
  for (const open of [
    () => page.type("m"),
    () => page.type("/"),
    () => page.type("?"),
    () => page.click("[data-command=more]"),
    () => page.click("[data-command=library-more]"),
  ]) {
    await open();
    await page.text("dialog");
    await namesNoOther();
    assert.doesNotMatch(await page.text("dialog"), /Todos|Scratch|Timeline/);
    await page.type(Key.Escape);
    await closed(page);
  }
  await page.type("n");
  await page.click("dialog [aria-label^='Save in']");
  await namesNoOther();
  await page.type(Key.Escape + Key.Escape);
  await closed(page);

  await page.chord(Key.Control, ",");
  await page.text("[data-screen=settings] h1");
  for (const tab of await page.texts(TABS)) {
    await page.click(TABS, tab);
    await namesNoOther();
  }
});

test("an Inbox row says what is claimed, by whom and when, and warns of a secret", async (t) => {
  const home = seen(claudeHome());
  const page = await openApp(t, home);
  await goTo(page, "inbox", "main h1");
  save(home, "shop", "deploys", "project", `**Deploy** with ghp_${"a1B2c3".repeat(6)} at night.`);
  await page.waitForText("Deploy with", CURRENT);
  assert.match(await page.text(CURRENT), /(now|ago)[^]*Saved · Claude Code[^]*Secret/);
  await page.waitForText("Description", `${DETAIL} dt`);
  assert.doesNotMatch(await page.text(), /description:|a1B2c3a1B2/);
});

test("the menu says how the ways to change or remove a memory differ", async (t) => {
  const page = await openApp(t, claudeHome());
  await goTo(page, "library");
  await moveTo(page, "Posts live");
  await page.click("[data-command=more]");
  await page.text("dialog [role=option]");
  const explained = await page.texts("dialog [role=option]:has(.noted)");
  assert.deepEqual(
    explained.map((line) => /^\w+/.exec(line)?.[0]),
    ["Edit", "Correct", "Archive", "Delete", "Forget"],
  );
});

test("like findings are one row, which opens on them all, and the title counts as the badge does", async (t) => {
  const home = claudeHome();
  const index = `${memoryOf(home, "shop")}/MEMORY.md`;
  const before = home.read(index);
  home.append(index, ["a", "b", "c", "d"].map((name) => `- [${name}](lost-${name}.md)\n`).join(""));
  const page = await openApp(t, seen(home));
  await page.click("[data-health]");
  await page.text(CURRENT);
  const [issues = ""] = /^\d+/.exec(await page.text("[data-counts]")) ?? [];
  await page.waitForText(issues, "[data-go=health]");

  await moveTo(page, "+3 like it");
  await page.waitForText("lost-d.md", DETAIL);
  await page.type(Key.Enter);
  for (const name of ["a", "b", "c", "d"]) {
    await page.waitForText(`lost-${name}.md`, CURRENT);
    await page.text("[data-command=fix]");
    await page.type("f");
  }
  await becomes(() => home.read(index), before);
  await page.waitForNoText("Back to all");
});

test("a wrong number is said to be wrong, and a refusal does not follow to another screen", async (t) => {
  const home = claudeHome();
  const page = await openApp(t, home);
  await goTo(page, "budget", "main input");
  await page.click("main input");
  await page.type(`ten${Key.Enter}`);
  await page.waitForText("Type a whole number", "main [role=alert]");

  await page.type(Key.Escape);
  await goTo(page, "library");
  await page.type("e");
  await page.text("main :is(textarea, .cm-content):focus");
  await page.type(` ghp_${"a1B2c3".repeat(6)}`);
  await page.chord(Key.Control, Key.Enter);
  await page.text(`${TOAST} [role=alert]`);
  await page.click("[data-go=overview]");
  await becomes(() => page.texts(`${TOAST} [role=alert]`), []);
});
