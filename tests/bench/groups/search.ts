import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Key, type Home, type Page } from "../../support/index.ts";
import { inWindow } from "../apps.ts";
import { medians, milliseconds } from "../measure.ts";
import { atMostTimes, timesFaster, under, type Group } from "../row.ts";

const RARE = "quokka";
/** Rare and common, English and Chinese, several words, a phrase, a typo, and a word that is nowhere. */
const QUERIES = [
  RARE,
  "麒麟",
  "test",
  "项目",
  "目",
  "e",
  "build test",
  "测试 deploy",
  '"the test"',
  "qoukka",
  "zzyzx",
];
const TYPED = ["test build", RARE, "项目测试"];

/** Timed in the page, so the figure includes the trip to the back end and back. The page's clock ticks in whole milliseconds. */
const SEARCH = `
  const [text, repeats] = args, start = performance.now();
  for (let n = 0; n < repeats; n++)
    await window.__TAURI_INTERNALS__.invoke("call", { name: "search", input: { text, limit: 20 } });
  return (performance.now() - start) / repeats;`;

/** From a key's input event to the frame after the one that holds its results. */
const KEY_PRESS = `
  const field = document.querySelector("dialog [role=combobox]"), list = document.querySelector("dialog [role=listbox]");
  const start = performance.now();
  const answered = new Promise((resolve) =>
    new MutationObserver(() => list.ariaBusy === "false" && resolve()).observe(list, { attributes: true, childList: true, characterData: true, subtree: true }));
  field.value = args[0];
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await answered;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;`;

function p95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1] ?? NaN;
}

/** Memtend's own history is no part of what the agents keep. */
function ripgrep({ root }: Home): number {
  return milliseconds(() =>
    execFileSync("rg", ["-uu", "-i", "-g", "!.local", RARE, root], { maxBuffer: 2 ** 28 }),
  );
}

async function keyPresses(page: Page): Promise<number[]> {
  await page.chord(Key.Control, "k");
  await page.text("dialog [aria-label^=Kind]");
  const times = [];
  for (const words of TYPED) {
    for (let length = 1; length <= words.length; length++)
      times.push(await page.evaluate<number>(KEY_PRESS, words.slice(0, length)));
  }
  return times;
}

export const search: Group = async ({ home, size, runs }) => {
  const isLarge = size === "large";
  const whole = await medians(runs, () => ({
    ours: milliseconds(() => assert.match(home.memtend("search", RARE), /quokka/i)),
    rg: ripgrep(home),
  }));
  return inWindow(home, async (page) => {
    const rare = await medians(runs, async () => ({
      ours: await page.evaluate<number>(SEARCH, RARE, 10),
      rg: ripgrep(home),
    }));
    const times = [];
    for (let run = 0; run < runs; run++)
      for (const text of QUERIES) times.push(await page.evaluate<number>(SEARCH, text, 1));
    const peer = (value: number) => ({ name: "rg -uu -i", value });
    return [
      {
        work: "Search for a rare word, in the app",
        value: rare.ours,
        unit: "ms",
        peer: peer(rare.rg),
        target: timesFaster(10),
      },
      {
        work: "Search, p95 of any query, in the app",
        value: p95(times),
        unit: "ms",
        target: under(isLarge ? 25 : 5),
      },
      {
        work: "Key press to painted results, p95",
        value: p95(await keyPresses(page)),
        unit: "ms",
        target: under(50),
      },
      {
        work: "`memtend search`",
        value: whole.ours,
        unit: "ms",
        peer: peer(whole.rg),
        target: isLarge ? atMostTimes(1.5) : undefined,
      },
    ];
  });
};
