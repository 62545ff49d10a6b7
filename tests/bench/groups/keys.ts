import { setTimeout as sleep } from "node:timers/promises";
import { DELIMITER, EVOLVE, Key, type Page } from "../../support/index.ts";
import { inWindow } from "../apps.ts";
import { p95 } from "../measure.ts";
import { under, type Group } from "../row.ts";

/** The page remembers its last two dozen answers, so there are more texts than that and none comes twice. */
const TYPED = [
  "test build",
  "quokka",
  "项目测试",
  "deploy service",
  "缓存 cache",
  "review error",
  "user config",
  "麒麟",
  "schema retry",
  "worker queue",
  "branch",
  "接口文档",
];
/** A quick typist's pace. */
const PAUSE_MS = 100;
const WRITES_A_SECOND = 50;

/** From a key to the frame after the one in which what it changed is no longer busy. */
const timedKey = (busy: string, press: string) => `
  const start = performance.now();
  const answered = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelector('${busy}')?.ariaBusy === "false") resolve(observer.disconnect());
    });
    observer.observe(document.body, { attributes: true, childList: true, characterData: true, subtree: true });
  });
  ${press}
  await answered;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;`;

/** The editing command that a key comes to. Setting the value instead would cost the page twice as much. */
const TYPE = timedKey(
  "dialog [role=listbox]",
  `const field = document.querySelector("dialog [role=combobox]");
  if (!args[0].startsWith(field.value)) field.select();
  document.execCommand("insertText", false, args[0].slice(field.selectionStart));`,
);
const NEXT = timedKey(
  "main [data-scrolls][aria-busy]",
  `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true, cancelable: true }));`,
);

async function presses(page: Page, script: string, inputs: string[]): Promise<number> {
  const times = [];
  for (const input of inputs) {
    await sleep(PAUSE_MS);
    times.push(await page.evaluate<number>(script, input));
  }
  return p95(times);
}

export const keys: Group = ({ home }) =>
  inWindow(home, async (page) => {
    await page.type("gi");
    await page.text("main [data-scrolls][aria-busy=false]");
    const next = await presses(page, NEXT, Array<string>(90).fill(""));

    await page.chord(Key.Control, "k");
    await page.text("dialog [role=combobox]");
    await sleep(2 * PAUSE_MS);
    const typed = TYPED.flatMap((words) =>
      [...words].map((_, last) => words.slice(0, last + 1)).filter((text) => !text.endsWith(" ")),
    );
    const quiet = await presses(page, TYPE, typed);

    const log = `${EVOLVE}/daily/${new Date().toISOString().slice(0, 10)}.md`;
    const write = () =>
      home.replace(log, `${home.read(log).trimEnd()}${DELIMITER}[23:59] Step ${Date.now()} is done.\n`);
    const agent = setInterval(write, 1000 / WRITES_A_SECOND);
    const busy = await presses(page, TYPE, typed).finally(() => clearInterval(agent));

    const figures = {
      "Key press to the next inbox item, p95": next,
      "Key press to painted results, p95": quiet,
      [`The same, while an agent writes ${WRITES_A_SECOND} times a second`]: busy,
    };
    return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms", target: under(50) }));
  });
