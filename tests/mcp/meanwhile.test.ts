// A running server keeps the stores that it found, so each of these changes must make it look again.
import assert from "node:assert/strict";
import { renameSync, symlinkSync } from "node:fs";
import { test, type TestContext } from "node:test";
import { claudeProject, emptyHome, EVOLVE, evolveProject, type Home } from "../support/index.ts";
import { connect } from "./client.ts";

/** Several times as long as a file's stamp takes to settle. */
const SETTLING_MS = 100;

/** Asks what `recall` finds now, and then keeps asking, so that the next change meets a server at rest. */
async function serve(t: TestContext, home: Home, cwd: string) {
  const agent = await connect(t, home, { cwd });
  const recall = async () => (await agent.say("recall", { query: "heron" })).match(/heron-\w+/g)?.sort();
  return async () => {
    const found = await recall();
    const end = Date.now() + SETTLING_MS;
    while (Date.now() < end) await recall();
    await recall();
    await recall();
    return found;
  };
}

function twoProjects() {
  const home = emptyHome();
  const [shop, blog] = [home.addProject("shop"), home.addProject("blog")];
  home.write(`${EVOLVE}/MEMORY.md`, "heron-global\n");
  home.write(`${claudeProject(blog)}/bird.md`, "heron-blog\n");
  return { home, shop, blog };
}

test("a store that appears, here or globally, is given at the next call", async (t) => {
  const { home, shop } = twoProjects();
  home.write(`${claudeProject(shop)}/../conversation.jsonl`, "");
  const herons = await serve(t, home, shop);
  assert.deepEqual(await herons(), ["heron-global"]);

  home.write(`${claudeProject(shop)}/bird.md`, "heron-note\n");
  assert.deepEqual(await herons(), ["heron-global", "heron-note"]);
  home.write(`${evolveProject(shop)}/KEY.md`, "heron-fact\n");
  assert.deepEqual(await herons(), ["heron-fact", "heron-global", "heron-note"]);
  home.write(".hermes/memories/MEMORY.md", "heron-hermes");
  assert.deepEqual(await herons(), ["heron-fact", "heron-global", "heron-hermes", "heron-note"]);
});

test("hiding and showing a store hold from the next call", async (t) => {
  const { home, shop } = twoProjects();
  home.write(`${EVOLVE}/USER.md`, "heron-user\n");
  const herons = await serve(t, home, shop);
  assert.deepEqual(await herons(), ["heron-global", "heron-user"]);

  home.memtend("store", "hide", "user");
  assert.deepEqual(await herons(), ["heron-global"]);
  home.memtend("store", "unhide", "user");
  assert.deepEqual(await herons(), ["heron-global", "heron-user"]);
});

test("a project's store that becomes a link out of it is no longer given", async (t) => {
  const { home, shop } = twoProjects();
  const skill = "---\nname: birds\ndescription: heron-skill\n---\nWatch birds.\n";
  home.write(`${shop}/.claude/skills/birds/SKILL.md`, skill);
  home.run(["context", "--trust"], { cwd: shop });
  const agent = await connect(t, home, { cwd: shop });
  const skills = () => agent.say("skill_manage", { action: "list" });
  const end = Date.now() + SETTLING_MS;
  do assert.match(await skills(), /heron-skill/);
  while (Date.now() < end);

  renameSync(`${shop}/.claude/skills`, home.path("elsewhere"));
  symlinkSync(home.path("elsewhere"), `${shop}/.claude/skills`);
  assert.doesNotMatch(await skills(), /heron-skill/);
});
