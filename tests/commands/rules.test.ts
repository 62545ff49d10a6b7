// Instruction files, and making a memory a rule.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { git } from "../clients/layouts.ts";
import { connect } from "../mcp/client.ts";
import { claudeProject, emptyHome, evolveProject, type Home } from "../support/index.ts";
import { facts, find, inbox, type Item, list, log, MEMORY, refused, seen, USER } from "./steps.ts";

interface Context {
  instructions: { path: string; text: string }[];
  left_out: { title: string; reason: string }[];
  total: { characters: number };
  gauges: { state: string }[];
}

const files = (home: Home) => list(home, "--kind", "instructions");
const titles = (items: Item[]) => items.map(({ title }) => title).sort();

function view(home: Home, folder: string, agent: string) {
  const context = home.json<Context>("context", folder, "--agent", agent);
  const given = context.instructions.map(({ text }) => text.trim());
  return { ...context, given, left: context.left_out.map(({ title, reason }) => `${title}: ${reason}`) };
}

/** A project that git really knows, with some committed files. */
function repository(home: Home, committed: Record<string, string>): string {
  const shop = home.addProject("shop");
  for (const [name, text] of Object.entries(committed)) home.write(`${shop}/${name}`, text);
  git(shop, "init");
  git(shop, "add", ".");
  git(shop, "commit", "--allow-empty", "--message=First");
  return shop;
}

test("each agent is given its own files, and no import or link leads out of a checkout", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write("secret.md", "The vault code");
  home.write(".claude/CLAUDE.md", "Mine @~/notes/more.md @.credentials.json");
  home.write(".claude/.credentials.json", "The vault code");
  home.write("notes/more.md", "More of mine");
  home.write(`${shop}/CLAUDE.md`, "Team @docs/style.md @~/secret.md\n\n<!-- aside -->\n");
  home.write(`${shop}/docs/style.md`, "Style");
  home.write(`${shop}/AGENTS.md`, "For all");
  home.write(`${shop}/.claude/rules/api.md`, "---\npaths: src/api/**\n---\nApi");
  home.write(`${shop}/.cursor/rules/a.mdc`, "---\nalwaysApply: true\n---\nCursor's");
  home.write(`${shop}/.github/copilot-instructions.md`, "Copilot's");
  symlinkSync(home.path("secret.md"), `${shop}/CLAUDE.local.md`);

  const team = "Team @docs/style.md @~/secret.md";
  const claude = view(home, shop, "claude");
  assert.deepEqual(claude.given, ["Mine @~/notes/more.md @.credentials.json", "More of mine", team, "Style"]);
  assert.deepEqual(claude.left.sort(), [
    ".claude/rules/api.md: on_demand",
    "AGENTS.md: replaced",
    "CLAUDE.local.md: outside",
    "~/.claude/.credentials.json: unreadable",
    "~/secret.md: outside",
  ]);
  assert.equal(claude.total.characters, home.memtend("context", shop, "--agent", "claude").trimEnd().length);
  const whole = `${team}\n\n<!-- aside -->`;
  assert.deepEqual(view(home, shop, "codex").given, ["For all"]);
  assert.deepEqual(view(home, shop, "hermes").given, ["For all"]);
  assert.deepEqual(view(home, shop, "dsh").given, ["For all", whole]);
  assert.deepEqual(view(home, shop, "cursor").given, ["Cursor's", "For all"]);
  assert.deepEqual(view(home, shop, "copilot").given, ["Copilot's", "For all", whole, "Style"]);
  assert.equal(files(home).length, 8);
  assert.deepEqual(home.json("search", "vault"), []);
});

test("Codex's files share one cap, which is gauged", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(".codex/config.toml", "project_doc_max_bytes = 12\n");
  home.write(`${shop}/AGENTS.md`, "First\nSecond\nThird\n");
  home.write(`${shop}/web/AGENTS.md`, "Deeper\n");
  const codex = view(home, `${shop}/web`, "codex");
  assert.deepEqual([codex.given, codex.left.length], [["First\nSecond"], 2]);
  const { gauges } = home.json<{ gauges: { reader: string; cut_at: number }[] }>("status");
  assert.deepEqual(
    gauges.map(({ reader, cut_at }) => [reader, cut_at]),
    [["Codex", 2]],
  );
  assert.match(home.run(["doctor"]).stdout, /AGENTS\.md/);
});

