import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, GLOBAL_NOTES, sampleHome } from "../support/index.ts";
import { inbox, list, MEMORY, note, refused, seen, texts } from "./steps.ts";

interface Store {
  path: string;
  name: string;
  items: number;
  hidden: boolean;
}

test("stores are listed with their names and sizes", () => {
  const home = sampleHome("evolve");
  const store = home.json<Store[]>("store").find(({ path }) => path === home.path(MEMORY));
  assert.deepEqual([store?.name, store?.items], ["Global facts", 4]);
  assert(home.json<Store[]>("store", "list", "--all").length > home.json<Store[]>("store", "list").length);
  assert.match(home.memtend("store"), /memory +Global facts +4/);
});

test("a folder is added and taken off again, and what it held does not wait", () => {
  const home = seen(emptyHome());
  home.write("我的 notes/MEMORY.md", "- [Tea](tea.md) — green\n");
  home.write("我的 notes/tea.md", note("tea", "Drinks green tea"));
  const before = home.snapshot();
  home.memtend("store", "add", "我的 notes");
  assert.deepEqual([texts(list(home)), inbox(home)], [["Drinks green tea"], []]);
  home.memtend("store", "remove", "我的 notes");
  assert.deepEqual([list(home), home.snapshot()], [[], before]);
  refused(home, "not_added", ["store", "remove", "我的 notes"]);
  refused(home, "not_a_store", ["store", "add", "missing"]);
});

test("a store, a folder or a file is hidden and shown again", () => {
  const home = sampleHome("evolve", "notes-en");
  const all = list(home);
  const notes = all.filter((item) => item.kind === "note").length;
  const cases = { memory: 4, [GLOBAL_NOTES]: notes, [`${GLOBAL_NOTES}/mira-role.md`]: 1 };
  for (const [name, count] of Object.entries(cases)) {
    home.memtend("store", "hide", name);
    assert.equal(list(home).length, all.length - count, name);
    home.memtend("store", "show", name);
    assert.deepEqual(list(home), all);
  }
});

test("review is switched off and on for one store", () => {
  const home = seen(sampleHome("notes-en"));
  home.memtend("store", "review", "notes", "off");
  home.write(`${GLOBAL_NOTES}/tea.md`, note("tea", "Drinks green tea"));
  assert.deepEqual(inbox(home), []);
  home.memtend("store", "review", "notes", "on");
  home.write(`${GLOBAL_NOTES}/walks.md`, note("walks", "Walks at noon"));
  assert(texts(inbox(home)).includes("Walks at noon"));
  refused(home, "not_allowed", ["store", "review", "daily", "off"]);
});
