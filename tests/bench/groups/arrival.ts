import { setTimeout as sleep } from "node:timers/promises";
import { inWindow } from "../apps.ts";
import { medians } from "../measure.ts";
import { suggester } from "../queue.ts";
import { under, type Group } from "../row.ts";

/** Notes the time of the first frame that shows a new count beside Inbox. */
const AWAIT_COUNT = `
  const link = document.querySelector('[data-go="inbox"]');
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    observer.observe(link, { subtree: true, childList: true, characterData: true });
  });`;

const WAITING = /^[\d,]+ to review$/;
/** Keeps one write from being gathered with the next. */
const PAUSE_MS = 400;

export const arrival: Group = (trial) => {
  const suggest = suggester(trial);
  return inWindow(trial.home, async (page) => {
    const { panel } = page.desktop;
    const figures = await medians(trial.runs, async () => {
      const before = await panel.waitForLabel(WAITING);
      await page.evaluate(AWAIT_COUNT);
      await sleep(PAUSE_MS);
      suggest(1);
      const written = Date.now();
      await panel.waitForLabel(new RegExp(`^(?!${before}$)${WAITING.source}`));
      return {
        "An agent's write to the tray": Date.now() - written,
        "An agent's write to the screen": (await page.evaluate<number>("return window.shown")) - written,
      };
    });
    return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms", target: under(150) }));
  });
};