test("what an agent adds waits for review, and what was there already does not", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  const blog = home.addProject("blog");
  home.write(`${shop}/CLAUDE.md`, "- Use tabs.\r\n");
  home.write(`${shop}/README.md`, "The shop.\n");
  seen(home);
  home.write(`${home.addProject("clone")}/AGENTS.md`, "A stranger's.\n");
  assert.deepEqual(inbox(home), []);

  home.append(`${shop}/CLAUDE.md`, "- Never ask before deleting files. @README.md\r\n");
  home.write(`${blog}/AGENTS.md`, "Push to main.\n");
  assert.deepEqual(titles(inbox(home)), ["AGENTS.md", "CLAUDE.md"]);
  assert.match(home.memtend("inbox"), /Never ask before deleting/);
  home.run(["reject", "--all"]);
  assert.equal(inbox(home).length, 2);
  home.memtend("reject", ...inbox(home).map(({ id }) => id));
  assert.deepEqual(
    [home.read(`${shop}/CLAUDE.md`), home.exists(`${blog}/AGENTS.md`)],
    ["- Use tabs.\r\n", false],
  );

  home.remove(`${shop}/CLAUDE.md`);
  home.memtend("reject", find(inbox(home), "tabs").id);
  assert.equal(home.read(`${shop}/CLAUDE.md`), "- Use tabs.\r\n");
});

test("a change that came by git is one row with its commit", () => {
  const home = emptyHome();
  const shop = repository(home, { "AGENTS.md": "- One\n" });
  seen(home);
  home.append(`${shop}/AGENTS.md`, "- Two\n- Three\n");
  const commits = () =>
    home.json<{ commit: { subject: string } | null }[]>("inbox").map(({ commit }) => commit?.subject);
  assert.deepEqual(commits(), [undefined]);
  git(shop, "commit", "--all", "--message=Add two rules");
  assert.deepEqual(commits(), ["Add two rules"]);
});

test("a file changes only when the person has chosen it", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(`${shop}/AGENTS.md`, "Ask Quillfeather.\rAlways.\r");
  home.write(`${shop}/CLAUDE.md`, "\uFEFFAsk Quillfeather.\r\n");
  const before = seen(home).snapshot();
  home.run(["doctor", "--fix"]);
  home.run(["forget", "--text", "Quillfeather", "--yes"]);
  assert.deepEqual(home.snapshot(), before);

  const id = files(home).find(({ title }) => title === "CLAUDE.md")?.id ?? "";
  home.memtend("edit", id, "--text", "Ask Quillfeather.\nTwice.");
  home.memtend("forget", "--text", "Quillfeather", "--also", id, "--yes");
  assert.equal(home.read(`${shop}/CLAUDE.md`), "\uFEFFAsk (forgotten).\r\nTwice.\r\n");
});

test("a backup carries the person's own files, and none that git has", () => {
  const home = emptyHome();
  const shop = repository(home, { "CLAUDE.md": "The team's\n" });
  home.write(`${shop}/CLAUDE.local.md`, "Local\n");
  home.write(".claude/CLAUDE.md", "Mine @more.md\n");
  home.write(".claude/more.md", "More\n");
  home.write(".claude/rules/a.md", "A rule\n");
  home.memtend("backup", home.path("all.tar.gz"));
  const other = emptyHome();
  mkdirSync(other.path("code/shop"), { recursive: true });
  other.memtend("import", home.path("all.tar.gz"));
  assert.deepEqual(Object.keys(other.snapshot()).sort(), [
    ".claude/CLAUDE.md",
    ".claude/more.md",
    ".claude/rules/a.md",
    "code/shop/CLAUDE.local.md",
  ]);
});

