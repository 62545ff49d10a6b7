import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inWindow } from "../apps.ts";
import { medians } from "../measure.ts";
import { suggester } from "../queue.ts";
import { under, type Group } from "../row.ts";

/** Timed in the page, so the figure includes the trip to the back end and back. */
const DECIDE_ONE = `
  const call = (name, input) => window.__TAURI_INTERNALS__.invoke("call", { name, input });
  const waiting = () => call("inbox_targets", { filter: "suggestions" });
  const before = await waiting();
  const start = performance.now();
  await call("act", { action: args[0], items: [before[before.length >> 1]] });
  const time = performance.now() - start;
  return { time, decided: before.length - (await waiting()).length };`;

/** Less than a person takes over an item, and enough for the window to catch up. */
const PAUSE_MS = 250;

export const decide: Group = (trial) => {
  const runs = 3 * trial.runs;
  suggester(trial)(2 * runs + 2);
  return inWindow(trial.home, async (page) => {
    const timeOf = async (action: string) => {
      await sleep(PAUSE_MS);
      const { time, decided } = await page.evaluate<{ time: number; decided: number }>(DECIDE_ONE, action);
      assert.equal(decided, 1);
      return time;
    };
    const figures = await medians(runs, async () => ({
      "Approve one, in the app": await timeOf("approve"),
      "Archive one, in the app": await timeOf("archive"),
    }));
    return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms", target: under(8) }));
  });
};
