import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, EVOLVE, evolveProject, GLOBAL_NOTES, sampleHome } from "../support/index.ts";
import { refused } from "./steps.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;
const PATCH = ".dsh/profiles/web/cordis.patch.yml";

interface Compacted {
  reached: boolean;
  after: { used: number[] };
  candidates: { id: string; ticked: boolean; items: string[] }[];
}

test("compact previews, leaves out what is skipped or pinned, and is undone", () => {
  const home = sampleHome("notes-en");
  const [before, args] = [home.snapshot(), ["compact", home.path(GLOBAL_NOTES), "--lines", "28"]];
  const preview = home.json<Compacted>(...args, "--dry-run");
  assert.deepEqual([preview.reached, preview.after.used[0], home.snapshot()], [true, 28, before]);

  const [first, second] = preview.candidates.filter(({ ticked }) => ticked);
  assert(first && second);
  assert.equal(home.json<Compacted>(...args, "--dry-run", "--skip", first.id).reached, false);
  home.memtend("compact", "--pin", ...second.items);
  assert(!home.json<Compacted>(...args, "--dry-run").candidates.some(({ id }) => id === second.id));

  assert.match(home.memtend(...args), /no note links to it[^]* → 28 lines/);
  assert.equal(home.read(INDEX).split("\n").length - 1, 28);
  assert.equal(home.run(["doctor"]).status, 0);
  home.memtend("undo");
  assert.deepEqual(home.snapshot(), before);
});

test("compact leaves a store with room alone, and takes a step that is asked for", () => {
  const home = sampleHome("notes-en");
  const [before, args] = [home.snapshot(), ["compact", home.path(GLOBAL_NOTES)]];
  assert.match(home.memtend(...args), /There is room/);
  assert.deepEqual(home.snapshot(), before);
  const offered =
    home.json<Compacted>(...args, "--dry-run").candidates[0] ?? assert.fail("nothing is offered");
  assert.match(home.memtend(...args, "--take", offered.id), /move to a list in the archive[^]*1 archived/);
});

test("compact takes a folder that no agent names, and says when it falls short", () => {
  const home = emptyHome();
  home.write("elsewhere/MEMORY.md", "- [A](a.md)\n- [B](b.md)\n- [C](c.md)\n");
  for (const [name, text] of Object.entries({ a: "Kiln", b: "Glaze", c: "Wheel" }))
    home.write(`elsewhere/${name}.md`, text);
  const { status, stderr } = home.run(["compact", home.path("elsewhere"), "--lines", "0"]);
  assert.deepEqual([status, stderr.includes("does not reach the target")], [0, true]);
  assert.equal(home.read("elsewhere/MEMORY.md"), "- [Archived: notes](archive/notes-index.md) — 3 notes\n");
  home.memtend("undo");
  assert(home.exists("elsewhere/a.md"));
  refused(home, "no_store", ["compact", home.path("nowhere")]);
});

test("compact in a project with instructions takes the store that is short of room", () => {
  const home = emptyHome();
  const project = home.addProject("shop");
  home.write(`${project}/AGENTS.md`, "Be brief.\n");
  home.write(`${evolveProject(project)}/KEY.md`, "Prices are in cents\n");
  home.write(`${project}/.engramory-memory/MEMORY.md`, "- A fact\n".repeat(190));
  const { stdout } = home.run(["compact", "--dry-run"], { cwd: project });
  assert.match(stdout, /190 → 190 lines/);
});

test("an undo that takes an index past its cap is done, and says so", () => {
  const home = emptyHome();
  const index = ".claude/agent-memory/potter/MEMORY.md";
  home.write(index, "## Kiln\n\n".repeat(120));
  home.memtend("compact", home.path(index));
  const { status, stderr } = home.run(["undo"]);
  assert.deepEqual([status, /This takes .* to 239 lines/.test(stderr)], [0, true], stderr);
});

test("context prints only the model's text, for the checked-out branch or another", () => {
  const home = emptyHome();
  const project = home.addProject("shop", "dev");
  home.write(`${EVOLVE}/USER.md`, "[dsh-only] Likes tea\n");
  home.write(`${evolveProject(project)}/KEY.md`, "[branch:dev] On dev\n§\n[branch:main] On main\n");
  home.write(`${project}/AGENTS.md`, "Be brief.\n");
  const { stdout, stderr } = home.run(["context"], { cwd: project });
  assert.match(
    stdout,
    /^Be brief\.\n\n## 用户档案\n- \[dsh-only\] Likes tea\n\n## .*dev.*\n- \[branch:dev\] On dev\n$/,
  );
  assert.match(stderr, /about \d+ tokens[^]*On main +Only for main[^]*AGENTS\.md/);
  assert.match(home.json<{ text: string }>("context", project, "--branch", "main").text, /On main$/);
  assert.doesNotMatch(home.memtend("context", project, "--handed"), /tea/);
  assert.equal(home.memtend("context", project, "--agent", "claude"), "Be brief.\n");
  assert.equal(home.run(["context", "--agent", "other"]).status, 64);
});

test("config changes a profile's caps, which the gauge follows, and is undone", () => {
  const home = sampleHome("notes-en");
  home.write(PATCH, "# Mine\n[]\n");
  assert.match(home.memtend("config", "set", "maxLines", "30", "--dry-run"), /\+ +maxLines: 30/);
  const lowered = home.run(["config", "set", "maxLines", "30", "language=zh"]);
  assert.deepEqual([lowered.status, lowered.stderr.includes("more than the new limit of 30")], [0, true]);
  assert.match(home.memtend("config"), /maxLines +30 [^]*reviewEnabled +false/);
  assert.equal(home.run(["check", home.path(INDEX)]).status, 2);
  assert.match(home.run(["config", "set", "companion=true", "audience=social"]).stderr, /not access control/);
  home.memtend("undo");
  home.memtend("config", "unset", "maxLines", "language");
  assert.equal(home.read(PATCH), "# Mine\n[]\n");

  refused(home, "invalid", ["config", "set", "maxLines", "many"]);
  assert.equal(home.run(["config", "set", "colour", "red"]).status, 64);
  home.write(".dsh/profiles/headless/cordis.patch.yml", "[]\n");
  refused(home, "ambiguous", ["config", "set", "maxLines", "30"]);
  home.write(`${PATCH.replace("cordis.patch.yml", "package.json")}.lock`, "1\n");
  refused(home, "busy", ["config", "set", "maxLines", "30", "--profile", "web"]);
});
