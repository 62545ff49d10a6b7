import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { auditedProject, reportOn, STAGING } from "../support/audit.ts";
import { EVOLVE, run, succeeded, type Home } from "../support/index.ts";
import { connect, inbox, only } from "./client.ts";

const PORT = [{ path: "config/database.yml", quote: "port: 6543" }];

function idOf(home: Home, words: string, ...options: string[]): string {
  const found = home
    .json<{ id: string; text: string }[]>("list", ...options)
    .find(({ text }) => text.includes(words));
  assert.ok(found, words);
  return found.id;
}

test("any client gets the prompt and bundles, and even one that may write only proposes", async (t) => {
  const { home, project, notes } = auditedProject();
  home.memtend("policy", home.path(notes), "write", "--writer", "tester");
  const before = home.snapshot();
  const agent = await connect(t, home, { cwd: project });
  assert.match(JSON.stringify(await agent.client.getPrompt({ name: "audit" })), /shop.*audit_next/);

  const bundle = await agent.say("audit_next", { id: idOf(home, "Postgres") });
  assert.ok(bundle.includes(STAGING) && bundle.includes("Index line: port 5433"), bundle);
  for (let left = 3; left > 0; left--) {
    const next = await agent.say("audit_next");
    assert.match(next, new RegExp(`^Left to audit: ${left}`));
    await agent.say("audit_report", reportOn(next));
  }
  assert.match(await agent.say("audit_next"), /^Nothing is left/);
  assert.deepEqual(home.snapshot(), before);
  const quote = "host: pooler\nport: 6543";
  const evidence = [{ quote, path: "config/database.yml", line: 2, item: null, absent: false }];
  assert.deepEqual(only(home).proposal, {
    intent: "change",
    client: "tester",
    reason: "Staging moved behind the pooler.",
    grounds: { verdict: "outdated", evidence },
  });
});

test("evidence that is not there, or that the agent may not read, makes no proposal", async (t) => {
  const { home, project } = auditedProject();
  home.write("outside.txt", "port: 6543");
  home.write(`${project}/.env`, "port: 6543");
  symlinkSync(home.path("outside.txt"), `${project}/link.txt`);
  const agent = await connect(t, home, { cwd: project, args: ["--tools", "audit"] });
  const id = idOf(home, "Postgres");
  const report = {
    id,
    verdict: "outdated",
    reason: "It moved.",
    text: "Staging is on 6543.",
    evidence: PORT,
  };
  const cited = (path: string) => ({ evidence: [{ path, quote: "port: 6543" }] });
  const wrong: [object, RegExp][] = [
    [{ evidence: [] }, /needs `evidence`/],
    [{ evidence: [...PORT, { path: "config/database.yml", quote: "port: 7000" }] }, /does not stand in/],
    [{ evidence: [{ item: idOf(home, "cents"), quote: "port: 6543" }] }, /does not stand in/],
    [{ evidence: [{ path: "config/database.yml", quote: " " }] }, /takes 4 to/],
    [{ evidence: [{ path: "config", missing: true }] }, /not missing/],
    [cited("nowhere.yml"), /no file/],
    [cited("../../outside.txt"), /outside the project/],
    [cited("link.txt"), /outside the project/],
    [cited(".env"), /kept from the audit/],
    [{ text: null, edits: [{ old: "port 1", new: "x" }] }, /does not stand in that memory/],
    [{ text: STAGING }, /already says/],
    [{ text: null, verdict: "overlaps", evidence: [{ item: id, quote: "Staging" }] }, /copy that stays/],
    [{ id: "0123456789abcdef" }, /no memory/],
  ];
  for (const [change, why] of wrong)
    assert.match(await agent.refused("audit_report", { ...report, ...change }), why);
  assert.deepEqual(inbox(home), []);

  await agent.say("audit_report", { ...report, text: null, evidence: [{ path: "db.sh", missing: true }] });
  assert.equal(only(home).proposal?.intent, "archive");
});

