import { setTimeout as sleep } from "node:timers/promises";

type Nothing = false | null | undefined;

/** Generous, since a wait ends as soon as its condition holds and test machines are often busy. */
const PATIENCE_MS = 30_000;

/** Asks again and again until `look` gives something other than false, null or undefined. */
export async function until<T>(
  what: string,
  look: () => T | Nothing | Promise<T | Nothing>,
  { timeout = PATIENCE_MS, every = 20 } = {},
): Promise<T> {
  const end = performance.now() + timeout;
  for (;;) {
    const found = await look();
    if (found !== false && found !== null && found !== undefined) return found;
    if (performance.now() > end) throw new Error(`Timed out waiting for ${what}`);
    await sleep(every);
  }
}
