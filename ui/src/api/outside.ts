// Changes made by other programs reach the screen at once, but never between two typed letters or during a scroll.
import { refresh } from "./work.svelte";

const PAUSE_MS = 200;
/** Even while the person never pauses, the screen is no older than this. */
const LONGEST_MS = 2000;

let busyAt = -Infinity;
let timer: number | undefined;

for (const event of ["input", "wheel"])
  addEventListener(event, () => (busyAt = performance.now()), { capture: true, passive: true });

function refreshBy(deadline: number): void {
  const wait = Math.min(busyAt + PAUSE_MS, deadline) - performance.now();
  timer = wait > 0 ? window.setTimeout(refreshBy, wait, deadline) : undefined;
  if (timer === undefined) refresh();
}

export function changedOutside(): void {
  if (timer === undefined) refreshBy(performance.now() + LONGEST_MS);
}
