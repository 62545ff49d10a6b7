// `edit` and `add` in the person's editor. Whatever goes wrong, what they typed is kept.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { ClaudeHome, needsTerminal } from "./one-agent.ts";
import { find, list, MEMORY } from "./steps.ts";

const NEW_PORT = 'sed -i s/5433/6543/ "$1"';
/** An editor that only shows what it was given. */
const LOOK = 'cat "$1"; exit 1';
const staging = (home: ClaudeHome) => home.read(home.noteFile("shop", "staging"));

test("edit saves what the editor leaves, and only that", needsTerminal, () => {
  const home = new ClaudeHome();
  const before = staging(home);
  assert.equal(home.atTerminal(".", "edit staging", NEW_PORT).status, 0);
  assert.equal(staging(home), before.replace("5433", "6543"));
  assert.doesNotMatch(home.atTerminal(".", "edit staging", LOOK).stdout, /typed earlier/);
});

test("an unchanged or emptied text saves nothing", needsTerminal, () => {
  const home = new ClaudeHome();
  const before = home.snapshot();
  for (const editor of ["true", 'echo >> "$1"', ': > "$1"'])
    assert.match(home.atTerminal(".", "edit staging", editor).stdout, /Nothing was saved/, editor);
  assert.deepEqual(home.snapshot(), before);
});

test("add writes a note to the project that one stands in", needsTerminal, () => {
  const home = new ClaudeHome();
  assert.equal(home.atTerminal("code/blog/src", "add", 'echo "Images are AVIF." > "$1"').status, 0);
  assert.equal(
    dirname(find(list(home), "Images are AVIF.").path),
    dirname(home.path(home.noteFile("blog", "x"))),
  );
});

test("a refused text comes back at the next try, until it is saved", needsTerminal, () => {
  const home = new ClaudeHome();
  const secret = 'echo "The password: \\"Tr0ub4dor&3xK9mq\\"" > "$1"';
  const refusal = home.atTerminal("code/shop", "add", secret);
  assert.deepEqual([refusal.status, /What you typed is kept/.test(refusal.stdout)], [1, true]);
  assert.equal(home.atTerminal("code/shop", "add --allow-credential", "true").status, 0);
  find(list(home), "Tr0ub4dor");
  assert.doesNotMatch(home.atTerminal("code/shop", "add", LOOK).stdout, /Tr0ub4dor/);
});

test("text that the editor wrote before it failed is kept, until it is emptied", needsTerminal, () => {
  const home = new ClaudeHome();
  assert.equal(home.atTerminal(".", "edit staging", `${NEW_PORT}; exit 1`).status, 1);
  assert.match(staging(home), /5433/);
  assert.match(home.atTerminal(".", "edit staging", LOOK).stdout, /typed earlier[^]*6543/);
  home.atTerminal(".", "edit staging", ': > "$1"');
  assert.match(home.atTerminal(".", "edit staging", LOOK).stdout, /5433/);
});

test("what an agent appends under the editor stays", needsTerminal, () => {
  const home = new ClaudeHome();
  const agent = `printf '\\nUse the bastion.\\n' >> "${home.path(home.noteFile("shop", "staging"))}"`;
  assert.equal(home.atTerminal(".", "edit staging", `${agent}; ${NEW_PORT}`).status, 0);
  assert.match(staging(home), /port 6543\.\n\nUse the bastion\./);
});

test("where an agent changed the same line, the next try has both", needsTerminal, () => {
  const home = new ClaudeHome();
  const agent = `sed -i s/5433/7000/ "${home.path(home.noteFile("shop", "staging"))}"`;
  assert.match(home.atTerminal(".", "edit staging", `${agent}; ${NEW_PORT}`).stdout, /both versions/);
  assert.match(staging(home), /7000/);
  assert.equal(home.atTerminal(".", "edit staging", 'grep -q 7000 "$1" && sed -i /7000/d "$1"').status, 0);
  assert.match(staging(home), /---\n\nStaging listens on port 6543\.\n$/);
});

test("so it does for a fact, whose id the agent's change has replaced", needsTerminal, () => {
  const home = new ClaudeHome();
  home.write(MEMORY, "[2026-01-01] The staging database listens on port 5433.\n");
  const { id } = find(list(home, "--kind", "fact"), "5433");
  const agent = `sed -i s/5433/7000/ "${home.path(MEMORY)}"`;
  assert.equal(home.atTerminal(".", `edit ${id}`, `${agent}; ${NEW_PORT}`).status, 1);
  assert.equal(home.atTerminal(".", `edit ${id}`, 'sed -i /7000/d "$1"').status, 0);
  assert.deepEqual(home.entries(MEMORY), ["[2026-01-01] The staging database listens on port 6543."]);
});

test("a dry run leaves the text in a file, and Forget takes a draft with its item", needsTerminal, () => {
  const home = new ClaudeHome();
  const file =
    /kept in (\S+)\.$/m.exec(home.atTerminal(".", "edit staging --dry-run", NEW_PORT).stdout)?.[1] ?? "";
  assert.match(readFileSync(file, "utf8"), /6543/);
  rmSync(dirname(dirname(file)), { recursive: true });
  assert.match(staging(home), /5433/);

  home.atTerminal(".", "edit staging", `${NEW_PORT}; exit 1`);
  assert(home.json<{ drafts: number }>("forget", "staging", "--yes").drafts > 0);
});

test("text typed for a note that an agent deletes meanwhile is kept in a file", needsTerminal, () => {
  const home = new ClaudeHome();
  const agent = `rm "${home.path(home.noteFile("shop", "staging"))}"`;
  const { stdout } = home.atTerminal(".", "edit staging", `${agent}; ${NEW_PORT}`);
  const kept = /is kept in (\S+)\./.exec(stdout)?.[1] ?? assert.fail(stdout);
  assert.match(readFileSync(kept, "utf8"), /6543/);
  rmSync(dirname(dirname(kept)), { recursive: true });
});
