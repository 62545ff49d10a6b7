import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  claudeProject,
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  type Home,
  joinEntries,
  REPOSITORY,
} from "../support/index.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;

type Env = Record<string, string>;
type Output = { permissionDecision?: string; permissionDecisionReason?: string; additionalContext?: string };

function hook(home: Home, input: object, env?: Env): Output {
  const { status, stdout, stderr } = home.run(["hook"], { input: JSON.stringify(input), env });
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout ? (JSON.parse(stdout) as { hookSpecificOutput: Output }).hookSpecificOutput : {};
}

/** "deny", "advice" or "silent". */
function verdict(home: Home, tool_name: string, file: string, input: object, env?: Env): string {
  const tool_input = { file_path: home.path(file), ...input };
  const output = hook(home, { hook_event_name: "PreToolUse", tool_name, tool_input }, env);
  return output.permissionDecision ?? (output.additionalContext ? "advice" : "silent");
}

const lines = (count: number, ending = "\n") => `line${ending}`.repeat(count);

test("it decides every cap vector as Engramory's hook does, and makes no history", () => {
  const home = emptyHome();
  const vectors = readFileSync(join(REPOSITORY, "tests/data/vectors/cap.jsonl"), "utf8")
    .trimEnd()
    .split("\n");
  for (const [nth, line] of vectors.entries()) {
    const one = JSON.parse(line) as Record<
      "name" | "proposed" | "decision" | "max_lines" | "max_bytes",
      string
    > & { current: string | null };
    const file = `store${nth}/MEMORY.md`;
    if (one.current !== null) home.write(file, one.current);
    const env = { ENGRAMORY_HARD: `${one.max_lines}`, ENGRAMORY_HARD_BYTES: `${one.max_bytes}` };
    const said = verdict(home, "Write", file, { content: one.proposed }, env);
    assert.ok(said !== "allow" && (said === "deny") === (one.decision === "deny"), one.name);
  }
  assert.equal(home.exists(".local"), false);
});

test("each store is measured in its own reader's unit", () => {
  const home = emptyHome();
  const claude = `${claudeProject("/code/shop")}/MEMORY.md`;
  const [chinese, ascii] = [`${"记".repeat(60)}\n`.repeat(145), `${"x".repeat(179)}\n`.repeat(140)];
  const write = (file: string, content: string, env?: Env) => verdict(home, "Write", file, { content }, env);
  assert.deepEqual([write(INDEX, chinese), write(claude, chinese)], ["deny", "silent"]);
  assert.deepEqual([write(INDEX, ascii), write(claude, ascii)], ["advice", "deny"]);
  assert.equal(write(claude, chinese, { ENGRAMORY_HARD_BYTES: "25600" }), "deny");
  assert.equal(write(`${EVOLVE}/MEMORY.md`, lines(300)), "silent");
  assert.equal(write(`${GLOBAL_NOTES}/note.md`, lines(300)), "silent");

  home.write(".dsh/cordis.patch.yml", "- id: engramory\n  config:\n    maxLines: 400\n");
  assert.deepEqual([write(INDEX, lines(300)), write(INDEX, lines(401))], ["silent", "deny"]);
  assert.equal(write("a/INDEX.md", lines(300), { ENGRAMORY_INDEX_NAME: "index.md" }), "deny");
  const pinned = { ENGRAMORY_INDEX_PATH: home.path("a/mine.md") };
  assert.deepEqual(
    [write("a/mine.md", lines(300), pinned), write(claude, lines(300), pinned)],
    ["deny", "silent"],
  );
  assert.equal(write(claude, lines(20), { ENGRAMORY_WARN: "10" }), "advice");
  assert.equal(write(claude, `- [A](a.md) — ${"prose ".repeat(40)}\n`), "advice");
});

test("edits are worked out before they are judged", () => {
  const home = emptyHome();
  const grow = { old_string: "first\nsecond", new_string: lines(300) };
  assert.equal(verdict(home, "Edit", INDEX, { ...grow, old_string: "" }), "deny");
  home.write(INDEX, `first\r\nsecond\r\n${lines(100, "\r\n")}`);
  const double = { old_string: "line", new_string: "line\nline" };
  assert.equal(verdict(home, "Edit", INDEX, grow), "deny");
  assert.equal(verdict(home, "Edit", INDEX, double), "silent");
  assert.equal(verdict(home, "Edit", INDEX, { ...double, replace_all: true }), "deny");
  assert.equal(
    verdict(home, "MultiEdit", INDEX, {
      edits: [grow, { old_string: "line\n", new_string: "", replace_all: true }],
    }),
    "silent",
  );
  home.write(INDEX, `first\n${lines(300)}`);
  assert.equal(verdict(home, "Edit", INDEX, { old_string: "first\n", new_string: "" }), "advice");
  const denial = hook(home, {
    tool_name: "Write",
    cwd: home.root,
    tool_input: { file_path: INDEX, content: lines(302) },
  });
  assert.match(denial.permissionDecisionReason ?? "", /302 lines.*200.*compact/);
});

test("nothing that is wrong with its input fails a tool call", () => {
  const home = emptyHome();
  for (const input of ["", "{", "[]", "null", '{"tool_name":"Write","tool_input":7}', "[".repeat(100_000)]) {
    assert.deepEqual(home.run(["hook", "--unknown"], { input }), { status: 0, stdout: "", stderr: "" });
  }
});

test("a conversation starts with the folder's memory, less what is not for it", () => {
  const home = emptyHome();
  const [shop, blog] = [home.addProject("shop", "dev"), home.addProject("blog")];
  const start = () => hook(home, { hook_event_name: "SessionStart", source: "startup", cwd: shop });
  assert.deepEqual(start(), {});
  home.write(`${EVOLVE}/MEMORY.md`, joinEntries(["heron global", "[dsh-only] heron private"]));
  home.write(
    `${evolveProject(shop)}/KEY.md`,
    joinEntries(["[branch:dev] heron dev", "[branch:main] heron main"]),
  );
  home.write(`${evolveProject(blog)}/KEY.md`, "heron blog\n");
  home.write(`${claudeProject(shop)}/MEMORY.md`, "heron loaded\n");
  home.write(INDEX, "heron index\n");
  assert.deepEqual(start().additionalContext?.match(/heron \w+/g), [
    "heron dev",
    "heron global",
    "heron index",
  ]);
  assert.equal(`${start().additionalContext}\n`, home.memtend("context", "--handed", shop));
});

test("the reminder comes every few prompts of a conversation, once it is turned on", () => {
  const home = emptyHome();
  const prompts = (...sessions: string[]) =>
    sessions.map(
      (session_id) => "additionalContext" in hook(home, { hook_event_name: "UserPromptSubmit", session_id }),
    );
  assert.deepEqual(prompts("a", "a"), [false, false]);
  home.memtend("connect", "claude", "--yes", "--remind", "2");
  assert.deepEqual(prompts("a", "b", "a", "a", "b", "a"), [false, false, true, false, true, true]);
});
