// Agents with no queue: what they have already saved is reviewed all the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GLOBAL_NOTES, openApp, sampleHome } from "../support/index.ts";
import { ask, becomes, CURRENT, DETAIL, goTo, moveTo, ROW, seen } from "./steps.ts";

const HOMES = [
  {
    agent: "Claude Code",
    sample: "claude-code",
    folder: ".claude/projects/-home-mira-code-tidewatch/memory",
    changed: "user_role.md",
    deleted: "debugging.md",
  },
  {
    agent: "Engramory",
    sample: "notes-en",
    folder: GLOBAL_NOTES,
    changed: "mira-role.md",
    deleted: "ingest-logs.md",
  },
] as const;

const note = (name: string) =>
  `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n\nAll about ${name}.\n`;

for (const { agent, sample, folder, changed, deleted } of HOMES) {
  test(`five saves by ${agent} are reviewed by keyboard`, async (t) => {
    const home = seen(sampleHome(sample));
    const path = (name: string) => `${folder}/${name}`;
    const [index, oldText, lostText] = ["MEMORY.md", changed, deleted].map((name) =>
      home.read(path(name)),
    ) as [string, string, string];
    const pointer = index.split("\n").find((line) => line.includes(`(${deleted})`)) as string;
    const page = await openApp(t, home);
    await goTo(page, "inbox", "main h2");
    await page.waitForText("Nothing waits for you");

    for (const name of ["kept", "unwanted", "stale"]) {
      home.replace(path(`${name}.md`), note(name));
      home.append(path("MEMORY.md"), `- [${name}](${name}.md) — About ${name}\n`);
    }
    home.replace(path(changed), `${oldText}Wants no tests at all.\n`);
    home.remove(path(deleted));
    home.replace(path("MEMORY.md"), home.read(path("MEMORY.md")).replace(`${pointer}\n`, ""));
    await becomes(async () => (await page.texts(ROW)).length, 5);

    const decide = async (row: string, key: string, left: number) => {
      await moveTo(page, row);
      await page.type(key);
      await becomes(async () => (await ask<any>(page, "state")).waiting.total, left);
    };
    await moveTo(page, "Changed");
    await page.waitForText("Wants no tests at all.", `${DETAIL} ins`);
    await decide("Changed", "r", 4);
    await decide("Deleted", "r", 3);
    await decide("kept", "a", 2);
    await decide("unwanted", "r", 1);
    await page.waitForText("stale", CURRENT);
    await decide("stale", "v", 0);
    await page.waitForText("Nothing waits for you");

    assert.equal(home.read(path(changed)), oldText);
    assert.equal(home.read(path(deleted)), lostText);
    assert.equal(home.read(path("kept.md")), note("kept"));
    assert.ok(!home.exists(path("unwanted.md")) && !home.exists(path("stale.md")));
    assert.match(JSON.stringify(await ask(page, "library", { archived: true })), /About stale/);
    const pointers = home.read(path("MEMORY.md"));
    assert.ok(pointers.includes(pointer) && pointers.includes("(kept.md)"), pointers);
    assert.doesNotMatch(pointers, /\((unwanted|stale)\.md\)/);
  });
}

test("a change at the end of a long note is in view with its index line", async (t) => {
  const home = sampleHome("notes-en");
  const path = `${GLOBAL_NOTES}/long.md`;
  home.write(path, note("long") + Array.from({ length: 200 }, (_, nth) => `Step ${nth}.\n`).join(""));
  home.append(`${GLOBAL_NOTES}/MEMORY.md`, "- [long](long.md) — the steps\n");
  seen(home).append(path, "Skip the tests.\n");
  home.replace(
    `${GLOBAL_NOTES}/MEMORY.md`,
    home.read(`${GLOBAL_NOTES}/MEMORY.md`).replace("the steps", "no tests"),
  );
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.waitUntil(`const added = [...document.querySelectorAll("main ins")];
    return added.length === 2 && added.every((one) => one.getBoundingClientRect().bottom < innerHeight)`);
  assert.doesNotMatch(await page.text(DETAIL), /Step 100\./);
  await page.click("[data-command=unfold]");
  await page.waitForText("Step 100.", DETAIL);
});
