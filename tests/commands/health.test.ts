import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, generatedHome, GLOBAL_NOTES, type Home, sampleHome } from "../support/index.ts";
import { facts, type Item, MEMORY, note, refused, seen, USER } from "./steps.ts";

interface Finding {
  id: string;
  kind: string;
  severity: string;
  path: string;
  message: string;
  items: Item[];
}

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

function doctor(home: Home, ...args: string[]) {
  const { status, stdout } = home.run(["--json", "doctor", ...args]);
  const findings = JSON.parse(stdout) as Finding[];
  return { status, findings, kinds: findings.map(({ kind }) => kind) };
}

function idOf(home: Home, kind: string): string {
  return doctor(home).findings.find((finding) => finding.kind === kind)?.id ?? assert.fail(`no ${kind}`);
}

test("sound homes have no issue, and looking changes nothing", () => {
  for (const home of [sampleHome("notes-en", "evolve", "claude-code", "graph"), generatedHome("small", 1)]) {
    const before = home.snapshot();
    const { status, findings } = doctor(home);
    assert.deepEqual([status, findings.filter(({ severity }) => severity === "issue")], [0, []]);
    assert.match(home.memtend("doctor"), /No issues/);
    assert.deepEqual(home.snapshot(), before);
  }
});

test("a folder that is no store of the home is checked, previewed, fixed and put back", () => {
  const [home, elsewhere] = [emptyHome(), emptyHome()];
  elsewhere.write("notes/MEMORY.md", "- [Gone](gone.md)\n");
  elsewhere.write("notes/a.md", note("a", "A fact.").replace("type: user", "type: User"));
  const [folder, before] = [elsewhere.path("notes"), elsewhere.snapshot()];

  const { status, kinds, findings } = doctor(home, folder);
  assert.deepEqual([status, kinds], [1, ["broken-pointer", "orphan", "invalid-type"]]);
  assert.equal(findings[1]?.path, elsewhere.path("notes/a.md"));
  assert.match(findings[0]?.message ?? "", /“gone\.md”, and there is no such file/);
  assert.deepEqual(doctor(home, folder, "--no-schema").kinds, ["broken-pointer", "orphan"]);

  assert.match(home.run(["doctor", folder, "--fix", "--dry-run"]).stdout, /\+ ?type: user/);
  assert.deepEqual(elsewhere.snapshot(), before);
  assert.deepEqual(doctor(home, folder, "--fix").kinds, ["broken-pointer"]);
  home.memtend("doctor", folder, "--apply", findings[0]?.id ?? "");
  assert.equal(doctor(home, folder).status, 0);
  assert.deepEqual(doctor(home).kinds, []);

  home.memtend("undo");
  home.memtend("undo");
  assert.deepEqual(elsewhere.snapshot(), before);
  refused(home, "not_a_store", ["doctor", elsewhere.path("nowhere")]);
});

test("a dismissed issue no longer counts", () => {
  const home = sampleHome("notes-en");
  home.write(`${GLOBAL_NOTES}/stray.md`, note("stray", "Nothing leads here."));
  const id = idOf(home, "orphan");
  refused(home, "no_fix", ["doctor", "--apply", `${id}:3`]);
  home.memtend("doctor", "--dismiss", id);
  assert.equal(doctor(home).status, 0);
  assert.deepEqual(doctor(home, "--dismissed").kinds, ["orphan"]);
  home.memtend("doctor", "--undismiss", id);
  assert.equal(doctor(home).status, 1);
});

test("a credential is printed masked, and forgotten from its finding", () => {
  const home = emptyHome();
  home.write(MEMORY, `[2026-01-01] CI pushes with ${TOKEN} at night\n`);
  const id = idOf(seen(home), "credential");
  for (const args of [[], ["--json"], ["--apply", id, "--dry-run"], ["--forget", id, "--dry-run"]]) {
    const { stdout } = home.run(["doctor", ...args]);
    assert(stdout.includes("ghp_••") && !stdout.includes("a1B2"), stdout);
  }
  home.memtend("doctor", "--forget", id, "--yes");
  assert.deepEqual(facts(home, MEMORY), ["CI pushes with (forgotten) at night"]);
});

test("duplicates are listed in both languages, and merged", () => {
  const home = emptyHome();
  home.write(MEMORY, "Run the linter before pushing a branch.\n§\nRun the linter, then push the branch.\n");
  home.write(
    USER,
    "订单超过三十分钟未支付会自动取消。\n§\nLikes tea.\n§\n三十分钟内没有支付的订单将被自动取消。\n",
  );
  const groups = home.json<Finding[]>("duplicates");
  const [english, chinese] = [MEMORY, USER].map((file) =>
    groups.find(({ path }) => path === home.path(file)),
  );
  assert(english && chinese && groups.length === 2);

  home.memtend("duplicates", "--merge", ...english.items.map(({ id }) => id), "--text", "Lint, then push.");
  assert.deepEqual(facts(home, MEMORY), ["Lint, then push."]);
  home.memtend("duplicates", "--apply", chinese.id);
  assert.equal(facts(home, USER).length, 2);
  assert.match(home.memtend("duplicates"), /No duplicates/);
});
