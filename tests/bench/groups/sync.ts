import { execFileSync } from "node:child_process";
import { emptyHome, EVOLVE, type Home } from "../../support/index.ts";
import { milliseconds } from "../measure.ts";
import { plain, type Group } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

const ROUNDS = 9;

function median(run: (nth: number) => number): number {
  const times = Array.from({ length: ROUNDS }, (_, nth) => run(nth));
  return times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
}

function setUp(home: Home): number {
  const remote = emptyHome().path("memory.git");
  execFileSync("git", ["init", "--quiet", "--bare", remote]);
  return milliseconds(() => home.memtend("sync", "setup", remote, "--yes"));
}

function idle(home: Home): number {
  return median(() => milliseconds(() => home.memtend("sync")));
}

function oneChange(home: Home): number {
  return median((nth) => {
    home.memtend("add", "memory", `Deploys of service ${nth} go out on Mondays`);
    return milliseconds(() => home.memtend("sync"));
  });
}

/** Whole processes, with a remote in a folder. The year of daily files is what Memory Evolve's sync was timed on. */
export const sync: Group = ({ home }) => {
  const year = emptyHome();
  for (let day = 1; day <= 365; day += 1) {
    const date = new Date(Date.UTC(2025, 0, day)).toISOString().slice(0, 10);
    year.write(`${EVOLVE}/daily/${date}.md`, `[09:00] [shop] Worked on the checkout, day ${day}\n`);
  }
  setUp(year);
  const figures = {
    "`memtend sync`, nothing to do, 365 daily files": idle(year),
    "`memtend sync`, one change, 365 daily files": oneChange(year),
    "`memtend sync setup`": setUp(home),
    "`memtend sync`, nothing to do": idle(home),
    "`memtend sync`, one change": oneChange(home),
  };
  home.memtend("sync", "off");
  return plain(figures);
};
