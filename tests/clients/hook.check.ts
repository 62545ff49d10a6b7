// What the three hooks deliver in Claude Code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, EVOLVE, evolveProject, joinEntries } from "../support/index.ts";
import { CLAUDE, converse, memtend, opening } from "./clients.ts";

const FACTS = `${EVOLVE}/MEMORY.md`;

function connected(...args: string[]) {
  const home = emptyHome();
  const cwd = home.addProject("shop");
  memtend(home, ["connect", "claude", "--yes", ...args]);
  return { home, cwd };
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

for (const [language, sentence, leftOut] of [
  ["C.UTF-8", "The kiln fires to cone six on weekdays. ", /Left out for lack of room: (\d+) of 100 entries/],
  [
    "zh_CN.UTF-8",
    "窑炉每个工作日都烧到六号锥，周末休息🙂。烧制之前要先把釉料搅拌均匀，再过筛。",
    /100 条中有 (\d+) 条未列出/,
  ],
] as const) {
  test(`a large memory arrives within the limit, project first, and names the rest (${language})`, async () => {
    const { home, cwd } = connected();
    home.write(FACTS, joinEntries(times(100, (nth) => `global-${nth} ${sentence.repeat(4)}end-${nth}`)));
    home.write(`${evolveProject(cwd)}/KEY.md`, joinEntries(times(6, (nth) => `project-${nth} ${sentence}`)));
    const told = await opening(CLAUDE, home, { cwd, env: { LANG: language } });

    assert.doesNotMatch(told, /persisted-output/);
    assert.equal(count(told, /project-\d /g), 6);
    assert.ok(told.indexOf("project-5 ") < told.search(/global-\d/));
    const given = count(told, /global-\d+ /g);
    assert.ok(given > 40, `${given} global facts arrived`);
    assert.equal(count(told, /end-\d+/g), given);
    assert.equal(Number(leftOut.exec(told)?.[1]), 100 - given);
  });
}

test("memory is there once after resuming or forking, even if it has changed", async () => {
  const { home, cwd } = connected();
  home.write(FACTS, "The heron nests in May.\n");
  assert.equal(count(await opening(CLAUDE, home, { cwd }), /heron nests/g), 1);
  home.append(FACTS, "§\nThe egret nests in June.\n");
  for (const args of [["--continue"], ["--continue", "--fork-session"]]) {
    assert.equal(count(await opening(CLAUDE, home, { cwd, args }), /heron nests/g), 1);
  }
  await opening(CLAUDE, home, { cwd, args: ["--continue"], prompt: "/compact" });
  const compacted = await opening(CLAUDE, home, { cwd, args: ["--continue"] });
  assert.deepEqual(compacted.match(/\w+ nests/g), ["heron nests", "egret nests"]);
});

test("the guard stops an index from outgrowing its cap, and lets a document be", async () => {
  const { home, cwd } = connected();
  const index = home.path(`${claudeProject(cwd)}/MEMORY.md`);
  const document = home.path(`${cwd}/docs/memory.md`);
  const lines = (count: number) => "- A line\n".repeat(count);
  await converse(CLAUDE, home, { cwd }, async (model) => {
    await model.use("Write", { file_path: document, content: lines(300) });
    assert.equal(home.read(document), lines(300));

    const denial = await model.use("Write", { file_path: index, content: lines(300) });
    assert.match(denial, /300 lines, and Claude Code loads no more than 200/);
    assert.equal(home.exists(index), false);

    await model.use("Write", { file_path: index, content: lines(195) });
    assert.equal(home.read(index), lines(195));
    assert.match(await model.context(), /close to its cap in Claude Code: 195\/200 lines/);

    const doubling = { file_path: index, old_string: "A line", new_string: "A\nline", replace_all: true };
    assert.match(await model.use("Edit", doubling), /390 lines/);
    assert.equal(home.read(index), lines(195));
  });
});

test("the reminder comes with every second prompt", async () => {
  const { home, cwd } = connected("--remind", "2");
  const reminders = [];
  for (const args of [[], ["--continue"], ["--continue"], ["--continue"]]) {
    reminders.push(count(await opening(CLAUDE, home, { cwd, args }), /asked for a memory review/g));
  }
  assert.deepEqual(reminders, [0, 1, 1, 2]);
});
