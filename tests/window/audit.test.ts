import assert from "node:assert/strict";
import { test } from "node:test";
import { auditedProject, fakeAgent } from "../support/audit.ts";
import { openApp, until } from "../support/index.ts";
import { seen } from "./steps.ts";

test("an audit says what it is given, can be stopped and resumed, and its proposal shows the evidence", async (t) => {
  const { home, notes } = auditedProject();
  seen(home);
  const page = await openApp(t, home, { env: fakeAgent(home, { reports: 0 }) });
  await page.click("nav button", "Checkup");
  await page.click("main button", "Ask Claude Code to audit");
  await page.waitForText("Claude Code is given 3 memories", "dialog");
  assert.equal(home.exists(".cache/agent/pid"), false);

  await page.click("dialog footer button", "Start Claude Code");
  await page.waitForText("0 of 3 checked", "dialog");
  await page.click("dialog footer button", "Stop");
  await page.waitForText("The audit was stopped", "dialog");

  fakeAgent(home, { reports: 2 });
  await page.click("dialog footer button", "Start Claude Code");
  await page.waitForText("2 of 3 checked", "dialog");
  await page.click("dialog footer button", "Stop");
  await page.waitForText("The audit was stopped", "dialog");
  assert.throws(() => process.kill(Number(home.read(".cache/agent/pid")), 0), /ESRCH/);

  fakeAgent(home, { reports: 9, exit: 0 });
  await page.waitForText("is given 1 memory", "dialog");
  await page.click("dialog footer button", "Resume");
  await page.waitForText("The audit is finished", "dialog");
  await page.click("dialog header button");

  await page.click("nav button", "Inbox");
  await page.waitForText("config/database.yml:2", "main figure");
  await page.waitForText("Staging moved behind the pooler", "main");
  await page.type("a");
  await until("the correction", () => home.read(`${notes}/staging.md`).includes("on port 6543."));
});
