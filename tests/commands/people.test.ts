import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyHome, sampleHome } from "../support/index.ts";

// Only there does the environment choose the language, and may a file's name hold anything.
const linux = { skip: process.platform !== "linux" };
const CHINESE = { env: { LANG: "zh_CN.UTF-8" } };

test("help and usage errors are in Chinese", linux, () => {
  const home = emptyHome();
  for (const [args, status, expected] of [
    [["--help"], 0, /^用法： memtend[^]*^入门[^]*搜索记忆或过去的对话/m],
    [["todo", "add", "-h"], 0, /^添加待办[^]*\[可选值：life, work/],
    [["serch"], 64, /没有“serch”这个命令。\n你要找的也许是：.*search/],
    [["show"], 64, /缺少必需的参数 <ID>/],
    [["list", "--kind", "x"], 64, /“x”不能用作 --kind <KIND> 的值。\n可选值：note/],
    [["list", "--nope"], 64, /无法识别参数“--nope”/],
  ] as const) {
    const outcome = home.run([...args], CHINESE);
    assert.equal(outcome.status, status);
    assert.match(outcome.stdout + outcome.stderr, expected);
    assert.doesNotMatch(outcome.stdout + outcome.stderr, /Usage|Options|Print|error/);
  }
});

test("dates are in Chinese, except in JSON", linux, () => {
  const home = sampleHome("evolve");
  home.memtend("add", "Tea at four");
  for (const args of [["list", "--kind", "fact"], ["search", "Fedora"], ["log"], ["todo", "--all"]]) {
    const { stdout } = home.run(args, CHINESE);
    assert.match(stdout, /\d{4}年\d\d月\d\d日/, args.join(" "));
    assert.doesNotMatch(stdout, /\d{4}-\d\d-\d\d/, args.join(" "));
  }
  assert.match(home.run(["list", "--json"], CHINESE).stdout, /"date":"\d{4}-\d\d-\d\d"/);
});

test("the names of files, projects, skills and entities cannot steer the terminal", linux, () => {
  const name = "red\x1b[31m\x07\u009b2J\u202e\nISSUE forged";
  const home = emptyHome();
  const project = home.path(`code/${name}`);
  home.write(`code/${name}/.engramory-memory/MEMORY.md`, `- [${name}](gone\u202e.md)\n`);
  home.write(`code/${name}/.engramory-memory/${name}.md`, "Tea\n");
  home.write(`code/${name}/CLAUDE.md`, "Tea\n");
  home.write(`.claude/skills/${name}/SKILL.md`, "Tea\n");
  home.write(`.claude/skills/${name}/${name}.txt`, "Tea\n");
  home.write(
    ".dsh/memory.jsonl",
    JSON.stringify({ type: "entity", name, entityType: name, observations: [name] }),
  );
  home.memtend("store", "add", project);
  home.memtend("add", "--to", "key", "--project", project, "Tea");
  const items = home.json<{ id: string }[]>("list").map(({ id }) => id);
  const commands = [
    ["status", "--all"],
    ["list"],
    ["search", "tea"],
    ["doctor"],
    ["doctor", "--fix", "--dry-run"],
    ["store"],
    ["skill"],
    ["skill", "show", name],
    ["graph", "stats"],
    ["graph", "entities"],
    ["graph", "show", name],
    ["log"],
    ["log", "1"],
    ["policy"],
    ["context", project, "--agent", "claude"],
    ["delete", "--dry-run", ...items],
    ["show", name],
    ["check", project],
    ["list", "--kind", name.replace("\n", "")],
    ...items.map((id) => ["show", id]),
  ];
  for (const args of commands.flatMap((args) => [args, [...args, "--json"]])) {
    const { stdout, stderr } = home.run(args);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u, args.join(" "));
    assert.doesNotMatch(stdout + stderr, /^ISSUE forged/m, args.join(" "));
    if (!args.includes("--json")) assert.match(stdout + stderr, /⟨U\+202E⟩/, args.join(" "));
  }
});
