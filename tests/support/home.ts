import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { binary, REPOSITORY, TESTED, type Profile } from "./binaries.ts";
import { run, start, succeeded, type Outcome, type Running, type RunOptions } from "./command.ts";
import { EVOLVE, GLOBAL_NOTES, GRAPH, parseEntries, WORKSPACES } from "./layout.ts";
import { temporaryFolder } from "./temporary.ts";

/** The folders of `tests/data/samples`, and where a sample home has them. */
const SAMPLES = {
  evolve: EVOLVE,
  "notes-en": GLOBAL_NOTES,
  "notes-zh": "code/灯塔 绘本/.engramory-memory",
  "claude-code": ".claude",
  graph: dirname(GRAPH),
};

export type Sample = keyof typeof SAMPLES;

/** Memtend's own data and the toolkit's caches, on each platform. */
const OWN_DATA = new Set([".local", ".cache", ".config", "Library", "AppData"]);

/** A throw-away home folder. Paths given to its methods are relative to it, or absolute. */
export class Home {
  readonly root = temporaryFolder("home");
  readonly #workspaces: Record<string, { path: string; title: string }> = {};

  constructor(readonly profile: Profile = TESTED) {}

  path(path: string): string {
    return resolve(this.root, path);
  }

  exists(path: string): boolean {
    return fs.existsSync(this.path(path));
  }

  read(path: string): string {
    return fs.readFileSync(this.path(path), "utf8");
  }

  /** The §-separated entries of a file; none if it is missing. */
  entries(path: string): string[] {
    return this.exists(path) ? parseEntries(this.read(path)) : [];
  }

  write(path: string, content: string | Uint8Array): void {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), content);
  }

  /** Saves as agents do: a sibling temporary file, renamed over the old one. */
  replace(path: string, content: string | Uint8Array): void {
    const temporary = `${this.path(path)}.tmp.${process.pid}`;
    this.write(temporary, content);
    fs.renameSync(temporary, this.path(path));
  }

  append(path: string, text: string): void {
    fs.appendFileSync(this.path(path), text);
  }

  remove(path: string): void {
    fs.rmSync(this.path(path), { recursive: true });
  }

  /** Makes `code/<name>` a git repository that dsh has as a workspace, and gives its absolute path. */
  addProject(name: string, branch = "main"): string {
    const project = this.path(join("code", name));
    this.write(join(project, ".git/HEAD"), `ref: refs/heads/${branch}\n`);
    for (const folder of ["objects", "refs"]) fs.mkdirSync(join(project, ".git", folder));
    const workspaces = this.#workspaces;
    workspaces[`w${Object.keys(workspaces).length}`] = { path: project, title: name };
    const unit = { name: "workspace", version: 2 };
    const global = { workspaceIds: Object.keys(workspaces) };
    this.write(WORKSPACES, JSON.stringify({ unit, global, tables: { workspaces } }));
    return project;
  }

  /**
   * Every file and link of the agents, by path, for `assert.deepEqual`. A value is the permission bits and
   * the exact content: as text if it is UTF-8, so that a failure reads as a diff, and else in hex.
   */
  snapshot(): Record<string, string> {
    // A commit under way has a lock or staged files about, and ends in milliseconds. Those of a dead one stay.
    for (const deadline = Date.now() + 500; Date.now() < deadline;) {
      try {
        const files = this.#files();
        if (!Object.keys(files).some((path) => /\.memory\.lock$|\.memtend-\w+\.tmp$/.test(path)))
          return files;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
    return this.#files();
  }

  #files(): Record<string, string> {
    const files: Record<string, string> = {};
    const visit = (path: string): void => {
      const stat = fs.lstatSync(this.path(path));
      if (stat.isDirectory()) {
        for (const name of fs.readdirSync(this.path(path))) visit(join(path, name));
      } else if (stat.isSymbolicLink()) {
        files[path] = `link ${fs.readlinkSync(this.path(path))}`;
      } else if (stat.isFile()) {
        const bytes = fs.readFileSync(this.path(path));
        const encoding = Buffer.from(bytes.toString()).equals(bytes) ? "utf8" : "hex";
        files[path] = `${(stat.mode & 0o777).toString(8)} ${encoding} ${bytes.toString(encoding)}`;
      }
    };
    for (const name of fs.readdirSync(this.root)) if (!OWN_DATA.has(name)) visit(name);
    return files;
  }

  /** Runs `memtend` on this home to its end, whatever its exit status. */
  run(args: string[], options?: RunOptions): Outcome {
    return run(binary("memtend", this.profile), ["--home", this.root, ...args], this.root, options);
  }

  /** Starts `memtend` on this home, to race it or to kill it. */
  start(args: string[], options?: RunOptions): Running {
    return start(binary("memtend", this.profile), ["--home", this.root, ...args], this.root, options);
  }

  /** What a `memtend` command prints. Throws unless it succeeds. */
  memtend(...args: string[]): string {
    return succeeded(this.run(args));
  }

  /** What a `memtend` command prints with `--json`. Throws unless it succeeds. */
  json<T = unknown>(...args: string[]): T {
    return JSON.parse(this.memtend("--json", ...args)) as T;
  }
}

export function emptyHome(): Home {
  return new Home();
}

/** A home with the named samples, or with all of them. */
export function sampleHome(...samples: Sample[]): Home {
  const home = new Home();
  for (const sample of samples.length > 0 ? samples : (Object.keys(SAMPLES) as Sample[])) {
    if (sample === "notes-zh") home.addProject("灯塔 绘本");
    fs.cpSync(join(REPOSITORY, "tests/data/samples", sample), home.path(SAMPLES[sample]), {
      recursive: true,
    });
  }
  return home;
}
