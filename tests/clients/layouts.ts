// Homes with instruction files in every place that Claude Code, Codex or Gemini CLI looks, and in some where they do not.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, type Home, Random } from "../support/index.ts";
import { GEMINI_SETTINGS } from "./clients.ts";

export interface Layout {
  home: Home;
  cwd: string;
}

const IN_FOLDER = [
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "CLAUDE.local.md",
  "AGENTS.md",
  "AGENTS.override.md",
  ".claude/AGENTS.md",
  "TEAM.md",
  "GEMINI.md",
  ".claude/rules/style.md",
  ".claude/rules/deep/tests.md",
  ".claude/rules/notes.txt",
];
const GLOBAL = [
  ".claude/CLAUDE.md",
  ".claude/rules/mine.md",
  ".codex/AGENTS.md",
  ".codex/AGENTS.override.md",
  ".gemini/GEMINI.md",
];
const MODES = ["claude-md-or-agents-md", "claude-md-and-agents-md", "claude-md", "managed-only"];

export function git(folder: string, ...args: string[]): void {
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: folder,
    stdio: "ignore",
  });
}

/** A project that git really knows, with some committed files. */
export function repository(home: Home, committed: Record<string, string>): string {
  const shop = home.addProject("shop");
  for (const [name, text] of Object.entries(committed)) home.write(`${shop}/${name}`, text);
  git(shop, "init");
  git(shop, "add", ".");
  git(shop, "commit", "--allow-empty", "--message=First");
  return shop;
}

class Writer {
  #count = 0;

  constructor(
    readonly home: Home,
    readonly random: Random,
  ) {}

  /** A file that says something of its own, saved in one of the ways that people save them. */
  file(path: string, depth = 0): void {
    const { random } = this;
    const own = `rule-${++this.#count}`;
    const lines = [`# Part ${own}`, "", `- Follow ${own}. 请遵守。`];
    if (random.chance(0.3)) lines.push("", `<!-- aside ${own} -->`, "", `After ${own} <!-- inline -->.`);
    if (random.chance(0.2)) lines.push("", "```", `@unread-${own}.md`, "```");
    if (random.chance(0.1))
      lines.push("", ...times(500, (nth) => `- Long ${own}, line ${nth}: 很长的一行。`));
    if (depth < 6 && random.chance(depth > 0 ? 0.6 : 0.35)) {
      const name = `${random.pick(["", "./", "docs/", "../"])}${own}.md`;
      lines.push("", random.pick([`@${name}`, `See @${name}, please.`, `- **@${name}**`]));
      if (this.home.path(`${dirname(path)}/${name}`).startsWith(this.home.root))
        this.file(this.home.path(`${dirname(path)}/${name}`), depth + 1);
    }
    if (random.chance(0.25))
      lines.unshift("---", random.pick(['paths:\n  - "src/**"', "description: Style", 'paths: "**"']), "---");
    let text = random.chance(0.08) ? " \n" : `${lines.join("\n")}\n`;
    if (random.chance(0.15)) text = text.replaceAll("\n", "\r\n");
    this.home.write(path, random.chance(0.1) ? `\uFEFF${text}` : text);
  }

  folder(folder: string, density: number): void {
    for (const name of IN_FOLDER) if (this.random.chance(density)) this.file(`${folder}/${name}`);
  }
}

/** Where an agent starts. */
interface Start {
  cwd: string;
  /** The repository's main checkout, or else `cwd`. */
  project: string;
}

function setUpClaude({ home, random }: Writer, { project }: Start): void {
  const options = { instructionFiles: random.pick(MODES) };
  const settings = {
    pluginConfigs: random.chance(0.3) ? { "cc-plugin-agents-md@builtin": { options } } : undefined,
    claudeMdExcludes: random.chance(0.3) ? ["**/rules/style.md", "**/code/CLAUDE.md"] : undefined,
    autoMemoryEnabled: random.chance(0.2) ? false : undefined,
    autoMemoryDirectory: random.chance(0.2) ? "~/moved" : undefined,
  };
  home.write(".claude/settings.json", JSON.stringify(settings));
  for (const folder of [claudeProject(project), "moved"]) {
    const lines = times(random.pick([3, 230]), (nth) => `- memory-${nth} of ${basename(folder)} is kept\n`);
    home.write(`${folder}/MEMORY.md`, lines.join(""));
  }
}

