import { inWindow } from "../apps.ts";
import { longestFrame } from "../frames.ts";
import { plain, type Group } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

/** The key that follows `g`. */
const SCREENS = {
  Inbox: "i",
  Library: "l",
  Todos: "t",
  Skills: "s",
  Graph: "g",
  "Scratch pad": "p",
  Health: "h",
  "Agent's view": "v",
  Activity: "a",
  Budget: "b",
  Companion: "m",
  Overview: "o",
};

/** Calls to the core travel by `fetch`. */
const COUNT_CALLS = `
  const fetch = window.fetch;
  window.calls = { open: 0, made: 0 };
  window.fetch = (...all) => (calls.open++, calls.made++, fetch(...all).finally(() => calls.open--));`;

/** From the keys to the frame that shows the answer to the screen's last call; and the longest wait for a frame. */
const VISIT = `
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const [start, before] = [performance.now(), document.querySelector("main").dataset.screen];
  document.activeElement.blur();
  for (const key of args[0]) document.body.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ...key }));
  let [shown, last, frozen, made] = [0, start, 0, -1];
  for (let quiet = 0; quiet < 8; ) {
    const wasBusy = calls.open > 0;
    await frame();
    const now = performance.now();
    [frozen, last] = [Math.max(frozen, now - last), now];
    if (wasBusy || made !== calls.made) [shown, made, quiet] = [now, calls.made, 0];
    else quiet++;
  }
  if (document.querySelector("main").dataset.screen === before) throw new Error("The keys led nowhere");
  return { time: shown - start, frozen };`;

/** A quick turn of the wheel, and then the scroll bar dragged to the end. */
const SCROLL = `
  const list = document.querySelector("main [role=listbox]");
  for (const step of [120, list.scrollHeight / 30])
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame).then(() => (list.scrollTop += step));`;

/** The first visit to each screen, which is its slowest. */
export const screens: Group = ({ home }) =>
  inWindow(home, async (page) => {
    await page.evaluate(COUNT_CALLS);
    const ways = Object.entries(SCREENS).map(([name, key]) => [name, [{ key: "g" }, { key }]] as const);
    const [figures, frozen]: [Record<string, number>, number[]] = [{}, []];
    for (const [name, keys] of [...ways, ["Settings", [{ key: ",", ctrlKey: true }]] as const]) {
      const visit = await page.evaluate<{ time: number; frozen: number }>(VISIT, keys);
      figures[`Screen: ${name}`] = visit.time;
      frozen.push(visit.frozen);
    }
    figures["Screens: longest wait for a frame"] = Math.max(...frozen);
    await page.evaluate(VISIT, [{ key: "g" }, { key: SCREENS.Library }]);
    figures["Scrolling the Library: longest wait for a frame"] = await longestFrame(page, () =>
      page.evaluate(SCROLL),
    );
    return plain(figures);
  });
