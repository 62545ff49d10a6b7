import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, EVOLVE, evolveProject, GLOBAL_NOTES, sampleHome } from "../support/index.ts";
import { facts, find, type Item, list, MEMORY, refused, SHOP, SHOP_KEY, texts, USER } from "./steps.ts";

const [LIFE, WORK, PAD] = [`${EVOLVE}/TODOS-life.md`, `${EVOLVE}/TODOS-work.md`, `${EVOLVE}/scratch.md`];

test("add stamps a text for its track, from an argument or from standard input", () => {
  const home = emptyHome();
  const project = home.addProject("shop", "feat/x");
  home.memtend("add", "Plain");
  home.run(["add", "--to", "user"], { input: "两行\n文字\n" });
  home.run(["add", "Here", "--to", "key", "--branch", "main", "--dsh-only"], { cwd: project });
  home.memtend("add", "Worked", "--to", "project", "--project", project);
  assert.match(home.read(MEMORY), /^\[\d{4}-\d\d-\d\d\] Plain\n$/);
  assert.deepEqual(facts(home, USER), ["两行\n文字"]);
  assert.deepEqual(facts(home, `${evolveProject(project)}/KEY.md`), ["[branch:main] [dsh-only] Here"]);
  assert.match(home.read(`${evolveProject(project)}/MEMORY.md`), /^\[[\d: -]+\] \[git feat\/x\] Worked\n$/);
  refused(home, "empty", ["add", " \n"]);
  refused(home, "delimiter", ["add", "a\n§\nb"]);
  refused(home, "invalid", ["add"], "a\0b");
  refused(home, "no_project", ["add", "Whose?", "--to", "key"]);
});

test("edit and delete change only the bytes that they are about", () => {
  const home = sampleHome("evolve");
  const [items, key, memory] = [list(home), home.read(SHOP_KEY), home.read(MEMORY)];
  home.memtend("edit", find(items, "Migrations must").id, "--text", "Migrations go both ways.");
  assert.equal(home.read(SHOP_KEY), key.replace("must be reversible", "go both ways"));
  home.memtend("edit", find(list(home), "both ways").id, "--branch", "");
  assert.match(home.read(SHOP_KEY), /^\[2026-09-03\] Migrations go both ways\.$/m);
  home.memtend("delete", find(items, "runs Fedora").id);
  assert.equal(home.read(MEMORY), memory.slice(memory.indexOf("§\n") + 2));
});

test("a note is archived with its pointer, and restored with it", () => {
  const home = sampleHome("notes-en");
  const [path, index] = [`${GLOBAL_NOTES}/times-in-utc.md`, `${GLOBAL_NOTES}/MEMORY.md`];
  const [text, lines] = [home.read(path), home.read(index)];
  home.memtend("archive", find(list(home), "logged times are UTC").id);
  assert(!home.exists(path));
  assert.doesNotMatch(home.read(index), /\]\(times-in-utc/);
  const archived = find(list(home, "--archived"), "logged times are UTC");
  assert.deepEqual([archived.archived, home.read(archived.path)], [true, text]);
  home.memtend("restore", archived.id);
  assert.equal(home.read(path), text);
  assert.deepEqual(home.read(index).split("\n").sort(), lines.split("\n").sort());
});

test("facts and todos come back from their archives, and a log cannot go to one", () => {
  const home = sampleHome("evolve");
  const items = list(home, "--archived");
  home.memtend("restore", find(items, "office VPN").id, find(items, "new profiler").id);
  assert.equal(facts(home, MEMORY).at(-1), "The office VPN needs the old client.");
  assert.match(home.read(WORK), /\nTry the new profiler\n$/);
  refused(home, "not_allowed", ["archive", items.find((item) => item.kind === "log")?.id ?? ""]);
});

test("todos are listed by urgency, and filtered", () => {
  const home = sampleHome("evolve");
  const titles = (...args: string[]) => home.json<Item[]>("todo", ...args).map((item) => item.title);
  assert.deepEqual(titles(), titles("list"));
  assert.equal(titles().length, 6);
  assert.equal(titles("--all").length, 10);
  assert.deepEqual(titles("list", "--list", "life").sort(), ["Return the library books", "预约洗牙"]);
  assert.deepEqual(titles("--status", "done"), ["报销八月的差旅"]);
  assert.deepEqual(titles("--category", "PLAN"), ["Write the Q4 plan"]);
  assert.match(home.memtend("todo"), /c51e7a20 +to do +q1 +Write the Q4 plan/);
});

test("todos are added, changed, finished and removed by either id", () => {
  const home = sampleHome("evolve");
  const life = home.read(LIFE);
  home.memtend(
    "todo",
    "add",
    "买菜",
    "--list",
    "life",
    "--quadrant",
    "q1",
    "--due",
    "2031-02-03",
    "--cat",
    "家",
  );
  const added = /\[id: (\w{8})\] \[q1\] \[due: 2031-02-03\] \[status: pending\] \[cat: 家\]\n买菜\n$/;
  const own = added.exec(home.read(LIFE))?.[1] ?? "";
  home.memtend("todo", "update", own, "--due", "", "--text", "买水果");
  home.memtend("todo", "done", find(list(home), "买水果").id);
  assert.match(home.read(LIFE), /\[q1\] \[status: done\] \[cat: 家\] \[done: [\d: -]+\]\n买水果\n$/);
  home.memtend("todo", "remove", own);
  assert.equal(home.read(LIFE), life);

  home.memtend("todo", "add", "No project");
  home.memtend("todo", "add", "For the shop", "--project", SHOP);
  assert.match(home.read(WORK), /No project\n$/);
  assert.match(home.read(`${evolveProject(SHOP)}/TODOS.md`), /For the shop\n$/);
  refused(home, "invalid", ["todo", "update", "3fa1c09e", "--due", "2031-02-30"]);
  refused(home, "not_allowed", ["todo", "remove", find(list(home), "runs Fedora").id]);
});

test("the scratch pad is kept verbatim, within its limit", () => {
  const home = sampleHome("evolve");
  assert.equal(home.memtend("scratch"), home.read(PAD));
  home.run(["scratch", "set"], { input: "一\r\n§\r\ntwo" });
  assert.equal(home.read(PAD), "一\r\n§\r\ntwo");
  home.memtend("scratch", "append", "three");
  assert.equal(home.json<Item>("scratch", "show").text, "一\r\n§\r\ntwo\r\nthree\r\n");
  assert.equal(home.run(["scratch", "set"], { input: "x".repeat(512 << 10) }).status, 0);
  assert.match(refused(home, "too_large", ["scratch", "append", "x"]), /524,?288|512/);
  home.write(PAD, Buffer.from([0xff, 0xfe, 0x41]));
  refused(home, "unreadable", ["scratch"]);
  refused(home, "not_utf8", ["scratch", "set", "Over it"]);
});

test("a file that is not UTF-8 is never written to", () => {
  const home = emptyHome();
  home.write(MEMORY, Buffer.from("[2026-01-01] caf\xe9\n", "latin1"));
  refused(home, "not_utf8", ["add", "More"]);
  assert.equal(texts(list(home)).length, 1);
});
