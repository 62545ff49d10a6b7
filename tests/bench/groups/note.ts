import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "../../support/index.ts";
import { inWindow } from "../apps.ts";
import { longestFrame } from "../frames.ts";
import { LONG_NOTE } from "../homes.ts";
import { plain, type Group } from "../row.ts";

export const HOMES = ["note"];

/** Reading and changing the 4 MiB note. */
export const note: Group = ({ home }) =>
  inWindow(home, async (page) => {
    await page.type("gl");
    await page.text("main .prose");
    await page.chord(Key.Control, "k");
    await page.text("dialog [role=combobox]");
    await page.type(LONG_NOTE);
    await page.waitForText(LONG_NOTE, "dialog [role=option]");

    const steps = {
      open: () => page.type(Key.Enter).then(() => page.waitForText(LONG_NOTE, "main .prose")),
      "begin to edit": () => page.type("e").then(() => page.text(".cm-focused")),
      async type() {
        for (const key of " and so it goes on, for a while") await page.type(key).then(() => sleep(100));
      },
      save: () => page.chord(Key.Control, Key.Enter).then(() => page.text("main .prose")),
    };
    const figures: Record<string, number> = {};
    for (const [name, step] of Object.entries(steps))
      figures[`A 4 MiB note, longest wait for a frame: ${name}`] = await longestFrame(page, step);
    return plain(figures);
  });
