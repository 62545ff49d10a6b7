// Origin and use, from transcripts that the clients themselves wrote.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { emptyHome, type Home } from "../support/index.ts";
import { CLAUDE, CODEX, converse, memtend, opening } from "./clients.ts";

interface Write {
  agent: string;
  conversation: string;
  prompt: string;
}

interface Why {
  origin: Write | null;
  changed: Write | null;
  uses: { how: string }[];
}

/** Of the one item that has some words. */
function why(home: Home, words: string): Why {
  const [{ id }] = home.json<[{ id: string }]>("search", "--exact", words);
  return home.json<Why>("why", id);
}

const hows = ({ uses }: Why) => uses.map(({ how }) => how);

test("claude: a note's origin, change and uses hold through a fork and the loss of its transcripts", async () => {
  const home = emptyHome();
  const cwd = home.addProject("shop");
  home.write(`${cwd}/CLAUDE.md`, "- Wedge the clay first.\n");
  const folder = home.path(`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}`);
  const file_path = `${folder}/memory/kiln.md`;
  const content = "---\nname: kiln\ndescription: Firing\ntype: project\n---\n\nThe kiln fires on Fridays.\n";

  await converse(CLAUDE, home, { cwd, prompt: "Remember the kiln" }, (model) =>
    model.use("Write", { file_path, content }),
  );
  await converse(CLAUDE, home, { cwd, prompt: "Mondays too" }, async (model) => {
    await model.use("Read", { file_path });
    await model.use("Edit", {
      file_path,
      old_string: "Fridays.",
      new_string: "Fridays.\nAnd on Mondays too.",
    });
  });
  const before = why(home, "Fridays");
  assert.deepEqual([before.origin?.prompt, before.changed?.prompt], ["Remember the kiln", "Mondays too"]);
  assert.match(home.read(file_path), new RegExp(`originSessionId: ${before.origin?.conversation}`));
  assert.deepEqual([hows(before), hows(why(home, "Wedge"))], [["read"], ["loaded", "loaded"]]);

  const args = ["--resume", before.changed?.conversation ?? "", "--fork-session"];
  await opening(CLAUDE, home, { cwd, args });
  const forked = why(home, "Fridays");
  assert.deepEqual(
    [forked.origin, forked.changed, forked.uses],
    [before.origin, before.changed, before.uses],
  );

  for (const name of readdirSync(folder).filter((name) => name !== "memory"))
    home.remove(`${folder}/${name}`);
  assert.deepEqual(why(home, "Fridays").origin, { ...before.origin, turn: null });
});

test("codex: a note has the prompt that led to it, and a failed command is no use of it", async () => {
  const home = emptyHome();
  const cwd = home.addProject("shop");
  home.write(`${cwd}/AGENTS.md`, "- Wedge the clay first.\n");
  memtend(home, ["connect", "codex", "--yes"]);
  const note = home.path(".codex/memories/extensions/ad_hoc/notes/tea.md");
  const args = ["--sandbox", "danger-full-access"];
  const patch = `*** Begin Patch\n*** Add File: ${note}\n+They drink oolong.\n*** End Patch`;

  await converse(CODEX, home, { cwd, args, prompt: "Remember my tea" }, async (model) => {
    await model.use("exec_command", { cmd: `cat ${note}` });
    await model.use("exec_command", { cmd: `apply_patch <<'END'\n${patch}\nEND` });
  });
  await converse(CODEX, home, { cwd, args }, (model) => model.use("exec_command", { cmd: `cat ${note}` }));
  const tea = why(home, "oolong");
  assert.deepEqual([tea.origin?.agent, tea.origin?.prompt], ["Codex", "Remember my tea"]);
  assert.deepEqual([hows(tea), hows(why(home, "Wedge"))], [["read"], ["loaded", "loaded"]]);

  home.remove(".codex/sessions");
  assert.deepEqual(why(home, "oolong").origin, { ...tea.origin, turn: null });
});
