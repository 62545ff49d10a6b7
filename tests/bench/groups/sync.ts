import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DELIMITER, emptyRemote, EVOLVE, Home, temporaryFolder } from "../../support/index.ts";
import { milliseconds } from "../measure.ts";
import { plain, timesFaster, type Group, type Row } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

const ROUNDS = 9;

/** One program's sync, which has been set up and has run once. */
interface Syncer {
  /** Memory Evolve's folder. */
  root: string;
  /** A whole process, from fetch to push. Memory Evolve syncs one set of files at a time. */
  round(set: "memory" | "daily"): void;
}

function median(run: (nth: number) => number): number {
  const times = Array.from({ length: ROUNDS }, (_, nth) => run(nth));
  return times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
}

function memtendIn(home: Home): Syncer {
  home.memtend("sync", "setup", emptyRemote(), "--yes");
  return { root: home.path(EVOLVE), round: () => home.memtend("sync") };
}

function evolveOnCopyOf(home: Home, checkout: string): Syncer {
  const root = temporaryFolder("evolve");
  cpSync(home.path(EVOLVE), root, { recursive: true });
  const worker = (...words: string[]) =>
    execFileSync(process.execPath, [join(checkout, "scripts/sync-worker.mjs"), ...words], {
      env: { PATH: process.env.PATH, HOME: home.path("") },
    });
  worker("global-init", root, emptyRemote());
  const file = join(root, "PROVENANCE");
  const provenance = JSON.parse(readFileSync(file, "utf8")) as object;
  writeFileSync(file, `${JSON.stringify({ ...provenance, tracks: { memory: true, daily: true } })}\n`);

  const round: Syncer["round"] = (set) => {
    const branch = set === "daily" ? "daily" : "memory-global";
    worker("sync", root, `dsh-shared/${branch}`, `${set}-global`, `${set}-global`, "--push");
  };
  round("memory");
  round("daily");
  return { root, round };
}

function nothingToDo(syncer: Syncer): number {
  return median(() => milliseconds(() => syncer.round("daily")));
}

/** An agent has saved one fact. */
function oneChange(syncer: Syncer): number {
  return median((nth) => {
    const file = join(syncer.root, "MEMORY.md");
    const fact = `[2026-01-01] Deploys of service ${nth} go out on Mondays`;
    writeFileSync(file, `${readFileSync(file, "utf8").trimEnd()}${DELIMITER}${fact}\n`);
    return milliseconds(() => syncer.round("memory"));
  });
}

function yearOfDailyFiles(profile: Home["profile"]): Home {
  const home = new Home(profile);
  home.write(`${EVOLVE}/MEMORY.md`, "[2025-01-01] Prices are stored in cents\n");
  for (let day = 1; day <= 365; day += 1) {
    const date = new Date(Date.UTC(2025, 0, day)).toISOString().slice(0, 10);
    home.write(`${EVOLVE}/daily/${date}.md`, `[09:00] [shop] Worked on the checkout, day ${day}\n`);
  }
  return home;
}

/** Whole processes, with a remote in a folder. */
export const sync: Group = ({ home, evolve }) => {
  const year = yearOfDailyFiles(home.profile);
  const peer = evolve === undefined ? undefined : evolveOnCopyOf(year, evolve);
  const own = memtendIn(year);
  const beside = (work: string, time: (syncer: Syncer) => number, factor: number): Row => ({
    work,
    value: time(own),
    unit: "ms",
    peer: peer && { name: "Memory Evolve's sync", value: time(peer) },
    target: timesFaster(factor),
  });
  const rows = [
    beside("`memtend sync`, nothing to do, 365 daily files", nothingToDo, 10),
    beside("`memtend sync`, one change, 365 daily files", oneChange, 2),
  ];

  const start = performance.now();
  const whole = memtendIn(home);
  const figures = {
    "`memtend sync setup`": performance.now() - start,
    "`memtend sync`, nothing to do": nothingToDo(whole),
    "`memtend sync`, one change": oneChange(whole),
  };
  home.memtend("sync", "off");
  return [...rows, ...plain(figures)];
};
