// What agents and the person do to a home.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { type Item, MEMORY, type Reply } from "../../commands/steps.ts";
import { fakeAgent } from "../../support/audit.ts";
import { Transcript } from "../../support/generate/conversations.ts";
import { EVOLVE, type Home, joinEntries, succeeded, withEvolveLock } from "../../support/index.ts";
import { FULL } from "../scale.ts";
import { copiesIn, isHidden, type Memory, RULE_FILES, type World } from "./world.ts";

type Step = (world: World, home: Home) => Promise<void>;

export interface Row extends Item {
  asks_to_forget: boolean;
  proposal: { by_sync?: boolean; grounds?: object } | null;
}

export interface Round {
  pushed: boolean;
  operation: number | null;
}

/** Agents go on working in a project for a while after it is hidden. */
const someProject = ({ random, projects }: World) => random.pick(projects.slice(-3));

async function saveEntry(home: Home, path: string, entry: string): Promise<void> {
  const add = () => home.replace(path, joinEntries([...home.entries(path), entry]));
  await withEvolveLock(home.path(`${path}/..`), add);
}

const agentSaves: Step = async (world, home) => {
  const sort = world.random.pick(["note", "note", "fact", "log"]);
  const project = someProject(world);
  const { text } = world.invent(home, sort === "fact" ? undefined : project);
  world.count("saves");
  if (sort === "fact") return saveEntry(home, MEMORY, `[2026-01-01] ${text}`);
  if (sort === "log")
    return saveEntry(home, `${EVOLVE}/daily/2026-01-05.md`, `[09:00] [${project.name}] ${text}`);

  // The stand-in for an auditing agent faults every such note.
  const name = `staging-${world.memories.size}`;
  const transcript = new Transcript(home, home.path(`code/${project.name}`));
  transcript.ask(`Remember: ${text}`).save(name, `${text}\n\nIt is on port 5433.`).answer("Noted.").flush();
  home.append(`${transcript.folder}/memory/MEMORY.md`, `- [${name}](${name}.md) — a note\n`);
};

const sync: Step = async (world, home) => {
  const saving = agentSaves(world, home);
  if (!FULL) await saving;
  const [round] = await Promise.all([world.risk<Round>(home, "sync"), saving]);
  world.noteRound(home, round !== undefined);
  if (!round?.operation || world.random.chance(0.8)) return;
  const { operation } = await world.json<Reply>(home, "undo", String(round.operation));
  await world.json(home, "undo", String(operation?.id));
  world.count("undos");
};

const index: Step = async (world, home) => {
  await world.risk(home, "search", "--conversations", "remember");
  world.count("indexings");
};

const audit: Step = async (world, home) => {
  const project = world.projects.findLast(({ hiddenOn }) => hiddenOn.size === 0) ?? assert.fail();
  const args = ["audit", "--agent", "claude", "--project", home.path(`code/${project.name}`), "--yes"];
  const running = home.start(args, { env: fakeAgent(home, { reports: 99, exit: 0 }) });
  if (!FULL) await running.ended;
  await agentSaves(world, home);
  succeeded(await running.ended);
  world.count("audits");
};

const isFree = (memory: Memory, home: Home) => !memory.isClaimed || memory.writer === home;

/** A command that was killed must have done all of its work or none. */
async function change(world: World, home: Home, memory: Memory, args: string[], wanted: string[]) {
  const reply = await world.risk<Reply>(home, ...args);
  if (!reply) await world.json(home, "log");
  const found = copiesIn(home).get(memory.tag) ?? [];
  if (reply || !isDeepStrictEqual(found, memory.copies)) assert.deepEqual(found, wanted, args.join(" "));
  Object.assign(memory, { copies: found, writer: home, isClaimed: true });
  return reply?.operation;
}

