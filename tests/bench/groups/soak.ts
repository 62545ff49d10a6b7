import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DELIMITER, EVOLVE, GLOBAL_NOTES, GRAPH, QUEUE, until } from "../../support/index.ts";
import { memtendApp, onDesktop, openTray, openWindow } from "../apps.ts";
import { megabytes, settled } from "../processes.ts";
import { atMostMore, type Group } from "../row.ts";

export const HOMES = ["usual"];

const OPENINGS = 100;
const CHANGES_EACH = 100;
/** By then every cache and pool has been filled. */
const WARM = 20;

/** Agents keep rewriting the last entry of five files, so the memory itself does not grow. */
export const soak: Group = ({ home }) =>
  onDesktop(async (desktop) => {
    const endings: Record<string, (text: string) => string> = {
      [`${EVOLVE}/daily/${new Date().toISOString().slice(0, 10)}.md`]: (text) =>
        `${DELIMITER}[23:59] ${text}\n`,
      [`${EVOLVE}/scratch.md`]: (text) => `\n${text}\n`,
      [`${GLOBAL_NOTES}/MEMORY.md`]: (text) => `\n${text}\n`,
      [QUEUE]: (content) => `\n${JSON.stringify({ target: "memory", content })}\n`,
      [GRAPH]: (text) =>
        `\n${JSON.stringify({ type: "entity", name: "Soak", entityType: "run", observations: [text] })}\n`,
    };
    const files = Object.entries(endings).map(([path, end]) => ({
      path,
      end,
      start: home.read(path).trimEnd(),
    }));
    const app = await openTray(desktop, memtendApp(home));
    const sizes = [];
    for (let opening = 1; opening <= OPENINGS; opening++) {
      const second = await openWindow(desktop, memtendApp(home));
      await until("the second launch to end", () => second.exitCode !== null || second.signalCode);
      assert.equal(second.exitCode, 0);
      for (let change = 0; change < CHANGES_EACH; change += files.length) {
        for (const { path, start, end } of files)
          home.replace(path, start + end(`Change ${opening}.${change}.`));
        await sleep(30);
      }
      await desktop.closeWindow();
      if (opening === WARM || opening === OPENINGS) sizes.push(await settled(app).then(() => megabytes(app)));
    }
    return [
      {
        work: `Memory after ${OPENINGS} openings and ${(OPENINGS * CHANGES_EACH).toLocaleString("en")} outside changes`,
        value: sizes[1] ?? NaN,
        unit: "MB",
        peer: { name: `itself after ${WARM} openings`, value: sizes[0] ?? NaN },
        target: atMostMore(10),
      },
    ];
  });
