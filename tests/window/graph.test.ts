import assert from "node:assert/strict";
import { test } from "node:test";
import { entity, graphHome, graphIn, POTTERY, relation } from "../support/graph.ts";
import { GRAPH, Key, openApp, type Page, until } from "../support/index.ts";
import { becomes, choose, closed, CURRENT, DETAIL, goTo, moveTo, ROW, TOAST } from "./steps.ts";

/** Waits until the canvas has gone a while without being drawn. */
function settled(page: Page): Promise<unknown> {
  return page.waitUntil(`
    const pen = document.querySelector("canvas").getContext("2d");
    let frames = 0;
    pen.clearRect = (...box) => { frames++; Object.getPrototypeOf(pen).clearRect.apply(pen, box); };
    await new Promise((resolve) => setTimeout(resolve, 500));
    return frames === 0;`);
}

/** Where in the window the only dot of a type is: the middle of the pixels that have its colour in the legend. */
async function dotOf(page: Page, type: string): Promise<{ x: number; y: number }> {
  await page.waitForText(type, "figcaption");
  await settled(page);
  return page.evaluate(
    `const key = [...document.querySelectorAll("figcaption li")].find((li) => li.innerText.includes(args[0]));
    const colour = getComputedStyle(key.firstElementChild).backgroundColor.match(/\\d+/g).map(Number);
    const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [x, y, count] = [0, 0, 0];
    for (let at = 0; at < data.length / 4; at++)
      if (colour.every((part, nth) => data[4 * at + nth] === part)) [x, y, count] = [x + at % width, y + Math.floor(at / width), count + 1];
    return { x: Math.round(box.x + x / count), y: Math.round(box.y + y / count) };`,
    type,
  );
}

