import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { times } from "../support/generate/random.ts";
import {
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  joinEntries,
  QUEUE,
  SKILLS,
} from "../support/index.ts";
import { connect, inbox, only, type Options } from "./client.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;
const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const TOKEN = `ghp_${"a1B2c3D4e5".repeat(3)}f6G7h8`;
const NOTE = {
  name: "kiln",
  title: "Kiln",
  description: "How hot it fires",
  type: "user",
  body: "Cone six.",
};

const today = () => new Date().toISOString().slice(0, 10);
const skill = (body: string) => `---\nname: glaze\ndescription: Mix a glaze\n---\n${body}\n`;

async function inShop(t: TestContext, files: Record<string, string> = {}, options?: Options) {
  const home = emptyHome();
  const [shop, blog] = [home.addProject("shop", "dev"), home.addProject("blog")];
  for (const [path, text] of Object.entries(files)) home.write(path, text);
  home.memtend("log");
  return { home, shop, blog, agent: await connect(t, home, { cwd: shop, ...options }) };
}

test("logs are written at once, tagged by the folder and never by the model", async (t) => {
  const { home, shop, agent } = await inShop(t);
  const content = "[03:04] [2020-01-01 03:04] [git forged] Fixed refunds.";
  const feedback = { sentiment: "positive", quote: "thanks" };
  await agent.say("memory", {
    action: "add",
    entries: [
      { target: "daily", content },
      { target: "project", content, feedback },
    ],
  });

  assert.match(
    home.read(`${EVOLVE}/daily/${today()}.md`),
    /^\[\d\d:\d\d\] \[git dev\] \[shop\] Fixed refunds\.\n$/,
  );
  const log = `${evolveProject(shop)}/MEMORY.md`;
  assert.match(
    home.read(log),
    /^\[[-\d :]{16}\] \[git dev\] Fixed refunds\.\n【反馈】情绪:正面 \| 分类:未分类 \| 原话:"thanks"\n$/,
  );
  assert.deepEqual(
    home.json<{ actor: string }[]>("log").map((one) => one.actor),
    ["agent"],
  );

  await agent.say("memory", {
    action: "replace",
    target: "project",
    match: "refunds",
    content: "Fixed tax.",
  });
  assert.match(await agent.say("memory", { action: "list", target: "project" }), /\[git dev\] Fixed tax\.$/);
  await agent.say("memory", { action: "remove", target: "project", match: "tax" });
  assert.deepEqual(home.entries(log), []);
});

test("new facts and the model's own todos go to the queue", async (t) => {
  const { home, shop, agent } = await inShop(t);
  await agent.say("memory", {
    action: "add",
    target: "key",
    content: "Prices are in cents.",
    branches: "dev",
    summary: "Cents",
  });
  await agent.say("memory", { action: "add", target: "user", content: "Likes tea." });
  for (const reason of ["Seen", "Seen again"]) {
    await agent.say("memory_suggest", { target: "todo-project", content: "Page the search", reason });
  }
  const queued = home
    .read(QUEUE)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Record<string, unknown>);
  assert.deepEqual(
    queued.map(({ target, content, cwd, hits }) => [target, content, cwd, hits]),
    [
      ["key", "[branch:dev] [summary:Cents]\nPrices are in cents.", shop, 1],
      ["user", "Likes tea.", shop, 1],
      ["todo-project", "Page the search", shop, 2],
    ],
  );
  assert.equal(await agent.say("recall", { query: "cents" }).then((text) => text.includes("Prices")), false);

  home.memtend("approve", "--all");
  assert.match(await agent.say("recall", { query: "cents" }), /\[key .*\] Prices are in cents/);
  home.write(
    `${evolveProject(shop)}/KEY.md`,
    "[id:0a1b2c3d] [2026-01-01] [summary:Tax]\nTax is added last.\n",
  );
  assert.match(
    await agent.say("memory", { action: "expand", target: "key", id: "0a1b2c3d" }),
    /Tax is added last/,
  );
});

