// What the window's tests share.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { type Home, Key, type Page, until } from "../support/index.ts";

export const ROW = "main [role=option]";
export const CURRENT = `${ROW}[aria-selected=true]`;
export const DETAIL = "main [data-scrolls]";
export const TOAST = "[role=log]";

const LETTERS = {
  overview: "o",
  inbox: "i",
  checkup: "c",
  library: "l",
  todos: "t",
  skills: "s",
  graph: "g",
  scratch: "p",
  health: "h",
  context: "v",
  budget: "b",
  companion: "m",
  activity: "a",
};

/** Goes to a screen by its keys, and waits for `ready` to be there. */
export async function goTo(page: Page, screen: keyof typeof LETTERS, ready = CURRENT): Promise<void> {
  await page.text("main h1");
  await page.type(`g${LETTERS[screen]}`);
  await page.text(`[data-screen=${screen}]`);
  await page.text(ready);
}

/** Moves down the list, from its top, to the row that shows `text`. */
export async function moveTo(page: Page, text: string): Promise<void> {
  await page.type(Key.Home);
  await until(
    `a row with "${text}"`,
    async () => (await page.text(CURRENT)).includes(text) || page.type("j").then(() => false),
    { every: 0 },
  );
}

/** Chooses from the open menu or palette by typing. */
export async function choose(page: Page, typed: string): Promise<void> {
  await page.type(typed);
  await page.text("dialog [role=option]");
  await page.type(Key.Enter);
  await page.waitUntil(`return !document.querySelector("dialog [role=combobox]")`);
}

export function closed(page: Page): Promise<unknown> {
  return page.waitUntil(`return !document.querySelector("dialog")`);
}

/** The page calls the core through `fetch`. This has it count the calls that are under way. */
const COUNT_CALLS = `
  if (window.calls === undefined) {
    const send = fetch;
    window.calls = 0;
    window.fetch = (...request) => (window.calls++, send(...request).finally(() => window.calls--));
  }`;

/** Waits until the core owes the page no answer, and the page has stopped changing. */
export function still(page: Page): Promise<unknown> {
  return page.waitUntil(`${COUNT_CALLS}
    const isBusy = () => window.calls > 0 || document.querySelector("[role=progressbar], [aria-busy=true]");
    if (isBusy()) return false;
    const before = document.body.innerHTML;
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 120));
    return !isBusy() && before === document.body.innerHTML;`);
}

/** Types a path into the system's file dialog. */
export async function pickPath({ desktop }: Page, title: string, path: string): Promise<void> {
  await desktop.run("xdotool", "windowactivate", "--sync", await desktop.window(title), "key", "ctrl+a");
  await desktop.run("xdotool", "type", path);
  await until("the dialog to close", async () => {
    if ((await desktop.windows(title)).length === 0) return true;
    await desktop.run("xdotool", "key", "Return", "sleep", "0.5");
    return false;
  });
}

/** Has the page count clicks, and every key or shortcut but the characters typed into a field. */
export async function counting(page: Page): Promise<() => Promise<number>> {
  await page.text("main h1");
  await page.evaluate(`
    window.effort = 0;
    addEventListener("mousedown", () => window.effort++, true);
    addEventListener("keydown", ({ key, ctrlKey, target }) => {
      const typed = key.length === 1 && !ctrlKey && target.matches("input, textarea");
      if (!typed && !["Control", "Shift"].includes(key)) window.effort++;
    }, true);`);
  return () => page.evaluate("return window.effort");
}

export async function resize(page: Page, width: number, height: number): Promise<void> {
  await page.text("main h1");
  await page.desktop.run("xdotool", "windowsize", await page.desktop.window(), `${width}`, `${height}`);
  await page.waitUntil("return innerWidth === args[0]", width);
}

/** Changes preferences as the Settings screen does. */
export async function prefer(page: Page, change: object): Promise<void> {
  const { preferences } = await ask<{ preferences: object }>(page, "state");
  await ask(page, "set_preferences", { ...preferences, ...change });
}

/** Waits for a value, and fails with a diff if it never comes. */
export async function becomes<T>(look: () => T | Promise<T>, expected: T): Promise<void> {
  // A file can go between being listed and being read.
  const matches = async () => isDeepStrictEqual(await Promise.resolve().then(look).catch(String), expected);
  await until("a value", matches).catch(async () => assert.deepEqual(await look(), expected));
}

/** Asks the core, as the page does. */
export function ask<T>(page: Page, name: string, input: unknown = null): Promise<T> {
  return page.invoke<T>("call", { name, input });
}

/** The entries of a track without their date stamps. */
export function facts(home: Home, path: string): string[] {
  return home.entries(path).map((entry) => entry.replace(/^\[\d{4}-\d\d-\d\d\] /, ""));
}

/** Has Memtend see the home as it is, so that whatever is written next is an outside change. */
export function seen(home: Home): Home {
  home.memtend("log");
  return home;
}

/** A line of Memory Evolve's queue. */
export function suggestion(content: string, target = "memory", cwd: string | null = null): object {
  const time = "2026-09-14T10:30:00.000Z";
  return {
    time,
    sessionId: null,
    cwd,
    target,
    content,
    reason: "It came up",
    hits: 1,
    firstSeen: time,
    lastSeen: time,
  };
}
