// The home's size sets how many transcripts there are: 500 MB on "small", which is the default, and 5 GB on "large".
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Transcript, writeConversations } from "../../support/generate/conversations.ts";
import { Prose } from "../../support/generate/prose.ts";
import { Random, times } from "../../support/generate/random.ts";
import { binary, Home, until } from "../../support/index.ts";
import { idlePercent, inWindow, memtendApp } from "../apps.ts";
import type { Shape } from "../homes.ts";
import { medians, milliseconds, timed } from "../measure.ts";
import { python } from "../python.ts";
import { atMostTimes, timesFaster, under, type Group, type Row } from "../row.ts";

export const HOMES: Shape[] = ["small"];

const CONVERSATIONS = 1500;
const TURNS = 20;
const CROWD = 20_000;
/** In characters. */
const LONG_LINE = 8e6;
const CACHE = ".local/share/memtend/cache/conversations";
const WORDS = { rare: "quokka", common: "test" };
/** Prints the most memory that a command held, in kibibytes. */
const PEAK_MEMORY = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)`;

function megabytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) / 1e6;
}

/** The time and the most memory that it takes to index everything anew, and what that leaves on disk. */
function firstIndex(home: Home) {
  rmSync(home.path(CACHE), { recursive: true, force: true });
  const interpreter = python();
  const command = ["-c", PEAK_MEMORY, binary("memtend", home.profile), "--home", home.root, "conversations"];
  let kibibytes = 0;
  const time = milliseconds(() => (kibibytes = Number(execFileSync(interpreter, command))));
  return { time, memory: (kibibytes * 1024) / 1e6, disk: megabytesIn(home.path(CACHE)) };
}

/** Several files, so that every thread that reads holds such a line at once. */
function memoryWithLongLines(home: Home, prose: Prose): number {
  const long = "".padEnd(LONG_LINE, times(100, () => prose.slug()).join(" "));
  const transcripts = times(4, () => new Transcript(home, home.path("work/long")));
  for (const transcript of transcripts)
    transcript.ask(long).use("", "Bash", {}, long, {}).answer(long).flush();
  const { memory } = firstIndex(home);
  for (const { path } of transcripts) home.remove(path);
  return memory;
}

function ripgrep(home: Home, word: string): number {
  return milliseconds(() =>
    execFileSync("rg", ["-uu", "-i", "-c", word, home.path(".claude/projects")], { maxBuffer: 2 ** 28 }),
  );
}

/** Its first index, and each search with its daemon running. */
async function timeAgentsview(program: string, home: Home, runs: number) {
  const env = {
    PATH: process.env.PATH,
    HOME: home.root,
    DO_NOT_TRACK: "1",
    AGENTSVIEW_DISABLE_UPDATE_CHECK: "1",
  };
  const run = (args: string[], more = {}) =>
    execFileSync(program, args, {
      env: { ...env, ...more },
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    });
  const index = milliseconds(() => run(["sync"], { AGENTSVIEW_NO_DAEMON: "1" }));
  const disk = megabytesIn(home.path(".agentsview"));
  run(["daemon", "start"]);
  try {
    const search = (word: string) =>
      milliseconds(() =>
        assert.match(run(["session", "search", "--fts", "--limit", "20", word]), new RegExp(word, "i")),
      );
    return {
      index,
      disk,
      ...(await medians(2 * runs, () => ({ rare: search(WORDS.rare), common: search(WORDS.common) }))),
    };
  } finally {
    run(["daemon", "stop"]);
  }
}

/** Beside the `grep` with which a person would look for the conversation that wrote a note. */
async function timeWhy(home: Home, runs: number): Promise<Row> {
  const transcript = new Transcript(home, home.path("work/project0"));
  transcript.ask("Remember the bilby").save("bilby", "There is a bilby in the shed.").flush();
  const [{ id }] = home.json<[{ id: string }]>("search", "--exact", "bilby");
  const { ours, rg } = await medians(2 * runs, () => ({
    ours: milliseconds(() => assert.match(home.memtend("why", id), /Remember the bilby/)),
    rg: ripgrep(home, "bilby.md"),
  }));
  return { work: "`why`", value: ours, unit: "ms", peer: { name: "rg -uu -i -c", value: rg } };
}

/** From the end of an agent's turn until the window's back end gives the new note's origin. */
function timeArrival(home: Home, runs: number): Promise<number> {
  const transcript = new Transcript(home, home.path("work/project0"));
  return inWindow(home, async (page) => {
    const ask = <T>(name: string, input: unknown) => page.invoke<T>("call", { name, input });
    const { arrival } = await medians(runs, async (nth) => {
      const word = `numbat${nth}`;
      transcript.ask(`Remember ${word}`).save(word, `There is a ${word} in the garden.`).flush();
      const hasOrigin = async () => {
        const [row] = (
          await ask<{ page: { rows: { id: string; title: string }[] } }>("search", { text: word })
        ).page.rows;
        return row?.title === word && (await ask<{ origin: unknown }>("why", row.id)).origin !== null;
      };
      return { arrival: await timed(() => until("the origin", hasOrigin, { every: 20 })) };
    });
    return arrival;
  });
}

/** Two apps side by side, on homes that differ only in their transcripts. */
async function idleCost(profile: Home["profile"], prose: Prose, seconds: number): Promise<Row> {
  const [crowded, bare] = [new Home(profile), new Home(profile)];
  for (const home of [crowded, bare]) writeConversations(home, prose, 1, 1);
  for (let nth = 0; nth < CROWD; nth++)
    new Transcript(crowded, crowded.path(`work/project${nth % 100}`)).ask(prose.paragraph()).flush();
  const percentOn = (home: Home) => idlePercent(memtendApp(home), seconds);
  const [value, withOne] = await Promise.all([percentOn(crowded), percentOn(bare)]);
  for (const home of [crowded, bare]) home.remove(".");
  const work = `Idle for ${seconds} s with ${CROWD.toLocaleString("en")} transcripts`;
  return { work, value, unit: "% of a core", peer: { name: "with one", value: withOne }, target: under(0.1) };
}

export const conversations: Group = async ({ home, size, seed, runs, idleSeconds, agentsview }) => {
  const isLarge = size === "large";
  const prose = new Prose(new Random(seed), 365, new Date());
  const withLongLines = memoryWithLongLines(home, prose);
  writeConversations(home, prose, CONVERSATIONS * (isLarge ? 10 : 1), TURNS);
  const amount = `${Math.round(megabytesIn(home.path(".claude/projects")))} MB`;

  const first = await medians(isLarge ? 1 : 3, () => firstIndex(home));
  const theirs = agentsview && !isLarge ? await timeAgentsview(agentsview, home, runs) : undefined;
  const peer = (value?: number) => (value === undefined ? undefined : { name: "agentsview", value });
  const rows: Row[] = [
    {
      work: `First index of ${amount} of transcripts`,
      value: first.time,
      unit: "ms",
      peer: peer(theirs?.index),
      target: timesFaster(10),
    },
    {
      work: "That index on disk",
      value: first.disk,
      unit: "MB",
      peer: peer(theirs?.disk),
      target: atMostTimes(0.25),
    },
    { work: "Most memory while indexing", value: first.memory, unit: "MB", target: under(150) },
    { work: "The same, with lines of 8 MB", value: withLongLines, unit: "MB", target: under(150) },
  ];

  for (const sort of ["rare", "common"] as const) {
    const word = WORDS[sort];
    const { ours, rg } = await medians(2 * runs, () => ({
      ours: milliseconds(() =>
        assert.match(home.memtend("search", "--conversations", word), new RegExp(word, "i")),
      ),
      rg: ripgrep(home, word),
    }));
    const row = { work: `\`search --conversations\`, a ${sort} word`, value: ours, unit: "ms" } as const;
    rows.push({
      ...row,
      peer: { name: "rg -uu -i -c", value: rg },
      target: timesFaster(isLarge ? 10 : 3),
    });
    if (theirs)
      rows.push({
        ...row,
        work: `The same, a ${sort} word`,
        peer: peer(theirs[sort]),
        target: timesFaster(3),
      });
  }
  rows.push(await timeWhy(home, runs), {
    work: "A new turn to its origin, in the app",
    value: await timeArrival(home, runs),
    unit: "ms",
    target: under(1000),
  });
  if (!isLarge) rows.push(await idleCost(home.profile, prose, idleSeconds));
  return rows;
};