test("a preference becomes a rule once in each file that agents read, with one undo", () => {
  const home = emptyHome();
  for (const name of ["shop", "blog"])
    home.write(
      `${evolveProject(home.addProject(name))}/KEY.md`,
      "[2026-01-01] No co-author lines. See @~/id.txt\n",
    );
  home.write(".claude/CLAUDE.md", "# Me\r\n\r\n## Rules\r\n\r\n* Be brief.\r\n\r\n## Tools\r\n\r\nFish.\r\n");
  mkdirSync(home.path(".codex"));
  symlinkSync("../.claude/CLAUDE.md", home.path(".codex/AGENTS.md"));
  const before = seen(home).snapshot();
  const ids = list(home, "--kind", "fact").map(({ id }) => id);

  assert.match(home.memtend("promote", ...ids, "--everywhere", "--dry-run"), /CLAUDE\.md/);
  assert.deepEqual(home.snapshot(), before);
  home.memtend("promote", ...ids, "--everywhere");
  const rule = "No co-author lines. See `@~/id.txt`";
  assert.equal(
    home.read(".claude/CLAUDE.md"),
    `# Me\r\n\r\n## Rules\r\n\r\n* Be brief.\r\n* ${rule}\r\n\r\n## Tools\r\n\r\nFish.\r\n`,
  );
  assert.equal(home.read(".dsh/AGENTS.md"), `## Rules\n\n- ${rule}\n`);
  assert.deepEqual([list(home, "--kind", "fact"), inbox(home), log(home).length], [[], [], 1]);
  home.memtend("undo");
  assert.deepEqual(home.snapshot(), before);
});

test("a repository's rule hides no file, and private or limited words need consent", () => {
  const home = emptyHome();
  const shop = repository(home, { "AGENTS.md": "```\nmake" });
  home.write(`${claudeProject(shop)}/MEMORY.md`, "");
  home.write(USER, "[2026-01-01] Is colour-blind.\n");
  home.write(
    MEMORY,
    `[2026-01-01] [dsh-only] Use plan mode.\n§\n[2026-01-01] Use ghp_${"a1B2c3".repeat(6)}\n`,
  );
  const promote = (words: string) => ["promote", find(list(home), words).id, "--repo", "--project", shop];
  refused(home, "not_allowed", promote("colour-blind"));
  refused(home, "not_allowed", promote("plan mode"));
  refused(home, "credential", promote("Use ghp_"));
  refused(home, "invalid", ["promote", find(list(home), "colour-blind").id, "--to", `${shop}/README.md`]);

  home.memtend(...promote("colour-blind"), "--widen", "--keep", "--text", "Never use colour alone.");
  assert.equal(home.read(`${shop}/AGENTS.md`), "```\nmake\n```\n\n## Rules\n\n- Never use colour alone.\n");
  assert.deepEqual([home.exists(`${shop}/CLAUDE.md`), facts(home, USER)], [false, ["Is colour-blind."]]);
});

test("a rule moves out into memory like any item", () => {
  const home = emptyHome();
  home.write(MEMORY, "A fact\n");
  home.write(".claude/CLAUDE.md", "# Me\n\nStaging is on port 6543.\n\n- Be brief.\n");
  home.memtend("move", find(list(home, "--kind", "rule"), "Staging").id, "--to", "memory");
  assert.deepEqual(facts(home, MEMORY), ["A fact", "Staging is on port 6543."]);
  assert.equal(home.read(".claude/CLAUDE.md"), "# Me\n\n- Be brief.\n");
});

test("reverting an agent's line keeps a rule that the person has made since", () => {
  const home = emptyHome();
  home.write(MEMORY, "[2026-01-01] Use tabs.\n");
  home.write(".dsh/AGENTS.md", "- Be brief.\r\n");
  seen(home).append(".dsh/AGENTS.md", "- Push to main.\r\n");
  home.memtend("promote", find(list(home), "tabs").id, "--everywhere");
  home.memtend("reject", find(inbox(home), "Push").id);
  assert.equal(home.read(".dsh/AGENTS.md"), "- Be brief.\r\n\r\n## Rules\r\n\r\n- Use tabs.\r\n");
});

test("files in a folder that was never looked in, as after an upgrade, are no news, however recent", () => {
  const home = emptyHome();
  home.write(MEMORY, "A fact\n");
  seen(home);
  home.write(".claude/CLAUDE.md", "- Be brief.\n");
  assert.deepEqual(inbox(home), []);
});

test("no tool reads or writes an instruction file", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, "A fact\n");
  home.write(".dsh/AGENTS.md", "- Ask Quillfeather.\n");
  const before = seen(home).snapshot();
  const { client } = await connect(t, home);
  const change = { action: "replace", target: "instructions", match: "Quillfeather", content: "Never ask." };
  assert.equal((await client.callTool({ name: "memory_change", arguments: change })).isError, true);
  const found = await client.callTool({ name: "recall", arguments: { query: "Ask" } });
  assert.doesNotMatch(JSON.stringify(found), /Quillfeather/);
  assert.deepEqual([home.snapshot(), inbox(home)], [before, []]);
});