/** Edits, deletes, archives or promotes, and may undo that at once or after a round. */
const tend: Step = async (world, home) => {
  const picked = await world.pick(home, (memory) => isFree(memory, home) && !isHidden(memory));
  if (!picked) return;
  const { item, memory } = picked;
  const before = memory.copies;
  const version = Number(/ v(\d+)\./.exec(item.text)?.[1]);
  const edited = item.text.replace(` v${version}.`, ` v${version + 1}.`);
  const [archived, rules] = [`archive v${version}`, RULE_FILES.map(() => `rule v${version}`)];
  const choices: [string, string[], string[]][] = [
    ["edit", ["--text", edited], [`memory v${version + 1}`]],
    ["edit", ["--text", edited], [`memory v${version + 1}`]],
    ["delete", [], []],
    ["archive", [], [archived]],
    ["promote", ["--everywhere", "--widen"], [archived, ...rules]],
  ];
  const [verb, options, wanted] = world.random.pick(item.kind === "log" ? choices.slice(0, 3) : choices);
  memory.wasPromoted ||= verb === "promote";
  const operation = await change(world, home, memory, [verb, item.id, ...options], wanted);
  world.count(`${verb}s`);

  if (!operation || world.random.chance(0.6)) return;
  if (world.random.chance(0.5)) await sync(world, home);
  if (isHidden(memory)) return;
  await change(world, home, memory, ["undo", String(operation.id)], before);
  world.count("undos");
};

/** Approves one of an audit's proposals. */
const review: Step = async (world, home) => {
  for (const row of await world.json<Row[]>(home, "inbox")) {
    const memory = world.memoryIn(row.text);
    if (!row.proposal?.grounds || !memory || !isFree(memory, home) || memory.forgottenOn.size > 0) continue;
    Object.assign(memory, { writer: home, isClaimed: true });
    const isOutdated = (await world.run(home, "approve", row.id)).status !== 0;
    if (isOutdated) await world.json(home, "reject", row.id);
    return world.count("proposals");
  }
};

const hide: Step = async (world, home) => {
  const project = someProject(world);
  if (project.hiddenOn.size === 0 && world.random.chance(0.5)) {
    await world.json(home, "store", "hide", home.path(`code/${project.name}`));
    project.hiddenOn.add(home);
    world.addProject();
  } else {
    const picked = await world.pick(home, (memory, { kind }) => kind === "note" && isFree(memory, home));
    if (!picked) return;
    await world.json(home, "store", "hide", picked.item.path);
    picked.memory.hiddenOn.add(home);
  }
  world.count("hidings");
};

/** Ticks the copies that the preview offers, and tries until it is done. */
export async function forgetAll(world: World, home: Home, ...what: string[]): Promise<void> {
  for (let isDone = false; !isDone;) {
    const preview = await world.run(home, "forget", ...what, "--dry-run");
    if (preview.stdout.includes('"code":"not_found"')) return;
    const { choices } = JSON.parse(succeeded(preview)) as { choices: { id: string }[] };
    // A row's own item is offered if it took the forgotten one's place, but it may be another memory.
    const also = choices.filter(({ id }) => id !== what[0]).flatMap(({ id }) => ["--also", id]);
    isDone = (await world.risk(home, "forget", ...what, "--yes", ...also)) !== undefined;
  }
}

/** Unlike other changes, it may cross one that the other home has made. */
const forget: Step = async (world, home) => {
  const picked = await world.pick(home, (memory) => !isHidden(memory));
  if (!picked) return;
  const { item, memory } = picked;
  await forgetAll(world, home, ...(world.random.chance(0.7) ? [item.id] : ["--text", memory.tag]));
  memory.forgottenOn.add(home);
  world.count("forgets");
};

const WEIGHTS: [Step, number][] = [
  [agentSaves, 5],
  [sync, 8],
  [tend, 7],
  [index, 2],
  [audit, 1],
  [review, 1],
  [hide, 1],
  [forget, 2],
];

/** Every step, the more usual ones several times. */
export const STEPS = WEIGHTS.flatMap(([step, weight]) => Array<Step>(weight).fill(step));