test("bundles hold nothing hidden and no credential, and a correction keeps both", async (t) => {
  const { home, project, notes } = auditedProject();
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  home.write(`${notes}/staging.md`, `${STAGING}\nToken: ${token}\n`);
  home.append(`${notes}/MEMORY.md`, "- [Heron](heron.md) — heron\n\nStaging is reset on Mondays.\n");
  home.write(`${notes}/heron.md`, "Staging Postgres is on port 7000, says the heron.\n");
  home.write(
    `${EVOLVE}/MEMORY.md`,
    "[2026-01-01] [dsh-only] Staging Postgres is on port 7001, says the heron.\n",
  );
  const [id, hidden] = [idOf(home, "Token"), idOf(home, "7000")];
  home.memtend("store", "hide", home.path(`${notes}/heron.md`));

  const agent = await connect(t, home, { cwd: project });
  let told = "";
  for (let count = 0; count < 4; count++) told += await agent.say("audit_next");
  assert.match(told, /reset on Mondays/);
  assert.doesNotMatch(told, new RegExp(`heron|700\\d|${token}`, "i"));

  const report = { id, verdict: "outdated", reason: "It moved.", evidence: PORT };
  const quotingHidden = { ...report, evidence: [{ item: hidden, quote: "port 7000" }] };
  assert.match(await agent.refused("audit_report", quotingHidden), /no memory/);
  assert.match(await agent.refused("audit_report", { ...report, text: "On 6543." }), /withheld/);
  const alsoInToken = { ...report, edits: [{ old: "3", new: "4", all: true }] };
  assert.match(await agent.refused("audit_report", alsoInToken), /withheld/);
  await agent.say("audit_report", { ...report, edits: [{ old: "5433", new: "6543" }] });
  home.memtend("approve", only(home).id);
  assert.match(home.read(`${notes}/staging.md`), new RegExp(`6543[^]*${token}`));
});

test("an index's own prose is corrected passage by passage, so that proposals do not outdate each other", async (t) => {
  const { home, project, notes } = auditedProject();
  home.append(
    `${notes}/MEMORY.md`,
    "\n## Facts\n\n- The pooler is on 5000\n- Todo: add a pooler\n- We ship daily\n",
  );
  const agent = await connect(t, home, { cwd: project });
  await agent.say("audit_report", reportOn(await agent.say("audit_next", { id: idOf(home, "Postgres") })));
  const edits = [
    { old: "on 5000", new: "on 6543" },
    { old: "Todo: add a pooler", new: "" },
  ];
  const id = idOf(home, "We ship", "--kind", "index");
  await agent.say("audit_report", { id, verdict: "outdated", reason: "It moved.", edits, evidence: PORT });
  assert.ok(inbox(home).some(({ text }) => text === "- The pooler is on 6543"));
  for (const waiting of inbox(home)) home.memtend("approve", waiting.id);
  assert.match(
    home.read(`${notes}/MEMORY.md`),
    /port 6543\n[^]*\n- The pooler is on 6543\n- We ship daily\n$/,
  );
});

test("an agent that has outlived its audit is given no more", async (t) => {
  const { home, project } = auditedProject();
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const agent = await connect(t, home, { cwd: project, args: ["--runner", String(pid)] });
  assert.match(await agent.say("audit_next"), /has stopped it/);
});

test("what Checkup doubts comes first, with the doubt and the other side, and what is confirmed is skipped", async (t) => {
  const { home, project, notes } = auditedProject();
  home.write(`${notes}/database.md`, "Staging Postgres is on port 6543.\n");
  home.memtend("confirm", idOf(home, "cents"));
  const bundle = await (await connect(t, home, { cwd: project })).say("audit_next");
  assert.match(bundle, /^Left to audit: 3[^]*Last written: \d{4}/);
  assert.match(bundle, /doubts\n- One says (5433|6543), the other [^]*# Neighbour[^#]*Staging Postgres/);
});

test("a doubt about two names in one sentence gives the sentence once, and each name", async (t) => {
  const { home, project, notes } = auditedProject();
  const git = (...args: string[]) =>
    succeeded(
      run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], home.root, {
        cwd: project,
      }),
    );
  home.remove(`${project}/.git`);
  git("init");
  for (const name of ["pack", "ship"]) home.write(`${project}/tools/${name}.sh`, `echo ${name}\n`);
  git("add", ".");
  git("commit", "-m", "Add tools");
  git("rm", "-r", "tools");
  git("commit", "-m", "Drop tools");
  home.write(`${notes}/release.md`, "To release, run `tools/pack.sh` and then `tools/ship.sh`.\n");
  const bundle = await (await connect(t, home, { cwd: project })).say("audit_next");
  assert.match(
    bundle,
    /In memory \w+: To release.*\n +In doubt: tools\/pack\.sh\n +In doubt: tools\/ship\.sh$/m,
  );
});

