// Two synced homes, and a model of what each memory in them must be.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { type Item, MEMORY } from "../../commands/steps.ts";
import { Transcript } from "../../support/generate/conversations.ts";
import { times } from "../../support/generate/random.ts";
import { emptyHome, emptyRemote, type Home, type Outcome, type Random, until } from "../../support/index.ts";
import { FULL } from "../scale.ts";

export const RULE_FILES = [".claude/CLAUDE.md", ".dsh/AGENTS.md"];
const TAG = /zq[0-9a-f]{8}x/;

export interface Project {
  name: string;
  /** The homes that must send nothing of it. */
  hiddenOn: Set<Home>;
}

export interface Memory {
  /** A word that nothing else has. */
  tag: string;
  project?: Project;
  /** As `copiesIn` must find it. */
  copies: string[];
  /** The home that wrote it last. */
  writer: Home;
  /** Until the homes next agree, only that one changes it, since a conflict has no single right outcome. */
  isClaimed: boolean;
  hiddenOn: Set<Home>;
  forgottenOn: Set<Home>;
  /** Its words were copied to a rule, which neither hiding nor another home's Forget takes along. */
  wasPromoted: boolean;
  /** A round that was free to send it has run since the homes last agreed. */
  mayHaveLeft: boolean;
}

export const isHidden = ({ hiddenOn, project }: Memory) => hiddenOn.size + (project?.hiddenOn.size ?? 0) > 0;

/** By tag: the place and version of each copy in a home's files, such as "archive v2". */
export function copiesIn(home: Home): Map<string, string[]> {
  const copies = new Map<string, string[]>();
  for (const [path, text] of Object.entries(home.snapshot())) {
    if (!path.endsWith(".md")) continue;
    const place = RULE_FILES.includes(path) ? "rule" : path.includes("archive") ? "archive" : "memory";
    for (const [, tag = "", version] of text.matchAll(new RegExp(`(${TAG.source}) .* (v\\d+)\\.`, "g")))
      copies.set(tag, [...(copies.get(tag) ?? []), `${place} ${version}`].sort());
  }
  return copies;
}

export class World {
  readonly remote = emptyRemote();
  readonly homes = [emptyHome(), emptyHome()] as const;
  readonly projects: Project[] = [];
  readonly memories = new Map<string, Memory>();
  /** How often each thing was done. */
  readonly counts: Record<string, number> = {};
  /** By command: how long it lately took, so that kills land inside it. */
  readonly #lengths = new Map<string, number>();

  constructor(readonly random: Random) {
    this.addProject();
    this.addProject();
    for (const [nth, home] of this.homes.entries()) {
      home.write(MEMORY, "[2026-01-01] Uses fish\n");
      for (const file of RULE_FILES) home.write(file, "## Rules\n\n- Be brief.\n");
      home.memtend("sync", "setup", this.remote, "--name", `home${nth}`, "--yes");
    }
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  addProject(): void {
    const name = `project${this.projects.length}`;
    this.projects.push({ name, hiddenOn: new Set() });
    for (const home of this.homes) {
      const folder = home.addProject(name);
      home.write(`${folder}/.git/config`, `[remote "origin"]\n\turl = git@git.example:ada/${name}.git\n`);
      home.write(`${folder}/config/database.yml`, "staging:\n  host: pooler\n  port: 6543\n");
      new Transcript(home, folder).ask("Hello").answer("Hello.").flush();
    }
  }

  /** Enters a memory that an agent is about to save, and gives its tag and its text. */
  invent(writer: Home, project?: Project): { tag: string; text: string } {
    const tag = `zq${this.random.hex()}x`;
    const marks = { hiddenOn: new Set<Home>(), forgottenOn: new Set<Home>() };
    const past = { isClaimed: false, wasPromoted: false, mayHaveLeft: false };
    this.memories.set(tag, { tag, project, writer, copies: ["memory v0"], ...marks, ...past });
    return { tag, text: `${tag} ${times(5, () => `w${this.random.hex()}`).join(" ")} v0.` };
  }

  memoryIn(text: string): Memory | undefined {
    return this.memories.get(TAG.exec(text)?.[0] ?? "");
  }

  /** One of the items that a home shows, with its memory. */
  async pick(home: Home, suits: (memory: Memory, item: Item) => boolean) {
    const items = await this.json<Item[]>(home, "list");
    const found = items.flatMap((item) => {
      const memory = ["note", "fact", "log"].includes(item.kind) ? this.memoryIn(item.text) : undefined;
      return memory?.forgottenOn.size === 0 && suits(memory, item) ? [{ item, memory }] : [];
    });
    // In the order of their tags, since that of the list differs with the homes' paths.
    found.sort((a, b) => a.memory.tag.localeCompare(b.memory.tag));
    return found.length > 0 ? this.random.pick(found) : undefined;
  }

  /** A lock that died before it could name its holder is honoured for a while, so a command may have to wait. */
  run(home: Home, ...args: string[]): Promise<Outcome> {
    return until(`the lock for ${args[0]}`, async () => {
      const outcome = await home.start(["--json", ...args]).ended;
      return !outcome.stdout.includes('"code":"busy"') && outcome;
    });
  }

  async json<T>(home: Home, ...args: string[]): Promise<T> {
    const { status, stdout, stderr } = await this.run(home, ...args);
    assert.equal(status, 0, `${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout) as T;
  }

  /** Runs a command, and in the full form tries to kill one in three. Gives nothing if it did not get to its end. */
  async risk<T>(home: Home, ...args: string[]): Promise<T | undefined> {
    const [command = "", start] = [args[0], performance.now()];
    const [isRisked, share] = [this.random.chance(1 / 3), this.random.next()];
    if (!isRisked || !FULL) {
      const reply = await this.json<T>(home, ...args);
      this.#lengths.set(command, performance.now() - start);
      return reply;
    }
    const running = home.start(["--json", ...args]);
    await Promise.race([pause(share * (this.#lengths.get(command) ?? 50)), running.ended]);
    running.process.kill("SIGKILL");
    const { status, stdout } = await running.ended;
    if (status === null) this.count("kills");
    return status === 0 ? (JSON.parse(stdout) as T) : undefined;
  }

  /** Enters a round on `home`, which may have been cut short. */
  noteRound(home: Home, wasFinished: boolean): void {
    this.count("rounds");
    for (const tag of copiesIn(home).keys()) {
      const memory = this.memories.get(tag) ?? assert.fail(`${tag} came from nowhere`);
      const bans = [memory.hiddenOn, memory.project?.hiddenOn, memory.forgottenOn];
      memory.mayHaveLeft ||= !bans.some((homes) => homes?.has(home));
    }
    // The other home hears of what is hidden before it sends anything more.
    for (const { hiddenOn } of wasFinished ? [...this.projects, ...this.memories.values()] : [])
      if (hiddenOn.has(home)) this.homes.forEach((other) => hiddenOn.add(other));
  }
}
