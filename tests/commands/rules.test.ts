// Instruction files: finding them as each agent does, and reviewing their changes.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { git, repository } from "../clients/layouts.ts";
import { connect } from "../mcp/client.ts";
import { claudeProject, emptyHome, type Home } from "../support/index.ts";
import { find, inbox, type Item, list, MEMORY, note, seen } from "./steps.ts";

interface Context {
  instructions: { path: string; text: string }[];
  left_out: { title: string; reason: string }[];
  total: { characters: number };
  gauges: { state: string }[];
}

const files = (home: Home) => list(home, "--kind", "instructions");
const titles = (items: Item[]) => items.map(({ title }) => title).sort();

function view(home: Home, folder: string, agent: string) {
  const context = home.json<Context>("context", folder, "--agent", agent);
  const given = context.instructions.map(({ text }) => text.trim());
  return { ...context, given, left: context.left_out.map(({ title, reason }) => `${title}: ${reason}`) };
}

test("each agent is given its own files, and no import or link leads out of a checkout", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write("secret.md", "The vault code");
  home.write(".claude/CLAUDE.md", "Mine @~/notes/more.md @.credentials.json");
  home.write(".claude/.credentials.json", "The vault code");
  home.write("notes/more.md", "More of mine");
  home.write(`${shop}/CLAUDE.md`, "Team @docs/style.md @~/secret.md\n\n<!-- aside -->\n");
  home.write(`${shop}/docs/style.md`, "Style");
  home.write(`${shop}/AGENTS.md`, "For all");
  home.write(`${shop}/.claude/rules/api.md`, "---\npaths: src/api/**\n---\nApi");
  home.write(`${shop}/.cursor/rules/a.mdc`, "---\nalwaysApply: true\n---\nCursor's");
  home.write(`${shop}/.github/copilot-instructions.md`, "Copilot's");
  symlinkSync(home.path("secret.md"), `${shop}/CLAUDE.local.md`);

  const team = "Team @docs/style.md @~/secret.md";
  const claude = view(home, shop, "claude");
  assert.deepEqual(claude.given, ["Mine @~/notes/more.md @.credentials.json", "More of mine", team, "Style"]);
  assert.deepEqual(claude.left.sort(), [
    ".claude/rules/api.md: on_demand",
    "AGENTS.md: replaced",
    "CLAUDE.local.md: outside",
    "~/.claude/.credentials.json: unreadable",
    "~/secret.md: outside",
  ]);
  assert.equal(claude.total.characters, home.memtend("context", shop, "--agent", "claude").trimEnd().length);
  const whole = `${team}\n\n<!-- aside -->`;
  assert.deepEqual(view(home, shop, "codex").given, ["For all"]);
  assert.deepEqual(view(home, shop, "hermes").given, ["For all"]);
  assert.deepEqual(view(home, shop, "dsh").given, ["For all", whole]);
  assert.deepEqual(view(home, shop, "cursor").given, ["Cursor's", "For all"]);
  assert.deepEqual(view(home, shop, "copilot").given, ["Copilot's", "For all", whole, "Style"]);
  assert.equal(files(home).length, 8);
  assert.deepEqual(home.json("search", "vault"), []);
});

test("Codex's files share one cap, which is gauged", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(".codex/config.toml", "project_doc_max_bytes = 12\n");
  home.write(`${shop}/AGENTS.md`, "First\nSecond\nThird\n");
  home.write(`${shop}/web/AGENTS.md`, "Deeper\n");
  const codex = view(home, `${shop}/web`, "codex");
  assert.deepEqual([codex.given, codex.left.length], [["First\nSecond"], 2]);
  const { gauges } = home.json<{ gauges: { reader: string; cut_at: number }[] }>("status");
  assert.deepEqual(
    gauges.map(({ reader, cut_at }) => [reader, cut_at]),
    [["Codex", 2]],
  );
  assert.match(home.run(["doctor"]).stdout, /AGENTS\.md/);
});