test("forgetting a memory drops the proposals that quote it", async (t) => {
  const { home, project } = auditedProject();
  const agent = await connect(t, home, { cwd: project });
  const [id, item] = [idOf(home, "brief."), idOf(home, "cents")];
  await agent.say("audit_report", {
    id,
    verdict: "overlaps",
    reason: "Said.",
    evidence: [{ item, quote: "kept in" }],
  });
  assert.equal(inbox(home).length, 1);
  home.memtend("forget", item, "--yes");
  assert.deepEqual(inbox(home), []);
});

test("a long neighbour is given once, with its closing update", async (t) => {
  const { home, project, notes } = auditedProject();
  const filler = "测试库 staging notes.\n".repeat(200);
  home.write(`${notes}/log.md`, `Staging Postgres log.\n${filler}Midway.\n${filler}Update: it moved.\n`);
  const agent = await connect(t, home, { cwd: project });
  const id = idOf(home, "Ask before");
  const first = await agent.say("audit_next", { id });
  assert.match(first, /Staging Postgres log[^]*middle is left out[^]*Update: it moved/);
  assert.doesNotMatch(first, /Midway/);
  assert.doesNotMatch(await agent.say("audit_next", { id }), /Update: it moved/);
  assert.match(await agent.say("audit_next", { id: idOf(home, "Midway") }), /Midway/);
});

test("a second report drops the first only if it says so, and words that recur can all be replaced", async (t) => {
  const { home, project, notes } = auditedProject();
  home.append(`${notes}/staging.md`, "Tunnel to 5433.\n");
  const agent = await connect(t, home, { cwd: project });
  const report = { id: idOf(home, "Postgres"), verdict: "outdated", reason: "It moved.", evidence: PORT };
  const port = { old: "5433", new: "6543", all: true };
  const tunnel = { old: "Tunnel", new: "Connect" };
  const once = { ...report, edits: [{ ...port, all: false }] };
  assert.match(await agent.refused("audit_report", once), /more than once.*`all: true`/);
  assert.match(await agent.say("audit_report", { ...report, edits: [port] }), /to reword/);
  await agent.say("audit_report", { ...report, edits: [port] });
  assert.match(await agent.refused("audit_report", { ...report, edits: [tunnel] }), /would drop/);
  assert.match(await agent.say("audit_report", { id: report.id, verdict: "true" }), /still waits/);
  const both = { ...report, edits: [port, tunnel], replace: true };
  assert.match(await agent.say("audit_report", both), /in place of the earlier/);
  home.memtend("approve", only(home).id);
  assert.match(home.read(`${notes}/staging.md`), /on port 6543\.[^]*Connect to 6543/);
});

test("a verdict on a memory that has changed since it was handed over is refused", async (t) => {
  const { home, project, notes } = auditedProject();
  const agent = await connect(t, home, { cwd: project });
  const id = idOf(home, "Postgres");
  await agent.say("audit_next", { id });
  home.append(`${notes}/staging.md`, "Backups run nightly.\n");
  const rewritten = { id, verdict: "outdated", reason: "It moved.", text: "On 6543.", evidence: PORT };
  for (const report of [rewritten, { id, verdict: "true" }])
    assert.match(await agent.refused("audit_report", report), /has changed since/);
  assert.match(await agent.say("audit_next", { id }), /^Left to audit: 3[^]*Backups run/);
  assert.match(await agent.say("audit_report", { id, verdict: "true" }), /^Noted/);
});

test("that a name is gone is checked in the code, and not in documents or what is kept out", async (t) => {
  const { home, project, notes } = auditedProject();
  home.write(`${notes}/prices.md`, "Prices in cents come from PriceMapper and PriceTable.\n");
  home.write(`${project}/src/prices.ts`, "class PriceTable {}\n");
  home.write(`${project}/docs/old.md`, "PriceMapper\n");
  home.write(`${project}/.env`, "PriceMapper\n");
  const agent = await connect(t, home, { cwd: project });
  const id = idOf(home, "PriceMapper");
  const lacking = (quote: string) => ({
    id,
    verdict: "outdated",
    reason: "The mapper was removed.",
    edits: [{ old: "PriceMapper and ", new: "" }],
    evidence: [{ path: ".", quote, missing: true }],
  });
  assert.match(await agent.refused("audit_report", lacking("PriceTable")), /src\/prices\.ts has it/);
  assert.match(await agent.refused("audit_report", lacking("TaxMapper")), /does not stand in the memory/);
  await agent.say("audit_report", lacking("PriceMapper"));
  assert.match(home.memtend("show", only(home).id), /\.\n +PriceMapper\n +The code there does not contain/);
});
