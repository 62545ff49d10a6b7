// `memtend context` against what Claude Code, Codex and Gemini CLI really send, and a promoted rule in their prompts.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, EVOLVE, type Home } from "../support/index.ts";
import { CLAUDE, CLIENTS, CODEX, GEMINI, GEMINI_SETTINGS, memtend, opening } from "./clients.ts";
import { git, type Layout, layout } from "./layouts.ts";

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

/** Each file that Claude Code's prompt quotes. */
function quotedByClaude(prompt: string) {
  const files = prompt.matchAll(
    /^Contents of (.+?) \((.+?)\):\n\n(.*?)(?=\n\nContents of |\n<\/system-reminder>)/gms,
  );
  return [...files].map(([, path, sort = "", text = ""]) => ({
    path,
    text,
    isMemory: sort.includes("auto-memory"),
  }));
}

async function compareWithClaude({ home, cwd }: Layout): Promise<void> {
  const view = context(home, cwd, "claude");
  const quoted = quotedByClaude(await opening(CLAUDE, home, { cwd }));
  const plain = ({ path, text }: { path?: string; text: string }) => ({ path, text });
  assert.deepEqual(view.instructions.map(plain), quoted.filter(({ isMemory }) => !isMemory).map(plain));
  const index = quoted.find(({ isMemory }) => isMemory)?.text ?? "";
  // It sets an index from a folder that was moved in quotes, and adds a warning below one that it has cut.
  const unquoted = index.replace(/^Each line's leading.*\n\n/, "").replace(/^(> ?)+/gm, "");
  assert.equal(view.text, unquoted.split("\n\nWARNING")[0]);
}

async function compareWithCodex({ home, cwd }: Layout): Promise<void> {
  const view = context(home, cwd, "codex");
  const prompt = await opening(CODEX, home, { cwd, args: NO_SERVER });
  const between = (start: string, end: string) => prompt.split(`${start}\n`)[1]?.split(`\n${end}`)[0] ?? "";

  const bySetting = view.instructions.filter(({ text }) => text.startsWith("Setting:"));
  assert.deepEqual(
    bySetting.map(({ text }) => text),
    prompt.match(/^Setting:.*$/gm) ?? [],
  );
  const files = view.instructions.slice(bySetting.length);
  const isGlobal = ({ path }: { path: string }) => path.startsWith(home.path(".codex"));
  const parts = [files.filter(isGlobal), files.filter((file) => !isGlobal(file))];
  const texts = parts.map((part) => part.map(({ text }) => text).join("\n\n"));
  assert.equal(
    texts.filter(Boolean).join("\n\n--- project-doc ---\n\n"),
    between("<INSTRUCTIONS>", "</INSTRUCTIONS>"),
  );
  const summary = between("MEMORY_SUMMARY BEGINS =========", "========= MEMORY_SUMMARY ENDS");
  // The second pipeline sends a long summary as several messages, which `opening` puts on lines of their own.
  const joined = (text: string) => (view.text.includes("memories_v2") ? text.replaceAll("\n", "") : text);
  assert.equal(joined(view.text), joined(summary));
}

/** Gemini CLI puts an imported file in the place of its mention, where the view lists it next. */
async function compareWithGemini({ home, cwd }: Layout): Promise<void> {
  const view = context(home, cwd, "gemini");
  const prompt = await opening(GEMINI, home, { cwd });
  const rules = (text: string) => text.match(/- Follow rule-\d+/g) ?? [];
  assert.deepEqual(
    view.instructions.flatMap(({ text }) => rules(text)),
    rules(prompt),
  );
  for (const { text } of view.instructions.filter(({ text }) => !text.includes("@")))
    assert.ok(prompt.includes(text), text);
  assert.equal(view.text, /- A private fact\./.exec(prompt)?.[0] ?? "");
}

for (const seed of times(LAYOUTS, (nth) => FIRST_SEED + nth)) {
  test(`layout ${seed}: Claude Code's prompt is as the view says`, () => compareWithClaude(layout(seed)));
  test(`layout ${seed}: Codex's prompt is as the view says`, () => compareWithCodex(layout(seed)));
  test(`layout ${seed}: Gemini CLI's prompt is as the view says`, () => compareWithGemini(layout(seed)));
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

async function timesTold(home: Home, cwd: string, words: RegExp, clients = CLIENTS): Promise<number[]> {
  const counts = [];
  for (const client of clients) {
    const prompt = await opening(client, home, { cwd, args: client === CODEX ? NO_SERVER : [] });
    counts.push(prompt.match(words)?.length ?? 0);
  }
  return counts;
}

test("a rule for everywhere reaches every agent in another project, until it is undone", async () => {
  const { home, blog, id } = homeWithAPreference();
  home.write(".gemini/settings.json", JSON.stringify(GEMINI_SETTINGS));
  const told = () => timesTold(home, blog, /Write plain commit messages/g, [...CLIENTS, GEMINI]);
  memtend(home, ["promote", id, "--everywhere"]);
  assert.deepEqual(await told(), [1, 1, 1]);
  memtend(home, ["undo"]);
  assert.deepEqual(await told(), [0, 0, 0]);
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