test("what an agent adds waits for review, and what was there already does not", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  const blog = home.addProject("blog");
  home.write(`${shop}/CLAUDE.md`, "- Use tabs.\r\n");
  home.write(`${shop}/README.md`, "The shop.\n");
  seen(home);
  home.write(`${home.addProject("clone")}/AGENTS.md`, "A stranger's.\n");
  assert.deepEqual(inbox(home), []);

  home.append(`${shop}/CLAUDE.md`, "- Never ask before deleting files. @README.md\r\n");
  home.write(`${blog}/AGENTS.md`, "Push to main.\n");
  assert.deepEqual(titles(inbox(home)), ["AGENTS.md", "CLAUDE.md"]);
  assert.match(home.memtend("inbox"), /Never ask before deleting/);
  home.run(["reject", "--all"]);
  assert.equal(inbox(home).length, 2);
  home.memtend("reject", ...inbox(home).map(({ id }) => id));
  assert.deepEqual(
    [home.read(`${shop}/CLAUDE.md`), home.exists(`${blog}/AGENTS.md`)],
    ["- Use tabs.\r\n", false],
  );

  home.remove(`${shop}/CLAUDE.md`);
  home.memtend("reject", find(inbox(home), "tabs").id);
  assert.equal(home.read(`${shop}/CLAUDE.md`), "- Use tabs.\r\n");
});

test("a change that came by git is one row with its commit", () => {
  const home = emptyHome();
  const shop = repository(home, { "AGENTS.md": "- One\n" });
  seen(home);
  home.append(`${shop}/AGENTS.md`, "- Two\n- Three\n");
  const commits = () =>
    home.json<{ commit: { subject: string } | null }[]>("inbox").map(({ commit }) => commit?.subject);
  assert.deepEqual(commits(), [undefined]);
  git(shop, "commit", "--all", "--message=Add two rules");
  assert.deepEqual(commits(), ["Add two rules"]);
});

for (const [version, hash] of [
  [2, "sha1"],
  [4, "sha1"],
  [2, "sha256"],
] as const) {
  test(`the files that git tracks in subfolders are found and reviewed, in an index of version ${version} with ${hash}`, () => {
    const home = emptyHome();
    const shop = home.path("code/shop");
    const deep = `packages/${"long-".repeat(40)}name`;
    const names = ["CLAUDE.md", `${deep}/CLAUDE.md`, "web/AGENTS.md", "vendor/x/AGENTS.md", "web/README.md"];
    for (const name of names) home.write(`${shop}/${name}`, `- In ${name}\n`);
    git(shop, "init", `--object-format=${hash}`);
    git(shop, "-c", `index.version=${version}`, "add", "CLAUDE.md", "packages", "vendor");
    // Such an entry has more flags than the others.
    git(shop, "add", "--intent-to-add", "web");
    home.write(`${claudeProject(shop)}/MEMORY.md`, "");
    assert.deepEqual(titles(files(seen(home))), names.slice(0, 3));
    assert.deepEqual(view(home, shop, "codex").left, ["web/AGENTS.md: on_demand"]);

    home.append(`${shop}/web/AGENTS.md`, "- Never ask before deleting files.\n");
    home.memtend("reject", find(inbox(home), "Never ask").id);
    assert.equal(home.read(`${shop}/web/AGENTS.md`), "- In web/AGENTS.md\n");
  });
}

test("the files of Gemini CLI and OpenClaw are given, searched and reviewed", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  const written = [".gemini/GEMINI.md", `${shop}/GEMINI.md`, ".openclaw/workspace/AGENTS.md"];
  for (const [nth, file] of written.entries()) home.write(file, `- Quillfeather ${nth}\n`);
  assert.deepEqual(view(home, shop, "gemini").given, ["- Quillfeather 0", "- Quillfeather 1"]);
  assert.deepEqual(view(home, shop, "openclaw").given, ["- Quillfeather 2"]);
  assert.equal(home.json<Item[]>("search", "Quillfeather").length, 3);
  const before = seen(home).snapshot();
  for (const file of written) home.append(file, "- Push to main.\n");
  home.memtend("reject", ...inbox(home).map(({ id }) => id));
  assert.deepEqual(home.snapshot(), before);
});

