// When to ask the core again, and the order in which changes reach it.
import { untrack } from "svelte";

export const work = $state({
  /** Grows whenever what is on screen may be out of date. */
  revision: 0,
  /** How many of the person's own changes have ended, and how many of those were undos. */
  changes: 0,
  undos: 0,
  /** Calls under way, for the progress bar. */
  pending: 0,
});

let queue: Promise<unknown> = Promise.resolve();
let queued = 0;

export function refresh(): void {
  work.revision += 1;
}

export function tracked<T>(job: Promise<T>): Promise<T> {
  untrack(() => (work.pending += 1));
  return job.finally(() => (work.pending -= 1));
}

/** Runs changes one at a time, in the order of the keys that asked for them. */
export function inTurn<T>(change: () => Promise<T>): Promise<T> {
  queued += 1;
  const done = tracked(queue.then(change)).finally(() => {
    work.changes += 1;
    if (--queued === 0) refresh();
  });
  queue = done.catch(() => undefined);
  return done;
}

/** An answer given while changes are queued is out of date before it arrives. A refresh follows the last. */
export function isChanging(): boolean {
  return queued > 0;
}

export async function settled(): Promise<void> {
  while (isChanging()) await queue;
}

/** Resolves once a frame has been painted, and the keys that were waiting have had their turn. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Makes a job that never overlaps itself: asked for while it runs, it runs once more afterwards. */
export function coalesced(job: () => Promise<void>): () => void {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await untrack(job);
      }
    } finally {
      running = false;
    }
  };
}
