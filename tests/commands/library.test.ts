import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { emptyHome, EVOLVE, GLOBAL_NOTES, type Home, sampleHome } from "../support/index.ts";
import { facts, type Item, MEMORY, SHOP, SHOP_KEY } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;

const found = (home: Home, ...args: string[]) => home.json<Item[]>("search", ...args);
const idOf = (home: Home, words: string) => found(home, words)[0]?.id ?? "none";

test("search takes words in any order, phrases, Chinese, filters and a limit", () => {
  const home = emptyHome();
  home.write(MEMORY, "[2026-01-01] ＰＯＳＴＧＲＥＳ listens on 5433\n§\n[2026-02-01] 退款要留记录\n");
  home.write(`${EVOLVE}/MEMORY-archive.md`, "[2025-01-01] Postgres was on 5432\n");
  home.write(
    SHOP_KEY,
    Array.from({ length: 30 }, (_, n) => `[2026-03-01] [branch:dev] Rule ${n}`).join("\n§\n"),
  );
  const texts = (...args: string[]) => found(home, ...args).map(({ text }) => text);

  assert.deepEqual(texts("5433", "postgres"), ["ＰＯＳＴＧＲＥＳ listens on 5433"]);
  assert.deepEqual(texts('"5433 postgres"'), []);
  assert.deepEqual(texts("退款"), ["退款要留记录"]);
  assert.deepEqual(texts("postgres", "--archived", "--until", "2025-12-31"), ["Postgres was on 5432"]);
  assert.equal(texts("rule").length, 20);
  assert.equal(texts("rule", "--limit", "0", "--branch", "dev", "--project", SHOP).length, 30);
  assert.equal(texts("rule", "--kind", "note").length, 0);
  assert.match(home.memtend("search", "rule"), /The best 20 of 30 matches/);
  assert.match(home.run(["search", "lisens"]).stderr, /results for “listens”/);
  assert.equal(home.run(["search"]).status, 64);
});

test("a part that an item cannot have is refused, and an edit prints the item as it is now", () => {
  const home = sampleHome("notes-en");
  const before = home.snapshot();
  assert.match(home.run(["add", "Use tabs.", "--why", "Habit."]).stderr, /has no “why”/);
  assert.match(home.run(["add", "Use tabs.", "--to", "notes", "--branch", "dev"]).stderr, /has no “branch”/);
  assert.deepEqual(home.snapshot(), before);

  home.memtend("add", "Indents with zebras.");
  assert.equal(home.run(["edit", idOf(home, "zebras"), "--title", "Tabs"]).status, 1);
  assert.match(home.memtend("edit", idOf(home, "zebras"), "--text", "Okapis."), /^[0-9a-f]{16} Okapis\.$/m);
  assert.doesNotMatch(home.memtend("undo"), /[0-9a-f]{16}/);

  home.memtend("export", "--output", home.path("all.md"));
  if (process.platform !== "win32") assert.equal(statSync(home.path("all.md")).mode & 0o077, 0);
});

test("a note is added, retitled, renamed and deleted", () => {
  const home = sampleHome("notes-en");
  const before = home.snapshot();
  const add = ["add", "Reply briefly.", "--to", "notes", "--title", "Be brief", "--type", "feedback"];
  assert.match(home.run(add).stderr, /must say “Why”/);
  home.memtend(...add, "--why", "She is busy.", "--how", "Three lines.");
  assert.match(home.read(INDEX), /- \[Be brief\]\(be-brief\.md\) — Reply briefly\.\n\n## project/);
  assert.deepEqual(
    home.json<{ path: string }[]>("doctor").filter(({ path }) => path.includes("brief")),
    [],
  );

  home.memtend("edit", idOf(home, "briefly"), "--title", "Brevity", "--hook", "Short", "--name", "brevity");
  assert.match(home.read(INDEX), /- \[Brevity\]\(brevity\.md\) — Short\n/);
  assert.equal(found(home, "briefly")[0]?.title, "Brevity");
  home.memtend("delete", idOf(home, "briefly"));
  assert.deepEqual(home.snapshot(), before);
});

test("a move names what is left behind, and a dry run writes nothing", () => {
  const home = emptyHome();
  home.write(SHOP_KEY, "[2026-03-04] [branch:dev] Port 5433\n");
  const [before, id] = [home.snapshot(), idOf(home, "5433")];
  const { losses } = home.json<{ losses: { what: string[] }[] }>("move", id, "--to", "memory", "--dry-run");
  assert.deepEqual(losses[0]?.what, ["It is no longer limited to dev."]);
  assert.deepEqual(home.snapshot(), before);

  home.memtend("move", id, "--to", "notes", "--copy");
  assert.match(home.read(`${GLOBAL_NOTES}/port-5433.md`), /created: 2026-03-04/);
  const moved = home.run(["move", id, "0000000000000000", "--to", "memory"]);
  assert.equal(moved.status, 1);
  assert.match(moved.stderr, /no longer limited to dev/);
  assert.deepEqual([facts(home, MEMORY), facts(home, SHOP_KEY)], [["Port 5433"], []]);
});

test("init makes a store at the root of the repository, once", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write("code/shop/src/main.rs", "");
  const before = home.snapshot();
  assert.match(home.memtend("init", shop, "--dry-run"), /\/\.engramory-memory\//);
  assert.deepEqual(home.snapshot(), before);
  assert.equal(home.run(["init", home.path("nowhere")]).status, 1);

  assert.equal(home.run(["init"], { cwd: `${shop}/src` }).status, 0);
  const made = home.snapshot();
  assert.match(made["code/shop/.engramory-memory/MEMORY.md"] ?? "", /^600 utf8 # Memory Index/);
  home.memtend("init", shop);
  assert.deepEqual(home.snapshot(), made);
  home.memtend("undo");
  assert.deepEqual(home.snapshot(), before);
});

test("a project, a selection and a week are exported, and no file is overwritten", () => {
  const home = sampleHome("evolve");
  const listed = home.json<Item[]>("list", "--project", SHOP);
  const texts = (items: Item[]) => items.map(({ text }) => text).sort();
  assert.deepEqual(texts(home.json<Item[]>("export", "--project", SHOP)), texts(listed));
  assert.match(home.memtend("export", listed[0]?.id ?? ""), /^# .* · .*\n\n- /);
  assert.match(
    home.memtend("export", "--week", "2026-09-14"),
    /^# Week of 2026-09-14 to 2026-09-20\n[^]*## shop\n/,
  );

  home.memtend("export", "--store", "memory", "--output", home.path("out.md"));
  assert.match(home.read("out.md"), /^# Global · Global facts\n/);
  assert.match(home.run(["export", "-o", home.path("out.md")]).stderr, /will not overwrite/);
});
