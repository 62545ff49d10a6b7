// A walk through every screen and main dialog of the demo, by keyboard alone and in any language.
import { Key, type Page } from "../support/index.ts";
import { closed, CURRENT, goTo } from "./steps.ts";

const MOST_ROWS = 60;
const SETTINGS = ["general", "agents", "connect", "stores", "search", "sync", "backup", "dsh"];

/** Waits until nothing is loading and the page has stopped changing. */
export function still(page: Page): Promise<unknown> {
  return page.waitUntil(`
    const before = document.body.innerHTML;
    await new Promise((resolve) => setTimeout(resolve, 200));
    return before === document.body.innerHTML && !document.querySelector("[role=progressbar], [aria-busy=true]");`);
}

/** Calls `look` at each stop, and gathers the faults that it finds under the stop's name. */
export async function tour(page: Page, look: (stop: string) => Promise<string[]>): Promise<string[]> {
  const faults: string[] = [];
  const stop = async (name: string) => {
    await still(page);
    await page.evaluate("window.focused = document.activeElement");
    faults.push(...(await look(name)).map((fault) => `${name}: ${fault}`));
    await page.evaluate("window.focused.focus()");
  };
  const screen = async (name: Parameters<typeof goTo>[1], ready?: string) => {
    await goTo(page, name, ready);
    await stop(name);
  };
  const dialog = async (name: string, open: () => Promise<unknown>, ready = "dialog") => {
    await page.evaluate("window.asker = document.activeElement");
    await open();
    await page.text(ready);
    await stop(name);
    await page.type(Key.Escape);
    await closed(page);
    if (!(await page.evaluate("return window.asker === document.activeElement")))
      faults.push(`${name}: the focus is not returned`);
  };
  const keys = (typed: string) => () => page.type(typed);
  const shift = (key: string) => () => page.chord(Key.Shift, key);
  const moveToRowWith = async (selector: string) => {
    for (let row = 0; row < MOST_ROWS; row++) {
      await still(page);
      if ((await page.texts(selector)).length > 0) return;
      await page.type("j");
    }
    throw new Error(`no row has ${selector}`);
  };

  await screen("overview", "[data-gauge]");
  await dialog("shortcuts", keys("?"));
  await dialog("commands", keys("/"));
  await dialog("search", keys("/te"), "[data-hit]");

  await screen("inbox");
  await moveToRowWith("[data-command=move]");
  await dialog("retarget", keys("m"), "dialog [role=option]");
  await page.type("e");
  await stop("inbox editor");
  await page.type(`${Key.Escape}x`);
  await stop("selection");

  await screen("checkup");
  await dialog("fix", keys("e"), "dialog textarea");
  await moveToRowWith("[data-command=archive]");
  await stop("one doubtful item");
  await moveToRowWith("[data-keep]");
  await stop("duplicates");

  await screen("library");
  await moveToRowWith("[data-command=correct]");
  await dialog("new", keys("n"));
  await dialog("correct", keys("c"), "dialog textarea");
  await page.evaluate(`document.querySelector("[data-command=more]").focus()`);
  await dialog("menu", keys(Key.Enter));
  await dialog("versions", shift("h"));
  await dialog("move", keys(`m${Key.Enter}`), "[data-command=confirm]");
  await page.type("e");
  await stop("library editor");
  await page.type(`${Key.Escape}ste${Key.Enter}`);
  await stop("results");
  await page.type("]]");
  await page.text("[data-told]");
  await stop("project");

  await screen("todos");
  await page.type("b");
  await stop("board");
  await page.type("b");
  await screen("skills");
  await dialog("skill folders", shift("f"));
  await screen("graph", "canvas");
  await dialog("new entity", keys("n"));
  await dialog("delete entity", keys(Key.Delete));
  await screen("scratch", "textarea:focus");
  await page.type(Key.Escape);
  await screen("health");
  await dialog("fix all", shift("f"), "[data-command=apply]:enabled");
  await screen("context", "[data-given]");
  await screen("activity", CURRENT);
  // A changed item has the most buttons.
  await moveToRowWith(".tools > :nth-child(3)");
  await stop("changed item");
  await dialog("rewind", shift("r"));
  await page.evaluate(`document.querySelector("[data-command=forget]").focus()`);
  await dialog("forget", keys(Key.Enter), "dialog section");
  await screen("budget", "[data-command=preview]");
  await dialog("make room", keys("p"));
  await screen("companion", "main h2");

  await page.chord(Key.Control, ",");
  await page.text("[data-screen=settings] h1");
  for (const [index, name] of SETTINGS.entries()) {
    await page.type(`${index + 1}`);
    await stop(`settings ${name}`);
  }
  return faults;
}