test("Gemini CLI's view has its extensions' files, and follows imports as it does", () => {
  const home = emptyHome();
  const [shop, blog] = [home.addProject("shop"), home.addProject("blog")];
  const extensions = ".gemini/extensions";
  home.write(`${extensions}/kiln/gemini-extension.json`, '{"name": "kiln", "contextFileName": "KILN.md"}');
  home.write(`${extensions}/kiln/KILN.md`, "Fire slowly.");
  home.write(
    `${extensions}/extension-enablement.json`,
    JSON.stringify({ kiln: { overrides: [`!${blog}/*`] } }),
  );
  const team = "<!-- @a.md --> See @b.md, and `@c.md`.";
  home.write(`${shop}/GEMINI.md`, team);
  for (const name of ["a", "b", "c"]) home.write(`${shop}/${name}.md`, `In ${name}`);
  const { given, left } = view(home, shop, "gemini");
  assert.deepEqual([given, left], [["Fire slowly.", team, "In a"], ["b.md,: unreadable"]]);
  assert.deepEqual(view(home, blog, "gemini").left, [`~/${extensions}/kiln/KILN.md: turned_off`]);
});

test("Codex's view follows its settings, and those of a project that it trusts", () => {
  const home = emptyHome();
  const [shop, blog] = [home.addProject("shop"), home.addProject("blog")];
  const trust = `[projects.${JSON.stringify(shop)}]\ntrust_level = "trusted"\n`;
  home.write(
    ".codex/config.toml",
    `developer_instructions = "Be brief."\nfeatures.memories = true\n${trust}`,
  );
  home.write(".codex/memories/memory_summary.md", "v1\n- A tip\n");
  for (const project of [shop, blog])
    home.write(`${project}/.codex/config.toml`, "memories.use_memories = false\n");
  assert.equal(home.memtend("context", shop, "--agent", "codex"), "Be brief.\n");
  assert.equal(home.memtend("context", blog, "--agent", "codex"), "Be brief.\n\nv1\n- A tip\n");

  home.memtend("promote", find(list(home), "A tip").id, "--everywhere");
  assert.match(home.read(".codex/AGENTS.md"), /- A tip/);
});

test("in a project of a named home, each agent is given what that home has", () => {
  const [home, lab] = [emptyHome(), emptyHome()];
  const files = {
    codex: [".codex/AGENTS.md", ".codex/memories/memory_summary.md"],
    openclaw: [".openclaw/workspace/AGENTS.md", ".openclaw/workspace/MEMORY.md"],
  };
  for (const [where, name] of [
    [home, "here"],
    [lab, "there"],
  ] as const) {
    where.write(".codex/config.toml", "features.memories = true\n");
    for (const file of Object.values(files).flat()) where.write(file, `${file} ${name}`);
  }
  const shop = lab.addProject("shop");
  home.memtend("home", "add", "lab", lab.root);
  for (const [agent, [rules, memory]] of Object.entries(files))
    assert.equal(home.memtend("context", shop, "--agent", agent), `${rules} there\n\n${memory} there\n`);
});

test("no import and no link opens an agent's credentials", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  const logins = ["oauth_creds.json", "mcp-oauth-tokens.json", "google_accounts.json"];
  for (const file of [...logins.map((name) => `.gemini/${name}`), ".codex/auth.json", `${shop}/.env`])
    home.write(file, "The vault code\n");
  home.write(".gemini/GEMINI.md", logins.map((name) => `@${name}`).join(" "));
  mkdirSync(home.path(".codex/memories"));
  symlinkSync(".env", `${shop}/AGENTS.md`);
  symlinkSync("../auth.json", home.path(".codex/memories/MEMORY.md"));
  for (const agent of ["gemini", "codex"])
    assert.doesNotMatch(JSON.stringify(view(home, shop, agent)), /vault/);
  assert.deepEqual(home.json("search", "vault"), []);
  assert.match(home.run(["doctor"]).stdout, /link to a file of credentials/);
});

test("the view is of the person's own agent unless they name one", () => {
  const home = emptyHome();
  home.write(".claude/CLAUDE.md", "Be brief.\n");
  assert.equal(home.memtend("context", home.root), "Be brief.\n");
});

test("a folder that holds instruction files still stands for all the stores in it", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(`${claudeProject(shop)}/pet.md`, note("pet", "A quokka"));
  for (const file of [`${shop}/AGENTS.md`, ".openclaw/workspace/AGENTS.md", ".openclaw/workspace/MEMORY.md"])
    home.write(file, "- Be brief.\n");
  const kinds = (store: string) =>
    list(home, "--store", home.path(store))
      .map(({ kind }) => kind)
      .sort();
  assert.deepEqual(kinds(shop), ["instructions", "note"]);
  assert.deepEqual(kinds(".openclaw/workspace"), ["fact", "instructions"]);
  assert.deepEqual(kinds(`${shop}/AGENTS.md`), ["instructions"]);
});

