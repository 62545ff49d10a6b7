import { setTimeout } from "node:timers/promises";
import { succeeded } from "../../support/index.ts";
import { linkModel } from "../../support/model.ts";
import { backEnd, inWindow } from "../apps.ts";
import type { Shape } from "../homes.ts";
import { median, milliseconds, p95, timed } from "../measure.ts";
import { megabytes } from "../processes.ts";
import { under, type Group } from "../row.ts";
import { QUESTIONS } from "./search.ts";

/** The model takes most of an hour to read a large home, so that is measured only with `--home large`. */
export const HOMES: Shape[] = ["usual"];

export const meaning: Group = async ({ home, runs, idleSeconds }) => {
  linkModel(home);
  const reading = await timed(async () => succeeded(await home.start(["model", "index"]).ended));
  const { statements } = home.json<{ statements: number }>("model");
  const oneOff = median(QUESTIONS.map((text) => milliseconds(() => home.memtend("search", text))));
  return inWindow(home, async (page) => {
    const ask = (meaning: boolean) =>
      backEnd(page, "search", async () => {
        for (const text of Array<string[]>(runs).fill(QUESTIONS).flat())
          await page.invoke("call", { name: "search", input: { text, limit: 20, meaning } });
      });
    await ask(false);
    const before = megabytes(page.driver);
    await ask(true);
    const warm = await ask(true);
    const inUse = megabytes(page.driver);
    await setTimeout(idleSeconds * 1000);
    return [
      { work: "`model index`, for each statement", value: reading / statements, unit: "ms" },
      { work: "`memtend search`, with the model", value: oneOff, unit: "ms" },
      { work: "Search with the model, warm, p95", value: p95(warm), unit: "ms", target: under(50) },
      { work: "Memory that the model adds while in use", value: inUse - before, unit: "MB" },
      {
        work: "The same, when it has not been used for a while",
        value: megabytes(page.driver) - before,
        unit: "MB",
      },
    ];
  });
};
