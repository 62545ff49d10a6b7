import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { times } from "../../support/generate/random.ts";
import { EVOLVE, QUEUE, temporaryFolder } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import { suggester } from "../queue.ts";
import { timesFaster, type Group, type Trial } from "../row.ts";

const BATCH = 100;

type Opens = new (path: string) => object;

interface Evolve {
  MemoryStore: Opens;
  TodoStore: Opens;
  SuggestionQueue: Opens;
  approveSuggestions(facts: object, todos: object, queue: object, positions: number[]): { remaining: number };
}

async function loadEvolve(checkout: string): Promise<Evolve> {
  const load = (name: string) => import(pathToFileURL(join(checkout, "lib", name)).href) as Promise<object>;
  return Object.assign({}, ...(await Promise.all(["store.js", "todo.js", "review.js"].map(load)))) as Evolve;
}

/** Approves what follows the first `older` suggestions, in a copy of the store. */
function timeEvolve(evolve: Evolve, { home }: Trial, older: number): number {
  const copy = temporaryFolder("evolve");
  cpSync(home.path(EVOLVE), copy, { recursive: true });
  const [facts, todos] = [new evolve.MemoryStore(copy), new evolve.TodoStore(copy)];
  const queue = new evolve.SuggestionQueue(join(copy, "SUGGESTIONS.jsonl"));
  const positions = times(BATCH, (index) => older + index + 1);
  const time = milliseconds(() => {
    assert.equal(evolve.approveSuggestions(facts, todos, queue, positions).remaining, older);
  });
  rmSync(copy, { recursive: true });
  return time;
}

export const approve: Group = async (trial) => {
  const { home } = trial;
  const evolve = trial.evolve === undefined ? undefined : await loadEvolve(trial.evolve);
  const suggest = suggester(trial);
  const waiting = () => home.json<{ id: string }[]>("inbox").map((item) => item.id);
  const [older, queue] = [new Set(waiting()), home.read(QUEUE)];

  const { ours, peer } = await medians(trial.runs, () => {
    suggest(BATCH);
    const ids = waiting().filter((id) => !older.has(id));
    assert.equal(ids.length, BATCH);
    const peer = evolve ? timeEvolve(evolve, trial, queue.split("\n").length - 1) : NaN;
    const ours = milliseconds(() => home.memtend("approve", ...ids));
    assert.equal(home.read(QUEUE), queue);
    return { ours, peer };
  });
  return [
    {
      work: `\`memtend approve\` of ${BATCH}`,
      value: ours,
      unit: "ms",
      peer: evolve && { name: "Memory Evolve's library call", value: peer },
      target: timesFaster(3),
    },
  ];
};