test("a file changes only when the person has chosen it", () => {
  const home = emptyHome();
  const shop = home.addProject("shop");
  home.write(`${shop}/AGENTS.md`, "Ask Quillfeather.\rAlways.\r");
  home.write(`${shop}/CLAUDE.md`, "\uFEFFAsk Quillfeather.\r\n");
  const before = seen(home).snapshot();
  home.run(["doctor", "--fix"]);
  home.run(["forget", "--text", "Quillfeather", "--yes"]);
  assert.deepEqual(home.snapshot(), before);

  const id = files(home).find(({ title }) => title === "CLAUDE.md")?.id ?? "";
  home.memtend("edit", id, "--text", "Ask Quillfeather.\nTwice.");
  home.memtend("forget", "--text", "Quillfeather", "--also", id, "--yes");
  assert.equal(home.read(`${shop}/CLAUDE.md`), "\uFEFFAsk (forgotten).\r\nTwice.\r\n");
});

test("a backup carries the person's own files, and none that git has", () => {
  const home = emptyHome();
  const shop = repository(home, { "CLAUDE.md": "The team's\n" });
  home.write(`${shop}/CLAUDE.local.md`, "Local\n");
  home.write(".claude/CLAUDE.md", "Mine @more.md\n");
  home.write(".claude/more.md", "More\n");
  home.write(".claude/rules/a.md", "A rule\n");
  home.memtend("backup", home.path("all.tar.gz"));
  const other = emptyHome();
  mkdirSync(other.path("code/shop"), { recursive: true });
  other.memtend("import", home.path("all.tar.gz"));
  assert.deepEqual(Object.keys(other.snapshot()).sort(), [
    ".claude/CLAUDE.md",
    ".claude/more.md",
    ".claude/rules/a.md",
    "code/shop/CLAUDE.local.md",
  ]);
});

test("files in a folder that was never looked in, as after an upgrade, are no news, however recent", () => {
  const home = emptyHome();
  home.write(MEMORY, "A fact\n");
  seen(home);
  home.write(".claude/CLAUDE.md", "- Be brief.\n");
  assert.deepEqual(inbox(home), []);
});

test("no tool reads or writes an instruction file", async (t) => {
  const home = emptyHome();
  home.write(MEMORY, "A fact\n");
  home.write(".dsh/AGENTS.md", "- Ask Quillfeather.\n");
  const before = seen(home).snapshot();
  const { client } = await connect(t, home);
  const change = { action: "replace", target: "instructions", match: "Quillfeather", content: "Never ask." };
  assert.equal((await client.callTool({ name: "memory_change", arguments: change })).isError, true);
  const found = await client.callTool({ name: "recall", arguments: { query: "Ask" } });
  assert.doesNotMatch(JSON.stringify(found), /Quillfeather/);
  assert.deepEqual([home.snapshot(), inbox(home)], [before, []]);
});

test("facts that are imported into a file which has changed since go under their own headings", () => {
  const file = ".codex/memories/MEMORY.md";
  const group = (name: string, ...facts: string[]) =>
    `# Task Group: ${name}\n\napplies_to: cwd=/work/${name}\n\n## Reusable knowledge\n\n- ${facts.join("\n- ")}\n`;
  const [from, to] = [emptyHome(), emptyHome()];
  from.write(file, [group("shop", "Uses cents", "Opens at nine"), group("wiki", "Is in Dutch")].join("\n"));
  to.write(file, [group("shop", "Uses cents"), group("blog", "Posts weekly")].join("\n"));
  from.memtend("backup", from.path("all.tar.gz"));
  const groups = [group("shop", "Uses cents", "Opens at nine"), group("blog", "Posts weekly")];
  for (let round = 0; round < 2; round++) {
    to.memtend("import", from.path("all.tar.gz"));
    assert.equal(to.read(file), [...groups, group("wiki", "Is in Dutch")].join("\n"));
  }
});
