// Homes with instruction files in every place that Claude Code or Codex looks, and in some where they do not.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { times } from "../support/generate/random.ts";
import { claudeProject, emptyHome, type Home, Random } from "../support/index.ts";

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
  ".claude/rules/style.md",
  ".claude/rules/deep/tests.md",
  ".claude/rules/notes.txt",
];
const GLOBAL = [
  ".claude/CLAUDE.md",
  ".claude/rules/mine.md",
  ".codex/AGENTS.md",
  ".codex/AGENTS.override.md",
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

function writeSettings(home: Home, random: Random, root: string): void {
  const options = { instructionFiles: random.pick(MODES) };
  const claude = {
    pluginConfigs: random.chance(0.3) ? { "cc-plugin-agents-md@builtin": { options } } : undefined,
    claudeMdExcludes: random.chance(0.3) ? ["**/rules/style.md", "**/code/CLAUDE.md"] : undefined,
    autoMemoryEnabled: random.chance(0.2) ? false : undefined,
  };
  home.write(".claude/settings.json", JSON.stringify(claude));
  const codex = [
    random.chance(0.4) && `project_doc_max_bytes = ${random.between(40, 200)}`,
    random.chance(0.4) && 'project_doc_fallback_filenames = ["TEAM.md", "CLAUDE.md"]',
    random.chance(0.1) && `[projects.${JSON.stringify(root)}]\ntrust_level = "untrusted"`,
  ];
  home.write(".codex/config.toml", `${codex.filter(Boolean).join("\n")}\n`);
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
  const index = times(random.pick([3, 230]), (nth) => `- memory-${nth} is kept\n`).join("");
  home.write(`${claudeProject(hasGit ? main : cwd)}/MEMORY.md`, index);
  writeSettings(home, random, main);
  return { home, cwd };
}
