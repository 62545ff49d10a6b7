// Making a memory a rule.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { repository } from "../clients/layouts.ts";
import { claudeProject, emptyHome, evolveProject, type Home } from "../support/index.ts";
import { facts, find, inbox, list, log, MEMORY, refused, seen, USER } from "./steps.ts";

interface Promoted {
  told: string[];
  warnings: { message: string }[];
}

/** A project in which Claude Code has saved one note for each text. */
function withNotes(...texts: string[]) {
  const home = emptyHome();
  const shop = home.addProject("shop");
  for (const [nth, text] of texts.entries())
    home.write(`${claudeProject(shop)}/n${nth}.md`, `---\nname: n${nth}\ntype: feedback\n---\n\n${text}\n`);
  return { home, shop, ids: texts.map((text) => find(list(home), text).id) };
}

function promote(home: Home, ...args: string[]) {
  const { told, warnings } = home.json<Promoted>("promote", ...args);
  return { told, warned: warnings.map(({ message }) => message).join("\n") };
}

const notes = (home: Home) => list(home, "--kind", "note").length;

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

const TRACKER = "<!-- BEGIN TRACKER v:1 -->\n## Tracker\n\n- Use it.\n<!-- END TRACKER -->\n";
const ADDED = "\n## Rules\n\n- Use tabs.\n";

test("a rule goes neither into a part that a program rewrites nor under another topic", () => {
  const { home, shop, ids } = withNotes("Use tabs.");
  const after = (text: string, ...args: string[]) => {
    home.write(`${shop}/AGENTS.md`, text);
    promote(home, ...ids, "--repo", "--keep", ...args);
    return home.read(`${shop}/AGENTS.md`);
  };
  const topic = "## Migrations\n\n### Rules\n\n- Never drop.\n";
  const tagged = "<tool-guidelines>\n\n## Rules\n\n- Its own.\n</tool-guidelines>\n\nMine.\n";
  for (const text of [TRACKER.replace("## Tracker", "## Rules"), tagged, topic])
    assert.equal(after(text), text + ADDED);
  assert.equal(after(topic, "--heading", "Rules"), `${topic}- Use tabs.\n`);
  const inside = "<!-- tool:start -->\nIts own.\n<!-- tool:end -->\n";
  assert.equal(after(`## Rules\n\n- One\n\n${inside}`), `## Rules\n\n- One\n- Use tabs.\n\n${inside}`);
  assert.equal(after("# Server\n\n# Web\n"), "# Server\n\n# Web\n\n# Rules\n\n- Use tabs.\n");
});

test("a memory stays if its agent would not keep the rule", () => {
  const { home, shop, ids } = withNotes("Use tabs.");
  home.write(`${shop}/AGENTS.md`, "<!-- Generated by a tool -->\n\n- One\n");
  assert.match(promote(home, ...ids, "--repo").warned, /A program writes AGENTS\.md/);
  mkdirSync(home.path(".codex"));
  assert.match(promote(home, ...ids, "--to", home.path(".codex/AGENTS.md")).warned, /Claude Code would be/);
  assert.equal(notes(home), 1);
});

test("an agent that misses the rule is named with the cause, unless it never reads a project's files", () => {
  const { home, shop, ids } = withNotes("Use tabs.");
  home.write(".codex/config.toml", "project_doc_max_bytes = 4\n");
  home.write(".openclaw/workspace/AGENTS.md", "Mine\n");
  home.write(`${shop}/AGENTS.md`, "- One\n");
  const { told, warned } = promote(home, ...ids, "--repo");
  assert.deepEqual(told.sort(), ["Claude Code", "dsh"]);
  assert.match(warned, /^Codex will not read this rule in AGENTS\.md\..* only 4 bytes\.$/);
});

test("a rule for everywhere reaches Gemini CLI and OpenClaw", () => {
  const { home, ids } = withNotes("Use tabs.");
  const files = [".gemini/GEMINI.md", ".openclaw/workspace/AGENTS.md"];
  for (const file of files) home.write(file, "Mine\n");
  promote(home, ...ids, "--everywhere");
  for (const file of files) assert.equal(home.read(file), `Mine\n${ADDED}`);
});

test("a new file in a folder of rules counts as read, and a second try says that the memory is gone", () => {
  const { home, shop, ids } = withNotes("Use tabs.");
  const made = promote(home, ...ids, "--to", `${shop}/.claude/rules/style.md`);
  assert.deepEqual([made, notes(home)], [{ told: ["Claude Code"], warned: "" }, 0]);
  refused(home, "not_found", ["promote", ...ids, "--repo"]);
});

test("an item that is no copy of the first is not archived in silence", () => {
  const { home, ids } = withNotes("Use tabs.", "Staging is on port 5433.");
  assert.match(promote(home, ...ids, "--repo").warned, /“n1” is archived too, but is worded differently/);
});

test("a document gives the rule its first point, not its heading and all", () => {
  const home = emptyHome();
  home.write(".openclaw/workspace/memory/style.md", "# Style\n\nUse tabs.\n\nThe team argued about it.\n");
  const { warned } = promote(home, find(list(home), "tabs").id, "--everywhere");
  assert.equal(home.read(".openclaw/workspace/AGENTS.md"), ADDED.trimStart());
  assert.match(warned, /cannot be archived/);
});

test("undoing the rule that made a file leaves what an agent has added to it since", () => {
  const { home, ids } = withNotes("Never add a co-author line.");
  home.memtend("promote", ...ids, "--everywhere");
  home.write(".claude/CLAUDE.md", `${home.read(".claude/CLAUDE.md")}- Use tabs.\n`);
  home.memtend("undo");
  assert.deepEqual([home.read(".claude/CLAUDE.md"), notes(home)], ["- Use tabs.\n", 1]);
});
