import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import type { Home } from "../../support/index.ts";
import { backEnd, inWindow } from "../apps.ts";
import { median, medians, milliseconds, p95 } from "../measure.ts";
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

/** In the generated homes' words: some of each question's are common, and some are nowhere. */
export const QUESTIONS = [
  "What branch does the deploy script use?",
  "How are retries of a failed request queued?",
  "Where is the quokka schema kept?",
  "Who reviews the release config?",
  "Why does the worker keep caching tokens?",
  "上线前要检查哪些配置？",
  "麒麟项目用哪个分支？",
];

/** Memtend's own history is no part of what the agents keep. */
function ripgrep({ root }: Home): number {
  return milliseconds(() =>
    execFileSync("rg", ["-uu", "-i", "-g", "!.local", RARE, root], { maxBuffer: 2 ** 28 }),
  );
}

export const search: Group = async ({ home, size, runs }) => {
  const isLarge = size === "large";
  const whole = await medians(2 * runs, () => ({
    ours: milliseconds(() => assert.match(home.memtend("search", RARE), /quokka/i)),
    rg: ripgrep(home),
  }));
  return inWindow(home, async (page) => {
    const searches = (texts: string[]) =>
      backEnd(page, "search", async () => {
        for (const text of texts) await page.invoke("call", { name: "search", input: { text, limit: 20 } });
      });
    const rare = await medians(runs, async () => ({
      ours: median(await searches(Array<string>(5).fill(RARE))),
      rg: ripgrep(home),
    }));
    const times = await searches(
      Array<string[]>(2 * runs)
        .fill(QUERIES)
        .flat(),
    );
    const asked = await searches(
      Array<string[]>(2 * runs)
        .fill(QUESTIONS)
        .flat(),
    );
    const peer = (value: number) => ({ name: "rg -uu -i", value });
    return [
      {
        work: "Search for a rare word, in the app's back end",
        value: rare.ours,
        unit: "ms",
        peer: peer(rare.rg),
        target: timesFaster(10),
      },
      {
        work: "Search, p95 of any query, in the app's back end",
        value: p95(times),
        unit: "ms",
        target: under(isLarge ? 25 : 5),
      },
      {
        work: "Ranked search, p95 of plain questions, in the app's back end",
        value: p95(asked),
        unit: "ms",
        target: under(isLarge ? 25 : 5),
      },
      {
        work: "`memtend search`",
        value: whole.ours,
        unit: "ms",
        peer: peer(whole.rg),
        target: isLarge ? atMostTimes(2) : undefined,
      },
    ];
  });
};
