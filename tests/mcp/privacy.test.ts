// Who is given what, through the command, the hook and the server.
import assert from "node:assert/strict";
import { renameSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { emptyHome, EVOLVE, evolveProject, GLOBAL_NOTES, type Home, joinEntries } from "../support/index.ts";
import { settingsFile } from "../support/settings.ts";
import { connect } from "./client.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;

function sessionStart(home: Home, cwd: string): string {
  const input = JSON.stringify({ hook_event_name: "SessionStart", source: "startup", cwd });
  return home.run(["hook"], { input }).stdout;
}

test("while the settings cannot be read, nothing is handed over and everyone is told why", async (t) => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(FACTS, "heron shared\n");
  home.write(`${EVOLVE}/USER.md`, "heron SECRET\n");
  home.memtend("store", "hide", "user");
  const settings = settingsFile(home);
  const damaged = home.read(settings).replace('"zoom": 100', '"zoom": "110"');
  home.write(settings, damaged);

  assert.doesNotMatch(sessionStart(home, shop), /heron/);
  assert.match(sessionStart(home, shop), /settings\.json/);
  const agent = await connect(t, home, { cwd: shop });
  const calls: [string, object][] = [
    ["recall", { query: "heron" }],
    ["memory", { action: "list", target: "memory" }],
    ["memory", { action: "add", target: "daily", content: "Worked" }],
    ["dtodo", { action: "list" }],
    ["skill_manage", { action: "list" }],
    ["note_read", {}],
    ["read_graph", {}],
  ];
  for (const [name, input] of calls) assert.match(await agent.refused(name, input), /settings\.json/, name);
  await assert.rejects(agent.client.readResource({ uri: "memory://knowledge-graph" }), /settings\.json/);

  const listed = home.run(["list"]);
  assert.deepEqual(listed.stdout.match(/heron \w+/g), ["heron shared"]);
  assert.match(listed.stderr, /settings\.json/);
  for (const args of [
    ["context", "--handed"],
    ["store", "hide", "memory"],
    ["backup", home.path("all.tar.gz")],
  ])
    assert.equal(home.run(args).status, 1, args.join(" "));
  assert.equal(home.read(settings), damaged);
});

test("a store in a project is handed over once it is trusted, and until it is not", () => {
  const home = emptyHome();
  const zip = home.path("Downloads/zip");
  home.write(`${zip}/.engramory-memory/MEMORY.md`, "heron stranger\n");
  const isHanded = () => sessionStart(home, zip).includes("heron stranger");
  assert.equal(isHanded(), false);
  assert.match(home.memtend("store", "--project", zip), /not trusted/);
  home.memtend("context", zip, "--trust");
  assert.equal(isHanded(), true);
  home.memtend("store", "distrust", zip, "--project", zip);
  assert.equal(isHanded(), false);
  home.memtend("store", "trust", zip, "--project", zip);
  assert.equal(isHanded(), true);
});

test("a project that was hidden by a link stays out of the hook and the log when it is re-attached", () => {
  const home = emptyHome();
  const [shop, store] = [home.addProject("shop"), home.path("code/store")];
  home.memtend("add", "heron SECRET", "--store", "key", "--project", shop);
  symlinkSync(shop, home.path("shortcut"), "junction");
  home.memtend("store", "hide", home.path("shortcut"));
  assert.doesNotMatch(sessionStart(home, shop) + home.memtend("log"), /SECRET/);
  renameSync(shop, store);
  home.memtend("reattach", shop, store);
  assert.match(home.read(`${evolveProject(store)}/KEY.md`), /SECRET/);
  assert.doesNotMatch(sessionStart(home, store) + home.memtend("log") + home.memtend("list"), /SECRET/);
});

test("move keeps a limited fact where it is unless it is told to widen it", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  const key = `${evolveProject(shop)}/KEY.md`;
  home.write(key, joinEntries(["[2026-01-01] [dsh-only] Flags are off."]));
  const id = home.json<{ id: string }[]>("list", "--kind", "fact")[0]?.id ?? "";
  const refused = home.run(["move", id, "--to", "notes"]);
  assert.deepEqual([refused.status, home.entries(key).length, home.exists(GLOBAL_NOTES)], [1, 1, false]);
  assert.match(refused.stdout + refused.stderr, /dsh alone.*--widen/s);
  home.memtend("move", id, "--to", "notes", "--widen");
  assert.match(home.read(`${GLOBAL_NOTES}/MEMORY.md`), /Flags are off/);
});
