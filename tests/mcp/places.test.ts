// A server or hook that is started without the person's variables. `--home` would hide the matter, so it is not used.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test, type TestContext } from "node:test";
import { binary, emptyHome, type Home, run, succeeded } from "../support/index.ts";
import { Agent } from "./client.ts";

type Env = Record<string, string>;

const RECORD = ".local/state/memtend/places.json";
/** Only there does a variable move the data folder. */
const onLinux = { skip: process.platform !== "linux" };

function memtend(home: Home, env: Env, ...args: string[]): string {
  return succeeded(run(binary("memtend"), args, home.root, { env }));
}

function start(home: Home, env: Env = {}): string {
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    source: "startup",
    cwd: home.path("shop"),
  });
  return succeeded(run(binary("memtend"), ["hook"], home.root, { input, env }));
}

async function serve(t: TestContext, home: Home, env: Env = {}): Promise<Agent> {
  const args = ["mcp", "--client", "codex"];
  const agent = await Agent.start(binary("memtend"), args, home, { cwd: home.path("shop"), env });
  t.after(() => agent.client.close());
  return agent;
}

const herons = (text: string) => text.match(/heron \w+/g)?.sort();

/** A home with one open and one hidden store, in `dsh`. */
function withSecret(dsh: string, variables: Env) {
  const home = emptyHome();
  const env = Object.fromEntries(
    Object.entries(variables).map(([name, folder]) => [name, home.path(folder)]),
  );
  home.write("shop/README.md", "");
  home.write(`${dsh}/memories/MEMORY.md`, "heron open\n");
  home.write(`${dsh}/memories/USER.md`, "heron secret\n");
  memtend(home, env, "store", "hide", home.path(`${dsh}/memories/USER.md`));
  return { home, env };
}

async function assertOnlyOpen(t: TestContext, home: Home, env?: Env) {
  assert.deepEqual(herons(start(home, env)), ["heron open"]);
  assert.deepEqual(herons(await (await serve(t, home, env)).say("recall", { query: "heron" })), [
    "heron open",
  ]);
}

async function assertNothing(t: TestContext, home: Home, why: RegExp) {
  const { systemMessage, hookSpecificOutput } = JSON.parse(start(home));
  assert.match(systemMessage, why);
  assert.equal(hookSpecificOutput.additionalContext, systemMessage);
  const agent = await serve(t, home);
  assert.match(await agent.refused("recall", { query: "heron" }), why);
  assert.match(await agent.refused("read_graph"), why);
  assert.match(await agent.refused("memory", { action: "add", target: "daily", content: "x" }), why);
  await assert.rejects(agent.client.readResource({ uri: "memory://knowledge-graph" }), why);
}

test(
  "the same stores, hiding and policies apply, and writes reach the person's history",
  onLinux,
  async (t) => {
    const { home, env } = withSecret("my dsh", { XDG_DATA_HOME: "data", DSH_HOME: "my dsh" });
    memtend(home, env, "policy", "memory", "read");
    await assertOnlyOpen(t, home);
    const agent = await serve(t, home);
    assert.match(
      await agent.refused("memory", { action: "add", target: "memory", content: "x" }),
      /only read/,
    );
    await agent.say("memory", { action: "add", target: "daily", content: "Fixed refunds." });
    assert.match(memtend(home, env, "log"), /Fixed refunds/);
    assert.deepEqual([home.exists(".local/share"), home.exists(".dsh")], [false, false]);
  },
);

test(
  "a command without the variables, or with others, does not lead agents past the rules",
  onLinux,
  async (t) => {
    const { home } = withSecret(".dsh", { XDG_DATA_HOME: "data" });
    memtend(home, {}, "log");
    memtend(home, { XDG_DATA_HOME: home.path("trial") }, "log");
    await assertOnlyOpen(t, home);
    await assertOnlyOpen(t, home, { XDG_DATA_HOME: home.path("snap/editor/data") });
  },
);

test(
  "what was hidden without the variable, as in the app, is hidden from an agent that has it",
  onLinux,
  async (t) => {
    const { home } = withSecret(".dsh", {});
    const env = { XDG_DATA_HOME: home.path("data") };
    memtend(home, env, "connect", "codex", "--yes");
    await assertOnlyOpen(t, home, env);
  },
);

