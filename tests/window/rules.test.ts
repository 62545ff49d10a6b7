import assert from "node:assert/strict";
import { test } from "node:test";
import { note } from "../commands/steps.ts";
import { claudeProject, emptyHome, Key, openApp } from "../support/index.ts";
import { becomes, closed, CURRENT, DETAIL, goTo, moveTo, seen } from "./steps.ts";

const GLOBAL = [".claude/CLAUDE.md", ".codex/AGENTS.md"];
const RULE = "Never add a co-author line to a commit message.";

test("a preference that projects repeat becomes a rule for every agent in three keys, and is undone in one", async (t) => {
  const home = emptyHome();
  for (const name of ["shop", "blog"]) {
    const memory = claudeProject(home.addProject(name));
    home.write(`${memory}/commits.md`, note("commits", RULE));
    home.write(`${memory}/MEMORY.md`, "- [Commits](commits.md) — no co-author\n");
  }
  for (const file of GLOBAL) home.write(file, "## Rules\n\n- Be brief.\n");
  const page = await openApp(t, seen(home));
  const before = home.snapshot();
  await goTo(page, "library");
  await moveTo(page, "Commits");
  await page.type("p1");
  await page.waitForText("Archive the 2 memories", "dialog");
  await page.waitForText(".codex/AGENTS.md", "dialog");
  await page.type(Key.Enter);
  await closed(page);
  for (const file of GLOBAL) assert.equal(home.read(file), `## Rules\n\n- Be brief.\n- ${RULE}\n`);
  assert.deepEqual(home.json("list", "--kind", "note"), []);
  await page.type("u");
  await becomes(() => home.snapshot(), before);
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
