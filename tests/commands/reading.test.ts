import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { isAbsolute } from "node:path";
import { test } from "node:test";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, GLOBAL_NOTES, type Home, sampleHome, until } from "../support/index.ts";
import { find, inbox, type Item, list, MEMORY, note, refused, SHOP, status, texts } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const lines = (count: number) => times(count, (i) => `- line ${i}\n`).join("");

test("list gives every kind with the fixed fields, and changes nothing", () => {
  const home = sampleHome();
  const before = home.snapshot();
  const items = list(home);
  const kinds = [...new Set(items.map((item) => item.kind))].sort();
  assert.deepEqual(kinds, ["entity", "fact", "log", "note", "scratch", "skill", "suggestion", "todo"]);
  assert.equal(new Set(items.map((item) => item.id)).size, items.length);
  assert(items.every((item) => isAbsolute(item.path) && item.title && item.store && !item.archived));
  assert.equal(
    find(items, "Staging is rebuilt").text,
    "Staging is rebuilt every night at 02:00.\nData added by hand does not survive it.",
  );
  assert.equal(home.memtend("list").match(/^ {2}[0-9a-f]{16} /gm)?.length, items.length);
  assert.deepEqual(home.snapshot(), before);
});

test("list narrows by kind, store and project", () => {
  const home = sampleHome();
  const facts = list(home, "--store", "memory");
  assert.equal(facts.length, 4);
  for (const name of [facts[0]?.store ?? "", home.path(MEMORY), MEMORY, "global-facts"]) {
    assert.deepEqual(list(home, "--store", name), facts, name);
  }
  assert.equal(list(home, "--store", "memory", "--archived").length, 6);
  assert.equal(list(home, "--store", "key", "--project", SHOP).length, 4);
  assert.deepEqual(
    list(home, "--kind", "fact", "--project", "shop"),
    list(home, "--store", "key", "--project", SHOP),
  );
  assert(list(home, "--store", GLOBAL_NOTES).every((item) => item.kind === "note"));
  assert.deepEqual(texts(list(home, "--store", GLOBAL_NOTES, "--kind", "index")), [home.read(INDEX)]);
  refused(home, "no_store", ["list", "--store", "nowhere"]);
  refused(home, "no_project", ["list", "--project", "nowhere"]);
});

test("a file that cannot be read is named, and hides nothing else", () => {
  const home = sampleHome("notes-en");
  const count = list(home).length;
  home.write(`${GLOBAL_NOTES}/huge.md`, "x".repeat(5 << 20));
  const { stdout, stderr } = home.run(["list", "--json"]);
  assert.equal((JSON.parse(stdout) as Item[]).length, count);
  assert.match(stderr, /huge\.md/);
  assert.deepEqual(
    status(home).findings.map((finding) => finding.kind),
    ["too-large"],
  );
});

test("show gives an item in full, and for a suggestion what approving would do", () => {
  const home = sampleHome();
  const item = find(list(home), "All stored and logged times are UTC");
  assert.deepEqual(home.json("show", item.id), { ...item, review: null });
  assert.match(home.memtend("show", item.id), /Store UTC, convert only for display[^]*\*\*How to apply:\*\*/);
  const shown = home.memtend("show", find(inbox(home), "port 5433").id);
  assert.match(shown, /Third time in a week[^]*4 → 5[^]*\+ \[[\d-]+\] Local Postgres/);
  assert.match(home.memtend("show", "c51e7a20"), /Include the hiring estimate/);
});

test("status measures each index in its reader's units, and counts what waits", () => {
  const home = sampleHome("evolve");
  const claude = `${claudeProject("/work/shop")}/MEMORY.md`;
  home.write(INDEX, lines(195));
  home.write(claude, `${"记".repeat(25_001)}\n`);
  const { waiting, gauges, due } = status(home);
  assert.equal(waiting, 12);
  assert.equal(waiting, inbox(home).length);
  assert.equal(find(due, "library books").kind, "todo");
  const sizes = gauges.map(({ path, state, measures }) => [
    path,
    state,
    measures.map((m) => `${m.used}/${m.cap} ${m.unit}`),
  ]);
  assert.deepEqual(sizes, [
    [home.path(claude), "over", ["1/200 lines", "25001/25000 utf16_units"]],
    [home.path(INDEX), "near", ["195/200 lines", `${lines(195).length}/25600 bytes`]],
  ]);
  assert.match(home.memtend("status"), /nearly full +195\/200 lines +Global/);
});

function check(home: Home, path: string, content: string | Uint8Array, env?: Record<string, string>) {
  home.write(path, content);
  const { status, stdout } = home.run(["check", path], { env });
  return `${stdout.split(" ")[0]} ${status}`;
}

test("check answers as Engramory's own does", () => {
  const home = emptyHome();
  const cases: [string | Uint8Array, string][] = [
    ["", "OK 0"],
    [lines(150), "OK 0"],
    [lines(151), "WARN 1"],
    [lines(200), "WARN 1"],
    [`${lines(200)}x`, "OVER 2"],
    ["x".repeat(20_480), "OK 0"],
    ["x".repeat(25_600), "WARN 1"],
    [`\ufeff${"x".repeat(25_598)}`, "OVER 2"],
    [Buffer.alloc(20_480, 0xff), "OK 0"],
  ];
  for (const [content, verdict] of cases) assert.equal(check(home, "loose.md", content), verdict);
  assert.equal(check(home, "loose.md", lines(11), { ENGRAMORY_HARD: "10" }), "OVER 2");
  assert.equal(check(home, "loose.md", lines(10), { ENGRAMORY_HARD: "10" }), "OK 0");
  assert.equal(check(home, "loose.md", lines(11), { ENGRAMORY_HARD: "-1" }), "OK 0");
  assert.equal(home.run(["check", "missing.md"]).status, 66);
  assert.equal(home.run(["check", "."]).status, 64);
});

test("check goes by the reader of the index's own store", () => {
  const home = emptyHome();
  const chinese = "记".repeat(10_000);
  assert.equal(check(home, INDEX, chinese), "OVER 2");
  assert.equal(check(home, `${claudeProject("/work/shop")}/MEMORY.md`, chinese), "OK 0");
  assert.equal(check(home, INDEX, lines(11), { ENGRAMORY_HARD: "10" }), "OK 0");
});

test("open hands the editor the path as one argument", async (t) => {
  if (process.platform === "win32") return t.skip("the editor is a shell script");
  const home = emptyHome();
  const path = `${GLOBAL_NOTES}/我的 $(笔记).md`;
  home.write(path, note("odd", "An odd name"));
  home.write("editor", `#!/bin/sh\nprintf '%s\\n' "$@" > "$0.tmp" && mv "$0.tmp" "$0.args"\n`);
  chmodSync(home.path("editor"), 0o755);
  const { id } = find(list(home), "An odd name");
  assert.equal(home.run(["open", id], { env: { VISUAL: home.path("editor") } }).status, 0);
  await until("the editor", () => home.exists("editor.args"));
  assert.equal(home.read("editor.args"), `${home.path(path)}\n`);
});
