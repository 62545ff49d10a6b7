// The home of someone who has only Claude Code, and a terminal to use it from.
import { binary, claudeProject, Home, jsonLines, type Outcome, run } from "../support/index.ts";

export const needsTerminal = { skip: process.platform !== "linux" && "needs script" };

export class ClaudeHome extends Home {
  constructor() {
    super();
    for (const project of ["shop", "blog"]) {
      const cwd = this.repository(project);
      this.write(`${claudeProject(cwd)}/../chat.jsonl`, jsonLines([{ type: "user", cwd }]));
      this.write(this.noteFile(project, "MEMORY"), "");
    }
    this.addNote("shop", "staging", "Staging database", "Staging listens on port 5433.");
    this.addNote("shop", "deploy", "How to deploy", "Deploy the shop from the release branch.");
    this.addNote("blog", "deploy", "How to deploy", "A push publishes every post that has a date.");
    this.write(".claude/CLAUDE.md", "- Answer briefly.\n");
  }

  /** Makes a git repository with a folder `src`, and gives its path. */
  repository(name: string): string {
    this.write(`code/${name}/.git/HEAD`, "ref: refs/heads/main\n");
    this.write(`code/${name}/src/main.ts`, "");
    return this.path(`code/${name}`);
  }

  noteFile(project: string, name: string): string {
    return `${claudeProject(this.path(`code/${project}`))}/${name}.md`;
  }

  /** A note with no title is left out of the index. */
  addNote(project: string, name: string, title: string | undefined, text: string): void {
    const head = `---\nname: ${name}\ndescription: About ${name}\nmetadata:\n  type: reference\n---`;
    this.write(this.noteFile(project, name), `${head}\n\n${text}\n`);
    if (title) this.append(this.noteFile(project, "MEMORY"), `- [${title}](${name}.md) — About ${name}\n`);
  }

  /** Runs `memtend` on a terminal in `folder`. `editor` is a shell script, which is given the file as `$1`. */
  atTerminal(folder: string, args: string, editor = "exit 9"): Outcome {
    this.write(".cache/editor", editor);
    const env = { MEMTEND: binary("memtend"), NO_COLOR: "1", EDITOR: `sh "${this.path(".cache/editor")}"` };
    const command = `stty cols 200 rows 50; "$MEMTEND" --home "$HOME" ${args}`;
    const outcome = run("script", ["-qec", command, "/dev/null"], this.root, { env, cwd: this.path(folder) });
    return { ...outcome, stdout: outcome.stdout.replaceAll("\r", "") };
  }
}
