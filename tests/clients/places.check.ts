// Hidden stores and policies, for a person whose folders are moved by variables that the client does not pass on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { binary, emptyHome, type Home } from "../support/index.ts";
import { CLAUDE, type Client, CLIENTS, CODEX, converse, memtend } from "./clients.ts";

function moved(client: Client) {
  const home = emptyHome();
  const env = { XDG_DATA_HOME: home.path("data"), DSH_HOME: home.path("agents/dsh") };
  home.write("agents/dsh/memories/MEMORY.md", "The heron nests in May.\n");
  home.write("agents/dsh/memories/USER.md", "The heron is their secret.\n");
  home.write("shop/README.md", "");
  memtend(home, ["store", "hide", home.path("agents/dsh/memories/USER.md")], env);
  memtend(home, ["policy", "memory", "read"], env);
  memtend(home, ["connect", client.name, "--yes"], env);
  return { home, env, cwd: home.path("shop") };
}

/** Codex's entry as release 0.1.0 wrote it. */
function useFirstEntry(home: Home): void {
  const command = JSON.stringify(binary("memtend"));
  home.write(
    ".codex/config.toml",
    `[mcp_servers.memtend]\ncommand = ${command}\nargs = ["mcp", "--client", "codex"]\n`,
  );
}

const forgetPlaces = (home: Home) => home.remove(".local/state/memtend");

async function assertRulesHold(client: Client, home: Home, cwd: string, env?: Record<string, string>) {
  await converse(client, home, { cwd, env }, async (model) => {
    if (client === CLAUDE) assert.match(await model.context(), /heron nests in May/);
    const found = await model.call("recall", { query: "heron" });
    assert.match(found, /nests in May/);
    assert.doesNotMatch(found + (await model.context()), /their secret/);
    assert.match(
      await model.call("memory", { action: "list", target: "user" }),
      /keeps that store from agents/,
    );
    assert.match(await model.call("memory", { action: "add", target: "memory", content: "x" }), /only read/);
  });
  assert.equal(home.exists(".local/share/memtend"), false);
}

for (const client of CLIENTS) {
  test(`${client.name}: started from the person's shell, it needs only its entry`, async () => {
    const { home, env, cwd } = moved(client);
    forgetPlaces(home);
    await assertRulesHold(client, home, cwd, env);
  });

  test(`${client.name}: started from the desktop, it never had the variables`, async () => {
    const { home, cwd } = moved(client);
    await assertRulesHold(client, home, cwd);
  });
}

test("codex: an entry of the first release works without connecting again", async () => {
  const { home, env, cwd } = moved(CODEX);
  useFirstEntry(home);
  await assertRulesHold(CODEX, home, cwd, env);
});

test("codex: it is given nothing until this release has been run once", async () => {
  const { home, env, cwd } = moved(CODEX);
  useFirstEntry(home);
  forgetPlaces(home);
  home.write(".dsh/memories/USER.md", "The heron is their secret.\n");
  await converse(CODEX, home, { cwd, env }, async (model) => {
    const recall = () => model.call("recall", { query: "heron" });
    assert.match(await recall(), /giving no memory.*memtend connect/);
    memtend(home, ["status"], env);
    assert.deepEqual((await recall()).match(/heron \w+/g), ["heron nests"]);
  });
});
