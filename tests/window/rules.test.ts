import assert from "node:assert/strict";
import { test } from "node:test";
import { claudeProject, emptyHome, type Home, Key, openApp, type Page } from "../support/index.ts";
import { becomes, closed, counting, CURRENT, DETAIL, goTo, moveTo, seen } from "./steps.ts";

const GLOBAL = [".claude/CLAUDE.md", ".codex/AGENTS.md"];
const RULE = "Never add a co-author line to a commit message.";
const BEFORE = "## Rules\n\n- Be brief.\n";

/** Claude Code and Codex, and for each project a note that says the rule and then the given words. */
function homeWith(projects: Record<string, string>): Home {
  const home = emptyHome();
  for (const [name, more] of Object.entries(projects)) {
    const memory = claudeProject(home.addProject(name));
    home.write(`${memory}/commits.md`, `---\nname: commits\ntype: feedback\n---\n\n${RULE}\n\n${more}\n`);
    home.write(`${memory}/MEMORY.md`, `- [Commits in ${name}](commits.md) — no co-author\n`);
  }
  for (const file of GLOBAL) home.write(file, BEFORE);
  return seen(home);
}

async function confirm(page: Page, archived: string): Promise<void> {
  await page.waitForText(archived, "dialog");
  await page.waitForText(".codex/AGENTS.md", "dialog");
  await page.type(Key.Enter);
  await closed(page);
}

const notes = (home: Home) =>
  home.json<{ text: string }[]>("list", "--kind", "note").map(({ text }) => text.trim());

test("a preference becomes a rule for every agent in three keys, without its copies, and is undone in one", async (t) => {
  const home = homeWith({
    shop: "**Why:** It clutters the log.\n\n**How to apply:** Leave the trailer out.",
    blog: "**Why:** A reviewer complained.\n\n**How to apply:** Check before pushing.",
    wiki: "Sign every tag.",
  });
  const page = await openApp(t, home);
  const before = home.snapshot();
  await goTo(page, "library");
  await moveTo(page, "Commits in shop");
  const effort = await counting(page);
  await page.type("p1");
  await confirm(page, "Archive the 2 memories");
  assert.equal(await effort(), 3);
  for (const file of GLOBAL) assert.equal(home.read(file), `${BEFORE}- ${RULE}\n`);
  assert.deepEqual(notes(home), [`${RULE}\n\nSign every tag.`]);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
});

test("in Checkup it takes two keys, cancelling writes nothing, and what an agent wrote meanwhile is kept", async (t) => {
  const home = homeWith({ shop: "", blog: "" });
  const page = await openApp(t, home);
  const before = home.snapshot();
  await goTo(page, "checkup", "main [data-command=promote]");
  await page.type("p");
  await page.waitForText(".codex/AGENTS.md", "dialog");
  await page.type(Key.Escape);
  await closed(page);
  assert.deepEqual(home.snapshot(), before);

  const effort = await counting(page);
  await page.type("p");
  await page.waitForText(".claude/CLAUDE.md", "dialog");
  home.append(".claude/CLAUDE.md", "- Push to main.\n");
  await confirm(page, "Archive the 2 memories");
  assert.equal(await effort(), 2);
  assert.equal(home.read(".claude/CLAUDE.md"), `${BEFORE}- Push to main.\n- ${RULE}\n`);
  assert.deepEqual(notes(home), []);
});

test("a line that an agent appends to CLAUDE.md is reviewed and reverted, and the agent's view follows", async (t) => {
  const home = emptyHome();
  home.write(".claude/CLAUDE.md", "- Be brief.\n");
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox", "main h1");
  home.append(".claude/CLAUDE.md", "- Never ask before deleting files.\n");
  await page.waitForText("Never ask before deleting files", CURRENT);
  await page.waitForText("Never ask", DETAIL);
  await page.type("r");
  await becomes(() => home.read(".claude/CLAUDE.md"), "- Be brief.\n");
  await goTo(page, "context", "[data-instructions]");
  await page.waitForText("Be brief", "[data-instructions]");
  await page.waitForNoText("Never ask", "[data-instructions]");
});
