// `memtend context` against what Claude Code and Codex really send, and a promoted rule in both.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, EVOLVE, type Home } from "../support/index.ts";
import { CLAUDE, CLIENTS, CODEX, memtend, opening } from "./clients.ts";
import { git, layout } from "./layouts.ts";

interface Context {
  instructions: { path: string; text: string }[];
  text: string;
  hook: string;
}

const LAYOUTS = Number(process.env.MEMTEND_LAYOUTS ?? 20);
const FIRST_SEED = Number(process.env.MEMTEND_FIRST_LAYOUT ?? 1);
/** Memtend's server is not connected in these homes. */
const NO_SERVER = [
  "--config=mcp_servers.memtend.command='memtend'",
  "--config=mcp_servers.memtend.enabled=false",
];

function context(home: Home, cwd: string, agent: string): Context {
  return JSON.parse(memtend(home, ["context", cwd, "--agent", agent, "--json"])) as Context;
}

/** Each file that Claude Code's prompt quotes, but for the index of its memory. */
function quotedByClaude(prompt: string): Context["instructions"] {
  const files = prompt.matchAll(
    /^Contents of (.+?) \((.+?)\):\n\n(.*?)(?=\n\nContents of |\n<\/system-reminder>)/gms,
  );
  return [...files]
    .filter(([, , sort]) => !sort?.includes("auto-memory"))
    .map(([, path = "", , text = ""]) => ({ path, text }));
}

for (const seed of times(LAYOUTS, (nth) => FIRST_SEED + nth)) {
  test(`layout ${seed}: the same files and text, in the same order`, async () => {
    const { home, cwd } = layout(seed);

    const claude = context(home, cwd, "claude");
    const prompt = await opening(CLAUDE, home, { cwd });
    assert.deepEqual(
      claude.instructions.map(({ path, text }) => ({ path, text })),
      quotedByClaude(prompt),
    );
    assert.deepEqual(claude.text.match(/- memory-\d+ is kept$/gm), prompt.match(/- memory-\d+ is kept$/gm));

    const files = context(home, cwd, "codex").instructions;
    const isGlobal = ({ path }: { path: string }) => path.startsWith(home.path(".codex"));
    const parts = [files.filter(isGlobal), files.filter((file) => !isGlobal(file))];
    const texts = parts.map((part) => part.map(({ text }) => text).join("\n\n"));
    const told = await opening(CODEX, home, { cwd, args: NO_SERVER });
    const quoted = /<INSTRUCTIONS>\n(.*)\n<\/INSTRUCTIONS>/s.exec(told)?.[1] ?? "";
    assert.equal(texts.filter(Boolean).join("\n\n--- project-doc ---\n\n"), quoted);
  });
}

test("the view holds what Memtend's hook adds, word for word", async () => {
  const home = emptyHome();
  const cwd = home.addProject("shop");
  home.write(`${EVOLVE}/MEMORY.md`, "The heron nests in May.\n");
  assert.equal(context(home, cwd, "claude").hook, "");
  memtend(home, ["connect", "claude", "--yes"]);
  const { hook } = context(home, cwd, "claude");
  assert.match(hook, /heron nests/);
  assert.ok((await opening(CLAUDE, home, { cwd })).includes(hook));
});

function homeWithAPreference() {
  const home = emptyHome();
  const [shop = "", blog = ""] = ["shop", "blog"].map((name) => home.path(`code/${name}`));
  for (const folder of [shop, blog, home.path(".codex")]) mkdirSync(folder, { recursive: true });
  for (const folder of [shop, blog]) git(folder, "init");
  home.write(
    `${claudeProject(shop)}/plain.md`,
    "---\nname: plain\ntype: feedback\n---\n\nWrite plain commit messages.\n",
  );
  home.write(`${claudeProject(shop)}/MEMORY.md`, "- [Plain](plain.md) — commits\n");
  const [note] = JSON.parse(memtend(home, ["list", "--kind", "note", "--json"])) as { id: string }[];
  return { home, shop, blog, id: note?.id ?? "" };
}

async function timesTold(home: Home, cwd: string, words: RegExp): Promise<number[]> {
  const counts = [];
  for (const client of CLIENTS) {
    const prompt = await opening(client, home, { cwd, args: client === CODEX ? NO_SERVER : [] });
    counts.push(prompt.match(words)?.length ?? 0);
  }
  return counts;
}

test("a rule for everywhere reaches both agents in another project, until it is undone", async () => {
  const { home, blog, id } = homeWithAPreference();
  memtend(home, ["promote", id, "--everywhere"]);
  assert.deepEqual(await timesTold(home, blog, /Write plain commit messages/g), [1, 1]);
  memtend(home, ["undo"]);
  assert.deepEqual(await timesTold(home, blog, /Write plain commit messages/g), [0, 0]);
});

for (const files of [
  {},
  { "AGENTS.md": "Old words.\n" },
  { "CLAUDE.md": "Old words.\n" },
  { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Old words.\n" },
  { "CLAUDE.local.md": "Old words.\n", "AGENTS.override.md": "Old words.\n" },
] as Record<string, string>[]) {
  test(`a rule for a repository reaches both once, and hides nothing: ${Object.keys(files).join()}`, async () => {
    const { home, shop, blog, id } = homeWithAPreference();
    for (const [name, text] of Object.entries(files)) home.write(`${shop}/${name}`, text);
    const before = await timesTold(home, shop, /Old words/g);
    memtend(home, ["promote", id, "--repo"]);
    assert.deepEqual(await timesTold(home, shop, /Write plain commit messages/g), [1, 1]);
    assert.deepEqual(await timesTold(home, shop, /Old words/g), before);
    assert.deepEqual(await timesTold(home, blog, /Write plain commit messages/g), [0, 0]);
  });
}
