import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "../support/index.ts";

/** Long enough for whatever an action sets off to have reached the page. */
const AFTERMATH_MS = 1000;

const WATCH = `
  let last = performance.now();
  window.watched = { longest: 0 };
  (function frame() {
    const now = performance.now();
    [watched.longest, last] = [Math.max(watched.longest, now - last), now];
    watched.next = requestAnimationFrame(frame);
  })();`;

/** The longest wait for a frame, which is the longest that a key or the wheel would have waited. */
export async function longestFrame(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(WATCH);
  await work();
  await sleep(AFTERMATH_MS);
  return page.evaluate("cancelAnimationFrame(watched.next); return watched.longest;");
}