test("an agent's folder is remembered through a scheduled job, until the person moves it back", async (t) => {
  const { home } = withSecret("my dsh", { DSH_HOME: "my dsh" });
  memtend(home, {}, "log");
  await assertOnlyOpen(t, home);
  home.write(".dsh/memories/MEMORY.md", "heron back\n");
  memtend(home, {}, "log");
  assert.deepEqual(herons(start(home)), ["heron back"]);
});

test("a running server follows a first hiding in a folder that it did not know", onLinux, async (t) => {
  const home = emptyHome();
  home.write("shop/README.md", "");
  home.write(".dsh/memories/USER.md", "heron secret\n");
  const agent = await serve(t, home);
  assert.deepEqual(herons(await agent.say("recall", { query: "heron" })), ["heron secret"]);
  memtend(home, { XDG_DATA_HOME: home.path("data") }, "store", "hide", home.path(".dsh/memories/USER.md"));
  assert.equal(herons(await agent.say("recall", { query: "heron" })), undefined);
});

test("nothing is given while the data folder is away or the record is damaged", onLinux, async (t) => {
  const { home, env } = withSecret(".dsh", { XDG_DATA_HOME: "data" });
  renameSync(home.path("data"), home.path("unplugged"));
  await assertNothing(t, home, /data\/memtend, is not there/);
  renameSync(home.path("unplugged"), home.path("data"));
  home.write(RECORD, "[{");
  await assertNothing(t, home, /places\.json.*cannot be read/);
  memtend(home, env, "status");
  await assertOnlyOpen(t, home);
});

test("nothing is given while two data folders have different rules", onLinux, async (t) => {
  const { home, env } = withSecret(".dsh", { XDG_DATA_HOME: "data" });
  memtend(home, {}, "policy", "memory", "read");
  await assertNothing(t, home, /two data folders/);
  await assertOnlyOpen(t, home, env);
});

test(
  "a connection that was made before there was a record is refused only if its folder is lost",
  onLinux,
  async (t) => {
    const connectWithoutRecord = (variables: Env) => {
      const { home, env } = withSecret(".dsh", variables);
      for (const client of ["claude", "codex"]) memtend(home, env, "connect", client, "--yes");
      home.remove(RECORD);
      return home;
    };
    await assertOnlyOpen(t, connectWithoutRecord({}));
    await assertNothing(t, connectWithoutRecord({ XDG_DATA_HOME: "data" }), /never used.*memtend connect/);
  },
);

test("dsh's entry carries the variables that dsh drops, and an earlier entry gains them", () => {
  const home = emptyHome();
  const patch = "my dsh/cordis.patch.yml";
  const row = `- insert:\n    - id: mcp-memtend\n      config:\n        command: /gone/memtend\n        args: [mcp, --read-only]\n`;
  home.write(patch, row);
  const env = { DSH_HOME: home.path("my dsh") };
  memtend(home, env, "connect", "dsh", "--yes");
  assert.match(home.read(patch), /--read-only[^]*env: \{DSH_HOME: .*my dsh/);
  memtend(home, env, "connect", "dsh", "--remove", "--yes");
  assert.doesNotMatch(home.read(patch), /memtend/);
});

test("a Claude Code that leaves out a hook's arguments is still answered", () => {
  const { home } = withSecret(".dsh", {});
  const env = { CLAUDE_PROJECT_DIR: home.path("shop") };
  const bare = (input: string) => run(binary("memtend"), [], home.root, { input, env });
  assert.deepEqual(herons(succeeded(bare('{"hook_event_name":"SessionStart"}'))), ["heron open"]);
  assert.equal(succeeded(bare('{"hook_event_name":"UserPromptSubmit","session_id":"a"}')), "");
  assert.deepEqual(bare(""), run(binary("memtend"), [], home.root));
});

test("context --handed shows what the hook gives, in a shell that lacks the variable too", onLinux, () => {
  const { home } = withSecret(".dsh", { XDG_DATA_HOME: "data" });
  assert.deepEqual(herons(memtend(home, {}, "context", "--handed")), ["heron open"]);
});