function setUpCodex({ home, random }: Writer, { cwd, project }: Start): void {
  const some = (...lines: [chance: number, line: string][]) =>
    lines.map(([chance, line]) => (random.chance(chance) ? `${line}\n` : "")).join("");
  const trust = random.pick(["trusted", "trusted", "trusted", "untrusted"]);
  const own = some(
    [0.4, `project_doc_max_bytes = ${random.between(40, 200)}`],
    [0.4, 'project_doc_fallback_filenames = ["TEAM.md", "CLAUDE.md"]'],
    [0.15, 'project_root_markers = ["cart"]'],
    [0.3, 'developer_instructions = "Setting: be brief."'],
    [0.2, 'model_instructions_file = "base.md"'],
    [0.8, "features.memories = true"],
    [0.2, 'memories.version = "v2"'],
    [0.6, `[projects.${JSON.stringify(project)}]\ntrust_level = "${trust}"`],
  );
  home.write(".codex/config.toml", own);
  home.write(".codex/base.md", "Setting: you are a potter.\n");
  home.write(
    `${cwd}/.codex/config.toml`,
    some(
      [0.3, "project_doc_max_bytes = 120"],
      [0.3, 'developer_instructions = "Setting: be thorough."'],
      [0.3, "memories.use_memories = false"],
    ),
  );
  for (const folder of ["memories", "memories_v2"]) {
    const lines = times(random.pick([3, 500]), (nth) => `- Tip ${nth} of ${folder}: 记住这一条。\n`);
    home.write(`.codex/${folder}/memory_summary.md`, `v1\n\n## General Tips\n\n${lines.join("")}`);
  }
}

function setUpGemini(writer: Writer, { cwd, project }: Start): void {
  const { home, random } = writer;
  const context = {
    fileName: random.pick([undefined, "AGENTS.md", ["TEAM.md", "CLAUDE.md"]]),
    memoryBoundaryMarkers: random.chance(0.2) ? ["cart"] : undefined,
  };
  home.write(".gemini/settings.json", JSON.stringify({ ...GEMINI_SETTINGS, context }));
  home.write(".gemini/projects.json", JSON.stringify({ projects: { [cwd]: "here" } }));
  home.write(".gemini/tmp/here/.project_root", cwd);
  home.write(`.gemini/tmp/here/memory/${random.pick(["MEMORY.md", "GEMINI.md"])}`, "- A private fact.\n");
  const manifest = { name: "kiln", version: "1", contextFileName: random.pick([undefined, "KILN.md"]) };
  home.write(".gemini/extensions/kiln/gemini-extension.json", JSON.stringify(manifest));
  for (const name of ["GEMINI.md", "KILN.md"]) writer.file(home.path(`.gemini/extensions/kiln/${name}`));
  const overrides = random.pick([[], [`!${project}/*`], [`!${home.root}/*`, `${project}/`]]);
  home.write(".gemini/extensions/extension-enablement.json", JSON.stringify({ kiln: { overrides } }));
}

export function layout(seed: number): Layout {
  const home = emptyHome();
  const random = new Random(seed);
  const writer = new Writer(home, random);
  const main = home.path("code/shop");
  mkdirSync(main, { recursive: true });
  let root = main;
  const hasGit = random.chance(0.85);
  if (hasGit) {
    git(main, "init");
    git(main, "commit", "--allow-empty", "--message=First");
    if (random.chance(0.3)) {
      root = random.pick([`${main}/.claude/worktrees/fix`, home.path("code/shop-fix")]);
      git(main, "worktree", "add", root);
      writer.folder(main, 0.3);
    }
  }
  const cwd = random.pick([root, root, `${root}/web`, `${root}/web/cart`]);
  mkdirSync(cwd, { recursive: true });
  for (const name of GLOBAL) if (random.chance(0.5)) writer.file(home.path(name));
  writer.folder(home.path("code"), 0.12);
  writer.folder(root, 0.35);
  writer.folder(`${root}/web`, 0.2);
  writer.folder(`${root}/web/cart`, 0.2);
  if (home.exists(`${root}/AGENTS.md`) && !home.exists(`${root}/CLAUDE.md`) && random.chance(0.4))
    symlinkSync("AGENTS.md", `${root}/CLAUDE.md`);
  for (const setUp of [setUpClaude, setUpCodex, setUpGemini])
    setUp(writer, { cwd, project: hasGit ? main : cwd });
  return { home, cwd };
}
