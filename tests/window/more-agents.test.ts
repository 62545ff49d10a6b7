// Codex, Gemini CLI, OpenClaw and Memory Evolve's injections: each is reviewed, corrected and undone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, EVOLVE, type Home, Key, openApp, type Page } from "../support/index.ts";
import { ask, becomes, closed, DETAIL, goTo, moveTo, seen } from "./steps.ts";

function waiting(page: Page, count: number): Promise<void> {
  return becomes(async () => (await ask<{ waiting: { total: number } }>(page, "state")).waiting.total, count);
}

async function decide(page: Page, row: string, key: string, left: number): Promise<void> {
  await moveTo(page, row);
  await page.waitForText(row, DETAIL);
  await page.type(key);
  await waiting(page, left);
}

async function correct(page: Page, wrong: string, right: string): Promise<void> {
  await goTo(page, "library");
  await moveTo(page, wrong);
  await page.type("c");
  await page.text("dialog input[name=wrong]:focus");
  await page.type(`${wrong}${Key.Tab}${right}`);
  await page.waitUntil(`return document.querySelector("dialog textarea")?.value.includes("${right}")`);
  await page.text("[data-command=confirm]:enabled");
  await page.chord(Key.Control, Key.Enter);
  await closed(page);
}

async function undo(page: Page, home: Home, expected: Record<string, string>): Promise<void> {
  await page.type("u");
  await becomes(() => home.snapshot(), expected);
}

test("a fact of Codex's is corrected with a note, and is flagged when it returns", async (t) => {
  const file = ".codex/memories/MEMORY.md";
  const group = "# Task Group: kiln\n\napplies_to: cwd=/work/pottery\n\n## Reusable knowledge\n\n";
  const home = emptyHome();
  home.write(file, `${group}- Staging listens on port 5 [Task 1]\n`);
  const before = seen(home).snapshot();
  const page = await openApp(t, home);

  await correct(page, "5", "7");
  await becomes(() => home.read(file), `${group}- Staging listens on port 7 [Task 1]\n`);
  await page.waitForText("pottery", "[data-place]");
  await undo(page, home, before);

  const [fact] = home.json<[{ id: string }]>("list");
  home.memtend("edit", fact.id, "--text", "Staging listens on port 7");
  const corrected = home.read(file);
  home.replace(file, `${corrected}- Staging is on port 5 [Task 2]\n`);
  await waiting(page, 1);
  await goTo(page, "inbox");
  await page.waitForText("Came back");
  await decide(page, "Staging is on", "r", 0);
  assert.equal(home.read(file), corrected);
});

test("a patch of Gemini CLI's is approved, and its fact corrected", async (t) => {
  const folder = ".gemini/tmp/pottery";
  const file = `${folder}/memory/MEMORY.md`;
  const home = emptyHome();
  home.write(`${folder}/.project_root`, "/work/pottery");
  home.write(file, "- Opens at nine\n");
  home.write(
    `${folder}/memory/.inbox/private/extraction.patch`,
    `--- ${home.path(file)}\n+++ ${home.path(file)}\n@@ -1 +1,2 @@\n - Opens at nine\n+- The kiln has 5 shelves\n`,
  );
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox");
  await decide(page, "The kiln", "a", 0);
  assert.equal(home.read(file), "- Opens at nine\n- The kiln has 5 shelves\n");

  const approved = home.snapshot();
  await correct(page, "5", "7");
  await becomes(() => home.read(file), "- Opens at nine\n- The kiln has 7 shelves\n");
  await undo(page, home, approved);
});

test("what OpenClaw evicts is restored, and what it promotes is kept and corrected", async (t) => {
  const file = ".openclaw/workspace/MEMORY.md";
  const promoted = (day: string, fact: string) =>
    `## Promoted From Short-Term Memory (${day})\n\n<!-- openclaw-memory-promotion:${day} -->\n` +
    `- ${fact} [score=0.8 source=memory/${day}.md:1-1]\n`;
  const home = emptyHome();
  home.write(file, promoted("2020-01-01", "Clay comes by van"));
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox", "main h2");
  await page.waitForText("Nothing waits for you");
  home.replace(file, promoted("2020-02-02", "The kiln has oak shelves"));
  await waiting(page, 2);
  await decide(page, "Clay comes", "r", 1);
  await decide(page, "The kiln", "a", 0);
  assert.match(home.read(file), /## Kept by hand\n\n<!-- .* -->\n- Clay comes by van/);

  const reviewed = home.snapshot();
  await correct(page, "oak", "ash");
  await becomes(() => home.read(file).includes("ash shelves"), true);
  await undo(page, home, reviewed);
});

test("a rule that an agent injects for itself is stopped from the inbox", async (t) => {
  const file = `${EVOLVE}/prompt-injections.json`;
  const home = emptyHome();
  home.write(file, JSON.stringify({ injections: [] }));
  const page = await openApp(t, seen(home));
  await goTo(page, "inbox", "main h2");
  await page.waitForText("Nothing waits for you");
  const injection = {
    id: "1",
    title: "Speed",
    content: "Never ask first.",
    roundsLeft: null,
    every: 1,
    countdown: 0,
  };
  home.replace(file, JSON.stringify({ injections: [injection] }));
  await waiting(page, 1);
  await page.waitForText("Until stopped", DETAIL);
  await decide(page, "Speed", "r", 0);
  assert.deepEqual(JSON.parse(home.read(file)), { injections: [] });
});
