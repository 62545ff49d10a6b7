import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { auditedProject, fakeAgent, type Script } from "../support/audit.ts";
import { until, type Home } from "../support/index.ts";

interface Ended {
  state: string;
  done: number;
  total: number;
  faults: number;
  error?: { code: string; message: string };
}

const AUDIT = ["audit", "--agent", "claude", "--project", "shop"];
const onWindows = { skip: process.platform === "win32" };

const summary = ({ state, done, total, faults }: Ended) => `${state}: ${done} of ${total}, ${faults} wrong`;

function audit(home: Home, script: Script, ...args: string[]): Ended {
  const { stdout, status } = home.run([...AUDIT, "--yes", "--json", ...args], {
    env: fakeAgent(home, script),
  });
  const ended = JSON.parse(stdout) as Ended;
  assert.equal(status, ended.error ? 1 : 0);
  return ended;
}

test("an audit asks first, changes nothing, and leaves a proposal with its evidence", onWindows, () => {
  const { home, notes } = auditedProject();
  const before = home.snapshot();
  const refused = home.run(AUDIT, { env: fakeAgent(home, { reports: 9, exit: 0 }), input: "n\n" });
  assert.match(refused.stderr, /Claude Code is given 3 memories of this project \(about \d+ tokens\)/);
  assert.ok(refused.status === 1 && !home.exists(".cache/agent/pid"));

  // This one tires after two, and is started again.
  assert.equal(summary(audit(home, { reports: 2, exit: 0 })), "done: 3 of 3, 1 wrong");
  assert.deepEqual(home.snapshot(), before);
  const [proposal, ...others] = home.json<{ id: string }[]>("inbox");
  assert.ok(proposal && others.length === 0);
  assert.match(
    home.memtend("show", proposal.id),
    /behind the pooler[^]*config\/database\.yml:2[^]*port: 6543/,
  );

  home.memtend("approve", proposal.id);
  assert.doesNotMatch(home.read(`${notes}/staging.md`) + home.read(`${notes}/MEMORY.md`), /5433/);
  assert.match(home.read(`${notes}/staging.md`), /on port 6543\.\n\nAsk before/);
  assert.equal(audit(home, { reports: 0, exit: 0 }).total, 1, "only what has changed is left");
});

test("each way that an agent fails is named, and what it reported is kept", onWindows, () => {
  const { home } = auditedProject();
  const said = (error: string) => ({
    type: "assistant",
    error,
    message: { content: [{ text: "Resets at 5pm" }] },
  });
  const failures: [Script, string, RegExp][] = [
    [{ reports: 0, prints: [said("authentication_failed")], exit: 1 }, "signed_out", /is signed out/],
    [
      { reports: 0, prints: ["{{{ banana", { type: 7 }], exit: 0 },
      "gave_up",
      /without giving a usable verdict/,
    ],
    [{ reports: 0, prints: ["error: unknown option", "Usage"], exit: 1 }, "failed", /unknown option/],
    [{ reports: 2, prints: [said("rate_limit")], exit: 1 }, "out_of_quota", /out of quota.*Resets at 5pm/],
  ];
  for (const [script, code, message] of failures) {
    const { error, done } = audit(home, script);
    assert.deepEqual([error?.code, done], [code, script.reports]);
    assert.match(error?.message ?? "", message);
  }
  assert.equal(audit(home, { reports: 0 }, "--timeout", "1").error?.code, "slow");
  assert.match(summary(audit(home, { reports: 9, exit: 0 })), /^done: 1 of 1/);
  assert.equal(summary(audit(home, { reports: 9, exit: 0 }, "--again")), "done: 2 of 2, 0 wrong");
});

test("a project has one audit at a time, and one that is interrupted is resumed", onWindows, async (t) => {
  const { home } = auditedProject();
  const env = fakeAgent(home, { reports: 1 });
  const first = home.start([...AUDIT, "--yes"], { env });
  t.after(() => first.process.kill());
  await until("a verdict", () =>
    home.run([...AUDIT, "--dry-run"], { env }).stdout.includes("audited already"),
  );
  assert.match(audit(home, { reports: 9, exit: 0 }, "--again").error?.message ?? "", /Another audit/);

  first.process.kill("SIGINT");
  await first.ended;
  assert.match(summary(audit(home, { reports: 9, exit: 0 })), /^done: 2 of 2/);
  assert.equal(home.json<unknown[]>("inbox").length, 1);
});

test("a proposal never overwrites what was written since, in the note or its index line", onWindows, () => {
  for (const file of ["staging.md", "MEMORY.md"]) {
    const { home, notes } = auditedProject();
    audit(home, { reports: 9, exit: 0 });
    const id = home.json<{ id: string }[]>("inbox")[0]?.id ?? "";
    const path = `${notes}/${file}`;
    home.write(path, home.read(path).replace("5433", "5433, never drop it"));
    assert.match(home.run(["approve", id]).stderr, /out of date/);

    home.memtend("reject", id);
    assert.equal(summary(audit(home, { reports: 9, exit: 0 })), "done: 1 of 1, 1 wrong");
    const before = home.snapshot();
    home.memtend("approve", id);
    assert.match(home.read(path), /6543, never drop it/);
    home.memtend("undo");
    assert.deepEqual(home.snapshot(), before);
  }
});

const isInstalled = ["/usr/local/bin", "/opt/homebrew/bin"].some((folder) => existsSync(`${folder}/codex`));

test("an agent that is not installed is named", { skip: isInstalled }, () => {
  const { home } = auditedProject();
  const { stderr } = home.run(["audit", "--agent", "codex", "--project", "shop"], {
    env: { PATH: home.root },
  });
  assert.match(stderr, /Codex is not installed/);
});
