import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { HISTORY } from "../commands/steps.ts";
import { binary, emptyHome, run } from "../support/index.ts";
import { Agent } from "./client.ts";

const SECRET = "hunter2-opens-the-door";
const other = { mcpServers: { other: { command: "x", env: { KEY: SECRET } } }, last: SECRET };
const hooks = {
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "lint" }] }] },
  key: SECRET,
};

const CASES: [string, Record<string, string>][] = [
  [
    "claude",
    {
      ".claude.json": JSON.stringify(other, null, 2),
      ".claude/settings.json": `${JSON.stringify(hooks, null, "\t")}\n`,
    },
  ],
  [
    "cursor",
    {
      ".cursor/mcp.json": `{\r\n    "big": 12345678901234567890123,\r\n    "half": "\\ud83d",\r\n    "last": "${SECRET}"\r\n}`,
    },
  ],
  [
    "codex",
    {
      ".codex/config.toml": `# Mine\r\nmodel   = 'o'\r\n\r\n[mcp_servers.other]\r\nenv = { KEY = "${SECRET}" } # why\r\n`,
    },
  ],
  [
    "dsh",
    {
      ".dsh/cordis.patch.yml": `# Mine\n- id: other\n  config:\n    key: ${SECRET}\n    home: !!js dshHomePath('x')\n`,
    },
  ],
];

for (const [client, files] of CASES) {
  test(`${client}: connecting only adds lines, can be repeated, and can be undone or removed`, () => {
    const home = emptyHome();
    for (const [path, text] of Object.entries(files)) home.write(path, text);
    const before = home.snapshot();
    const preview = home.memtend("connect", client, "--dry-run");
    assert.match(preview, /^\+ .*memtend/m);
    assert.doesNotMatch(preview, /^- |hunter2/m);
    assert.equal(home.run(["connect", client], { input: "n\n" }).status, 1);
    assert.deepEqual(home.snapshot(), before);

    assert.equal(home.run(["connect", client], { input: "y\n" }).status, 0);
    const after = home.snapshot();
    assert.notDeepEqual(after, before);
    home.memtend("connect", client, "--yes");
    assert.deepEqual(home.snapshot(), after);
    const data = home.path(dirname(HISTORY));
    for (const file of readdirSync(data)) assert.ok(!readFileSync(join(data, file)).includes(SECRET));

    home.memtend("undo");
    assert.deepEqual(home.snapshot(), before);
    home.memtend("connect", client, "--yes");
    home.memtend("connect", client, "--remove", "--yes");
    assert.deepEqual(home.snapshot(), before);
  });

  test(`${client}: a file that cannot be read is left alone and not quoted`, () => {
    const home = emptyHome();
    home.memtend("connect", client, "--yes");
    home.memtend("undo");
    assert.deepEqual(home.snapshot(), {});
    for (const path of Object.keys(files)) home.write(path, `{ ${SECRET}: [ = \n`);
    const before = home.snapshot();
    const { status, stdout, stderr } = home.run(["connect", client, "--yes"]);
    assert.ok(status === 1 && /left alone/.test(stderr) && !(stdout + stderr).includes(SECRET), stderr);
    assert.deepEqual(home.snapshot(), before);
  });
}

test("what is written for Claude Code starts the server and the hook", async (t) => {
  type Launch = { command: string; args: string[] };
  const home = emptyHome();
  home.memtend("connect", "claude", "--yes");
  const server = (JSON.parse(home.read(".claude.json")) as { mcpServers: { memtend: Launch } }).mcpServers
    .memtend;
  const agent = await Agent.start(server.command, server.args, home, {});
  t.after(() => agent.client.close());
  await agent.say("memory_stats");

  type Settings = { hooks: Record<string, { matcher?: string; hooks: Launch[] }[]> };
  const events = (JSON.parse(home.read(".claude/settings.json")) as Settings).hooks;
  assert.deepEqual(Object.keys(events), ["PreToolUse", "SessionStart", "UserPromptSubmit"]);
  const hook = events.PreToolUse?.[0]?.hooks[0];
  assert.ok(hook);
  const input = JSON.stringify({
    tool_name: "Write",
    tool_input: { file_path: ".engramory-memory/MEMORY.md", content: "x\n".repeat(201) },
  });
  assert.match(run(hook.command, hook.args, home.root, { input }).stdout, /"deny"/);
});

test("connecting again mends the path and keeps the person's own arguments", () => {
  const home = emptyHome();
  const memtend = { command: "/gone/memtend", args: ["mcp", "--read-only"], env: { KEY: SECRET } };
  home.write(".cursor/mcp.json", JSON.stringify({ mcpServers: { memtend } }));
  assert.doesNotMatch(home.memtend("connect", "cursor", "--dry-run"), /hunter2/);
  home.memtend("connect", "cursor", "--yes");
  assert.deepEqual(JSON.parse(home.read(".cursor/mcp.json")), {
    mcpServers: { memtend: { ...memtend, command: binary("memtend") } },
  });
});

test("settings that are all one line are changed and undone without being shown", () => {
  const home = emptyHome();
  home.write(".claude.json", JSON.stringify(other));
  home.write(".claude/settings.json", JSON.stringify(hooks));
  const before = home.snapshot();
  const output = [
    ["connect", "claude", "--dry-run"],
    ["connect", "claude", "--yes"],
    ["log", "1"],
    ["undo", "--dry-run"],
    ["undo"],
    ["log", "2"],
  ].map((args) => home.memtend(...args));
  assert.doesNotMatch(output.join(""), /hunter2|U\+0001/);
  assert.match(output[0] ?? "", /"memtend":\{"type":"stdio"/);
  assert.deepEqual(home.snapshot(), before);
});