test("replacing or removing a fact is a proposal, which can be approved, rejected and undone", async (t) => {
  const before = joinEntries(["[2026-01-01] Postgres 16 on staging.", "[2026-01-02] Redis on staging."]);
  const { home, agent } = await inShop(t, { [FACTS]: before }, { name: "codex" });
  const replace = {
    action: "replace",
    target: "memory",
    content: "Postgres 17 on staging.",
    reason: "Upgraded",
  };
  assert.match(await agent.refused("memory", { ...replace, match: "staging" }), /2 entries/);
  await agent.say("memory", { ...replace, match: "Postgres" });
  await agent.say("memory", { ...replace, match: "Postgres" });
  assert.equal(home.read(FACTS), before);
  const { id, proposal } = only(home);
  assert.deepEqual(proposal, { intent: "change", client: "codex", reason: "Upgraded" });
  assert.match(home.memtend("show", id), /- \[2026-01-01\] Postgres 16[^]*\+ .* Postgres 17/);

  home.memtend("approve", id, "--text", "Postgres 18 on staging.");
  assert.deepEqual([home.entries(FACTS)[0], inbox(home)], [`[${today()}] Postgres 18 on staging.`, []]);
  home.memtend("undo");
  assert.deepEqual([home.read(FACTS), only(home).id], [before, id]);
  home.memtend("reject", id);

  await agent.say("memory", { action: "archive", target: "memory", match: "Redis" });
  home.memtend("approve", only(home).id);
  assert.match(await agent.say("memory", { action: "list", target: "memory", archived: true }), /Redis/);

  await agent.say("memory", { action: "remove", target: "memory", match: "Postgres" });
  const outdated = only(home).id;
  home.replace(FACTS, "[2026-01-01] Postgres 16 everywhere.\n");
  assert.match(home.run(["approve", outdated]).stderr, /since been changed or removed/);
  assert.equal(home.entries(FACTS).length, 1);
});

test("forget reaches proposals, from either side", async (t) => {
  const [old, proposed] = [
    "The vault is behind the third painting.",
    "The vault is under the cellar stairs.",
  ];
  const { home, agent } = await inShop(t, { [FACTS]: `[2026-01-01] ${old}\n` });
  const kept = (text: string) =>
    readdirSync(home.root, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(text))
      .map((file) => file.name);
  await agent.say("memory", { action: "replace", target: "memory", match: "vault", content: proposed });
  assert.notDeepEqual(kept(proposed), []);
  home.memtend("forget", only(home).id, "--yes");
  assert.deepEqual([kept(proposed), inbox(home), home.entries(FACTS).length], [[], [], 1]);

  await agent.say("memory", { action: "remove", target: "memory", match: "vault" });
  home.memtend("forget", home.json<{ id: string }[]>("list", "--kind", "fact")[0]?.id ?? "", "--yes");
  assert.deepEqual([kept(old), inbox(home)], [[], []]);
});

test("a policy loosens or tightens one store, and no tool gets a credential past the check", async (t) => {
  const { home, shop, agent } = await inShop(t);
  home.memtend("policy", "memory", "write");
  await agent.say("memory", { action: "add", target: "memory", content: "The shell is fish." });
  assert.deepEqual(home.entries(FACTS), [`[${today()}] The shell is fish.`]);
  home.memtend("policy", "daily", "read");
  await agent.refused("memory", { action: "add", target: "daily", content: "Did things." });
  home.memtend("policy", "project", "propose", "--project", shop);
  await agent.say("memory", { action: "add", target: "project", content: "Did things." });
  assert.equal(only(home).kind, "log");

  const before = home.snapshot();
  const calls: [string, object][] = [
    ["memory", { action: "add", target: "memory", content: TOKEN }],
    ["memory", { action: "add", target: "user", content: TOKEN }],
    ["memory_suggest", { target: "user", content: "Has a token.", reason: TOKEN }],
    ["dtodo", { action: "add", content: TOKEN }],
    ["note_save", { ...NOTE, body: TOKEN }],
    ["note_save", { ...NOTE, reason: TOKEN }],
    ["skill_manage", { action: "create", name: "glaze", body: skill(TOKEN) }],
    ["create_entities", { entities: [{ name: "CI", entityType: "tool", observations: [TOKEN] }] }],
  ];
  for (const [name, input] of calls) {
    const said = await agent.refused(name, { ...input, allow_credential: true, allowCredential: true });
    assert.ok(said.includes("credential") && !said.includes(TOKEN), said);
  }
  assert.deepEqual([home.snapshot(), inbox(home).length], [before, 1]);
});