async function drag(page: Page, from: { x: number; y: number }, to = from): Promise<void> {
  const actions = [
    { type: "pointerMove", ...from },
    { type: "pointerDown", button: 0 },
    { type: "pointerMove", ...to },
    { type: "pointerUp", button: 0 },
  ];
  await page.command("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
}

test("two entities are merged, and the merge is undone", async (t) => {
  const home = graphHome();
  const before = home.snapshot();
  const page = await openApp(t, home);
  await goTo(page, "graph");
  await moveTo(page, "Pitcher");
  await page.chord(Key.Shift, "m");
  await choose(page, "jug");
  await page.waitForText("chipped", "dialog ins");
  assert.deepEqual(home.snapshot(), before);

  await page.type(Key.Enter);
  await becomes(() => graphIn(home), {
    entities: [entity("Kiln", "oven", "gas fired"), entity("Jug", "pot", "tall", "chipped")],
    relations: [relation("Jug", "in", "Kiln"), relation("Kiln", "fired", "Jug")],
  });
  await page.waitForText("2 entities merged", TOAST);
  await page.waitForText("Jug", CURRENT);
  await page.waitForText("chipped", DETAIL);

  await page.type("u");
  await becomes(() => home.snapshot(), before);
  await page.waitForText("Pitcher", ROW);
});

test("an entity is made, observed, related and renamed from the keyboard", async (t) => {
  const home = graphHome();
  const page = await openApp(t, home);
  await goTo(page, "graph");
  await page.type(`nJug${Key.Enter}`);
  await page.waitUntil(`return document.activeElement.matches("label + label input")`);
  await page.type(`pot${Key.Enter}`);
  await page.waitForText("already an entity named “Jug”", "dialog");
  await page.click("dialog input");
  await page.type(`${Key.End}let${Key.Enter}`);
  await page.waitForText("0 observations", DETAIL);
  await closed(page);

  await page.type(`asmall${Key.Enter}`);
  await page.waitForText("First seen", DETAIL);
  await page.type(`${Key.Escape}l`);
  await choose(page, "kiln");
  await page.text("dialog form");
  await page.type(`near${Key.Enter}`);
  await page.waitForText("near", DETAIL);
  await closed(page);
  await page.type(`eMug${Key.Enter}`);
  await page.waitForText("Mug", CURRENT);
  assert.deepEqual(graphIn(home), {
    entities: [...POTTERY.entities, entity("Mug", "pot", "small")],
    relations: [...POTTERY.relations, relation("Mug", "near", "Kiln")],
  });

  await page.click("[data-command=edit-observation]");
  await page.type("er");
  await page.chord(Key.Control, Key.Enter);
  await page.waitForText("smaller", `${DETAIL} p`);
  await page.click("[data-command=reverse]");
  await becomes(() => graphIn(home).relations.at(-1), relation("Kiln", "near", "Mug"));
});

test("an entity in the Library leads to its picture", async (t) => {
  const page = await openApp(t, graphHome(POTTERY));
  await goTo(page, "library");
  await page.type(Key.End);
  const name = await page.text(`${DETAIL} h2`);
  await page.type("p");
  await page.waitForText(name, `[data-screen=graph] [role=option][aria-selected=true]`);
  await page.text("canvas");
});

test("a delete shows the relations that go with it, and a repair its lines", async (t) => {
  const home = graphHome();
  const page = await openApp(t, home);
  await goTo(page, "graph");
  await page.type(Key.Delete);
  await page.waitForText("2 relations are deleted too", "dialog");
  await page.click("[data-command=confirm]");
  await becomes(() => graphIn(home), { entities: POTTERY.entities.slice(1), relations: [] });

  home.append(GRAPH, JSON.stringify(entity("Bowl", "pot")));
  await page.click("[data-command=repair]");
  await page.waitForText('"type":"entity","name":"Bowl"', "dialog");
  await page.click("[data-command=confirm]");
  await becomes(() => graphIn(home).entities.at(-1), entity("Bowl", "pot"));
});

test("the picture is dragged, panned, zoomed, clicked and expanded, and then left alone", async (t) => {
  const pots = Array.from({ length: 20 }, (_, nth) => entity(`pot ${nth}`, "pot"));
  const entities = [entity("Kiln", "oven"), entity("Ada", "person"), ...pots];
  const relations = entities.slice(1).map(({ name }) => relation(name, "at", "Kiln"));
  const page = await openApp(t, graphHome({ entities, relations }));
  await goTo(page, "graph");
  await page.waitForText("15 of 22", "figcaption");
  const near = (a: { x: number; y: number }, b: typeof a) => Math.hypot(a.x - b.x, a.y - b.y) < 3;

  const [kiln, ada] = [await dotOf(page, "oven"), await dotOf(page, "person")];
  const halfway = { x: Math.round((kiln.x + ada.x) / 2), y: Math.round((kiln.y + ada.y) / 2) };
  await drag(page, ada, halfway);
  assert.ok(near(await dotOf(page, "person"), halfway) && near(await dotOf(page, "oven"), kiln));

  const corner = await page.evaluate<
    typeof ada
  >(`const { x, y } = document.querySelector("canvas").getBoundingClientRect();
    return { x: Math.round(x + 3), y: Math.round(y + 3) };`);
  await drag(page, corner, { x: corner.x + 30, y: corner.y + 10 });
  assert.ok(near(await dotOf(page, "oven"), { x: kiln.x + 30, y: kiln.y + 10 }));

  await page.type("-");
  const [smallKiln, smallAda] = [await dotOf(page, "oven"), await dotOf(page, "person")];
  const apart = (a: typeof ada, b: typeof ada) => Math.hypot(a.x - b.x, a.y - b.y);
  assert.ok(apart(smallKiln, smallAda) < 0.8 * apart(kiln, halfway));

  await page.type("0.");
  await choose(page, "kiln");
  await page.waitForText("22 of 22", "figcaption");
  await drag(page, await dotOf(page, "person"));
  await until("Ada to be selected", async () => (await page.text(CURRENT)).includes("Ada"));
  await settled(page);
});
