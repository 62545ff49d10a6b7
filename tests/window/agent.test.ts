import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../mcp/client.ts";
import { emptyHome, EVOLVE, Key, openApp, until } from "../support/index.ts";
import { becomes, choose, CURRENT, DETAIL, facts, goTo, seen, TOAST } from "./steps.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;

function homeWithAFact() {
  const home = emptyHome();
  home.write(FACTS, "[2026-01-01] Staging runs Postgres 16.\n");
  return seen(home);
}

test("a suggestion over MCP reaches the tray and the inbox and, once approved, the agent's context", async (t) => {
  const home = homeWithAFact();
  const shop = home.addProject("shop");
  const page = await openApp(t, home);
  const { panel } = page.desktop;
  await until("an empty tray", async () => (await panel.menu()).includes("Nothing to review"));

  const agent = await connect(t, home, { cwd: shop });
  await agent.say("memory", { action: "add", target: "key", content: "Prices are kept in cents." });
  await until("the tray to count it", async () =>
    (await panel.menu()).some((line) => /^1 .*review/.test(line)),
  );
  await until("a notification", () => panel.notifications.length > 0);
  assert.doesNotMatch(home.memtend("context", shop), /cents/);

  await goTo(page, "inbox");
  await page.waitForText("Prices are kept in cents.", CURRENT);
  await page.type("a");
  await until("the context to hold it", () =>
    home.memtend("context", shop).includes("Prices are kept in cents."),
  );
});

test("a proposal shows as a diff, with who asks and why", async (t) => {
  const home = homeWithAFact();
  const page = await openApp(t, home);
  await goTo(page, "inbox", "main h1");
  const agent = await connect(t, home, { name: "codex" });
  const change = { content: "Staging runs Postgres 17.", reason: "It was upgraded" };
  await agent.say("memory", { action: "replace", target: "memory", match: "Postgres", ...change });

  await page.waitForText("codex asks for this change", DETAIL);
  await page.waitForText(change.reason, DETAIL);
  await page.waitForText("Postgres 16", `${DETAIL} .line.removed`);
  await page.type("a");
  await becomes(() => facts(home, FACTS), [change.content]);
  await page.type("u");
  await page.waitForText("Postgres 17", CURRENT);
  await page.type("r");
  await becomes(() => home.json<object[]>("inbox"), []);
  assert.deepEqual(facts(home, FACTS), ["Staging runs Postgres 16."]);
});

test("Settings previews, connects and undoes, and sets a store's policy", async (t) => {
  const home = homeWithAFact();
  const page = await openApp(t, home);
  await page.text("main h1");
  await page.chord(Key.Control, ",");
  await page.click("main [role=group] button", "Connect");
  await page.click("main button", "Show agents that are not installed");
  await page.click("main button[aria-label='Connect Codex']");
  await page.waitForText("[mcp_servers.memtend]", "dialog");
  assert.equal(home.exists(".codex"), false);
  await page.click("dialog footer button", "Connect");
  await page.waitForText("Codex connected", TOAST);
  await page.text("main button[aria-label='Disconnect Codex']");
  await page.type("u");
  await becomes(() => home.exists(".codex"), false);

  await page.click("main button[aria-label^='Global facts']");
  await choose(page, "Write at once");
  await becomes(() => home.json<{ policy: object }[]>("policy", "memory")[0]?.policy, {
    access: "write",
    writer: null,
  });
});

test("Settings offers to mend an entry that no longer starts Memtend as it should", async (t) => {
  const home = homeWithAFact();
  home.write(".codex/config.toml", '[mcp_servers.memtend]\ncommand = "/gone/memtend"\nargs = ["mcp"]\n');
  const page = await openApp(t, home);
  await page.text("main h1");
  await page.chord(Key.Control, ",");
  await page.click("main [role=group] button", "Connect");
  await page.click("main button[aria-label='Connect Codex again']");
  await page.waitForText("env_vars", "dialog");
  await page.click("dialog footer button", "Connect");
  await page.waitForText("Codex connected", TOAST);
  assert.match(home.read(".codex/config.toml"), /env_vars = \["XDG_DATA_HOME"/);
  await page.waitForNoText("Connect again", "main");
});