test("other projects, dsh-only entries and hidden or companion stores are out of reach", async (t) => {
  const { home, shop, blog, agent } = await inShop(t, {
    [FACTS]: joinEntries(["[2026-01-01] heron shared", "[2026-01-01] [dsh-only] heron SECRET"]),
    [`${EVOLVE}/USER.md`]: "[2026-01-01] heron SECRET\n",
    [`${EVOLVE}/scratch.md`]: "heron SECRET",
    [`${EVOLVE}/daily/${today()}.md`]: joinEntries([
      "[08:00] [shop] heron ours",
      "[09:00] [git main] [blog] heron SECRET",
    ]),
    [INDEX]: "- [heron SECRET](heron.md)\n",
    [`${GLOBAL_NOTES}/heron.md`]: "heron SECRET\n",
  });
  home.write(`${evolveProject(blog)}/KEY.md`, "[2026-01-01] heron SECRET\n");
  home.write(`${evolveProject(shop)}/KEY.md`, "[2026-01-01] [branch:main] heron elsewhere\n");
  home.write(`${blog}/.engramory-memory/MEMORY.md`, "heron SECRET\n");
  home.memtend("todo", "add", "heron SECRET", "--project", blog);
  home.write(".dsh/cordis.patch.yml", "- id: engramory\n  config:\n    companion: true\n");
  home.memtend("store", "hide", "user");

  const found = await agent.say("recall", { query: "heron" });
  assert.deepEqual(found.match(/heron \w+/g), ["heron shared", "heron ours"]);
  const replies = await Promise.all([
    ...["memory", "user", "key", "daily"].map((target) => agent.call("memory", { action: "list", target })),
    agent.call("dtodo", { action: "list", all: true }),
    agent.call("note_read"),
    agent.call("note_read", { name: "heron" }),
  ]);
  assert.doesNotMatch(JSON.stringify(replies), /SECRET/);
  for (const target of ["memory", "daily"])
    await agent.refused("memory", { action: "remove", target, match: "SECRET" });
  assert.match(await agent.refused("dtodo", { action: "list", cwd: blog }), /only/);
  await agent.say("dtodo", { action: "list", cwd: shop });
});

test("a named home's memory is handed to no agent here", async (t) => {
  const [home, server] = [emptyHome(), emptyHome()];
  home.write(FACTS, "[2026-01-01] heron here\n");
  server.write(`ada/${FACTS}`, "[2026-01-01] heron there\n");
  home.memtend("home", "add", "lab", server.path("ada"));
  assert.match(home.memtend("search", "heron"), /heron there/);
  const agent = await connect(t, home, { cwd: home.addProject("shop") });
  assert.deepEqual((await agent.say("recall", { query: "heron" })).match(/heron \w+/g), ["heron here"]);
});

test("recall keeps to its budget and says how to go on", async (t) => {
  const facts = times(40, (nth) => `[2026-01-01] Heron number ${nth} ${"stands still ".repeat(nth)}`.trim());
  const { agent } = await inShop(t, { [FACTS]: joinEntries(facts) });
  const seen = new Set<string>();
  for (let offset: string | undefined = "0"; offset;) {
    const text: string = await agent.say("recall", { query: "heron", budget: 900, offset: Number(offset) });
    assert.ok(text.length <= 900, text);
    for (const [number] of text.matchAll(/number \d+/g)) seen.add(number);
    offset = /offset=(\d+)/.exec(text)?.[1];
  }
  assert.equal(seen.size, 40);
});

test("todos are added, listed, changed and removed", async (t) => {
  const { home, shop, agent } = await inShop(t);
  const added = await agent.say("dtodo", {
    action: "add",
    content: "Buy clay",
    important: true,
    due: "2020-01-01",
  });
  const id = /id: (\w{8})/.exec(added)?.[1];
  assert.match(
    home.read(`${evolveProject(shop)}/TODOS.md`),
    /\[q2\] \[due: 2020-01-01\] \[status: pending\]\nBuy clay\n$/,
  );
  await agent.say("dtodo", { action: "update", id, cat: "studio" });
  assert.match(await agent.say("dtodo", { action: "list", due: "overdue" }), /cat: studio\] Buy clay/);
  await agent.refused("dtodo", { action: "update", id, due: "soon" });
  await agent.say("dtodo", { action: "done", id });
  assert.doesNotMatch(await agent.say("dtodo", { action: "list" }), /Buy clay/);
  assert.match(await agent.say("dtodo", { action: "list", status: "done" }), /Buy clay/);
  await agent.say("dtodo", { action: "remove", id });
  await agent.refused("dtodo", { action: "done", id });

  for (let nth = 0; nth < 10; nth++)
    await agent.say("dtodo", { action: "add", target: "daily", content: `Chore ${nth}` });
  assert.match(await agent.say("dtodo", { action: "list" }), /2 more not shown.*offset=8/);
});

