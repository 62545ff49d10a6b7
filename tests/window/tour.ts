// The tour of every screen and every dialog. Most are on the demo.
import type { TestContext } from "node:test";
import { Key, openApp, type Page } from "../support/index.ts";
import { Guide, type Look } from "./guide.ts";
import { homeForRareDialogs, visitRareDialogs } from "./rare-dialogs.ts";
import { CURRENT } from "./steps.ts";

const SETTINGS = ["general", "agents", "connect", "stores", "search", "sync", "backup", "dsh"];

interface Visitor {
  /** Sets each window up before its first stop. */
  prepare: (page: Page) => Promise<unknown>;
  look: Look;
}

/** Gives the names of the stops, and the faults that were seen, each after its stop's name. */
export async function tour(test: TestContext, { prepare, look }: Visitor) {
  const demo = new Guide(await openApp(test, "demo"), look);
  await prepare(demo.page);
  await visitDailyScreens(demo);
  await visitLibrary(demo);
  await visitOtherScreens(demo);
  await demo.page.kill();

  const { home, env } = homeForRareDialogs();
  const rare = new Guide(await openApp(test, home, { env }), look);
  await prepare(rare.page);
  await visitRareDialogs(rare, home);

  const stops = [...demo.stops, ...rare.stops];
  return {
    stops: stops.map(([name]) => name),
    faults: stops.flatMap(([name, faults]) => faults.map((fault) => `${name}: ${fault}`)),
  };
}

async function visitDailyScreens(guide: Guide): Promise<void> {
  const { page } = guide;
  await guide.screen("overview", "[data-gauge]");
  await guide.dialog("shell/KeyList", "?");
  await guide.dialog("search/Palette", "/");
  await guide.dialog("search", "/te", "[data-hit]");

  await guide.screen("inbox");
  await guide.moveToRowWith("[data-command=move]");
  await guide.dialog("components/Picker", "m", "[role=option]");
  await page.type("e");
  await guide.stop("inbox editor");
  await page.type(`${Key.Escape}x`);
  await guide.stop("selection");

  await guide.screen("checkup");
  await guide.dialog("fix", "e", "textarea");
  await guide.moveToRowWith("[data-command=archive]");
  await guide.stop("one doubtful item");
  await guide.moveToRowWith("[data-keep]");
  await guide.stop("duplicates");
}

async function visitLibrary(guide: Guide): Promise<void> {
  const { page } = guide;
  await guide.screen("library");
  await guide.moveToRowWith("[data-command=correct]");
  await guide.dialog("items/forms/Add", "n");
  await guide.dialog("items/forms/Correct", "c", "textarea");
  await guide.focus("[data-command=more]");
  await guide.dialog("menu", Key.Enter);
  await guide.dialog("items/Versions", guide.shift("h"));
  await guide.dialog("items/forms/Move", `m${Key.Enter}`, "[data-command=confirm]");
  await page.type("e");
  await guide.stop("library editor");
  await page.type(`${Key.Escape}ste${Key.Enter}`);
  await guide.stop("results");
  await page.type("]]");
  await page.text("[data-told]");
  await guide.stop("project");
}

async function visitOtherScreens(guide: Guide): Promise<void> {
  const { page } = guide;
  await guide.screen("todos");
  await page.type("b");
  await guide.stop("board");
  await page.type("b");
  await guide.screen("skills");
  await guide.dialog("screens/skills/Folders", guide.shift("f"));
  await guide.screen("graph", "canvas");
  await guide.dialog("screens/graph/Ask", "n");
  await guide.dialog("screens/graph/Confirm", Key.Delete);
  await guide.screen("scratch", "textarea:focus");
  await page.type(Key.Escape);
  await guide.screen("health");
  await guide.dialog("screens/health/FixAll", guide.shift("f"), "[data-command=apply]:enabled");
  await guide.screen("context", "[data-given]");
  await guide.screen("activity", CURRENT);
  // A changed item has the most buttons.
  await guide.moveToRowWith(".tools > :nth-child(3)");
  await guide.stop("changed item");
  await guide.dialog("screens/activity/Rewind", guide.shift("r"));
  await guide.focus("[data-command=forget]");
  await guide.dialog("actions/Forget", Key.Enter, "section");
  await guide.screen("budget", "[data-command=preview]");
  await guide.dialog("items/Previewed", "p");
  await guide.screen("companion", "main h2");

  await page.chord(Key.Control, ",");
  await page.text("[data-screen=settings] h1");
  for (const [index, name] of SETTINGS.entries()) {
    await page.type(`${index + 1}`);
    await guide.stop(`settings ${name}`);
  }
}