test("a new skill is pending, and a patch is a proposal that needs a read first", async (t) => {
  const { home, agent } = await inShop(t);
  const file = `${SKILLS}/glaze/SKILL.md`;
  await agent.refused("skill_manage", {
    action: "create",
    name: "../glaze",
    description: "Mix",
    body: "Stir.",
  });
  await agent.say("skill_manage", { action: "create", name: "glaze", body: skill("Stir.") });
  assert.equal(home.read(`${EVOLVE}/pending-skills/glaze/SKILL.md`), skill("Stir."));
  await agent.refused("skill_manage", { action: "read", name: "glaze" });
  home.memtend("approve", only(home).id);
  assert.equal(await agent.say("skill_manage", { action: "list" }), "- glaze: Mix a glaze");

  const patch = { action: "patch", name: "glaze", body: skill("Sieve.") };
  assert.match(await agent.refused("skill_manage", patch), /Read it first/);
  assert.equal(await agent.say("skill_manage", { action: "read", name: "glaze" }), skill("Stir."));
  await agent.say("skill_manage", patch);
  assert.equal(home.read(file), skill("Stir."));
  home.memtend("approve", only(home).id);
  assert.equal(home.read(file), skill("Sieve."));
  assert.match(await agent.refused("skill_manage", patch), /changed since/);
});

test("a note is a proposal until its client is named the store's writer", async (t) => {
  const { home, shop, agent } = await inShop(t, { [INDEX]: "## user\n" }, { args: ["--client", "codex"] });
  await agent.say("note_save", NOTE);
  assert.equal(home.read(INDEX), "## user\n");
  home.memtend("approve", only(home).id);
  assert.equal(home.read(INDEX), "## user\n- [Kiln](kiln.md) — How hot it fires\n");
  assert.match(await agent.say("note_read"), /2\/200 lines[^]*kiln\.md/);

  assert.equal(home.run(["policy", home.path(GLOBAL_NOTES), "write"]).status, 1);
  home.memtend("policy", home.path(GLOBAL_NOTES), "--writer", "codex");
  await agent.refused("note_save", { name: "kiln", body: "Cone ten." });
  assert.match(await agent.say("note_read", { name: "kiln" }), /Cone six/);
  await agent.say("note_save", { name: "kiln", body: "Cone ten." });
  assert.match(home.read(`${GLOBAL_NOTES}/kiln.md`), /Cone ten/);
  await agent.refused("note_save", { ...NOTE, name: "../out" });

  const other = await connect(t, home, { cwd: shop });
  await other.say("note_retire", { name: "kiln" });
  assert.equal(only(home).proposal?.intent, "archive");
  await agent.say("note_retire", { name: "kiln" });
  assert.deepEqual([home.read(INDEX), home.exists(`${GLOBAL_NOTES}/archive/kiln.md`)], ["## user\n", true]);
});

test("a note for a full index is refused with the numbers and what to compact", async (t) => {
  const lines = times(
    200,
    (nth) => `- [N${nth}](n${nth}.md) — ${nth === 7 ? "prose ".repeat(30) : "short"}\n`,
  );
  const cold = "---\nname: n3\nupdated: 2020-01-01\n---\nOld.\n";
  const { home, agent } = await inShop(t, { [INDEX]: lines.join(""), [`${GLOBAL_NOTES}/n3.md`]: cold });
  assert.match(
    await agent.refused("note_save", NOTE),
    /201 lines[^]*200[^]*longest: n7\.md[^]*note_retire: n3/,
  );
  assert.deepEqual([inbox(home), home.exists(`${GLOBAL_NOTES}/kiln.md`)], [[], false]);
});

test("a proposal can be approved in a project that only the agent knew", async (t) => {
  const home = emptyHome();
  home.write("elsewhere/.engramory-memory/MEMORY.md", "## user\n");
  const agent = await connect(t, home, { cwd: home.path("elsewhere") });
  await agent.say("note_save", { ...NOTE, store: "project" });
  home.memtend("approve", only(home).id);
  assert.match(home.read("elsewhere/.engramory-memory/kiln.md"), /Cone six/);
});
