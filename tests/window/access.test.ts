// The window for people who use a screen reader, no mouse, or a large zoom.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { Key, openApp, type Page, REPOSITORY, sampleHome } from "../support/index.ts";
import { becomes, closed, goTo, prefer, resize } from "./steps.ts";
import { tour } from "./tour.ts";

/** Defines what is in front, its controls, and a way to name one. */
const CONTROLS = `
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const controls = [...front.querySelectorAll("button, input, textarea, [tabindex], [contenteditable]")]
    .filter((e) => !e.disabled && e.checkVisibility({ visibilityProperty: true }));
  const name = (e) => e.tagName + " " + (e.ariaLabel ?? e.innerText).slice(0, 40);`;

/** Every component that is a dialog, by its path in `ui/src`. The two that are left out only frame others. */
function dialogs(): string[] {
  const folder = join(REPOSITORY, "ui/src");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".svelte") && !/\/(Dialog|Form)\.svelte$/.test(path))
    .filter((path) => /^<(dialog|Dialog|Form)\s/m.test(readFileSync(join(folder, path), "utf8")))
    .map((path) => path.replace(".svelte", ""));
}

test("on every screen and dialog, axe-core finds nothing serious in either theme, and no text is squeezed", async (t) => {
  const { stops, faults } = await tour(t, {
    prepare: (page) => page.evaluate(axe.source),
    look: (page) =>
      page.evaluate(`
        const isSqueezed = (e) => e.childElementCount === 0 && e.offsetWidth < 40 && e.offsetHeight > 60 && e.innerText.trim();
        const faults = [...document.querySelectorAll("span, p, h2")].filter(isSqueezed).map((e) => "squeezed: " + e.innerText);
        // A theme changes only colours.
        for (const [theme, only] of [["light", {}], ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }]]) {
          document.documentElement.dataset.theme = theme;
          const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false, ...only });
          faults.push(...violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
            .map(({ id, nodes: [node] }) => [theme, id, node.html.slice(0, 160), node.failureSummary].join(" ")));
        }
        return faults;`),
  });
  assert.deepEqual(faults, []);
  assert.deepEqual(
    dialogs().filter((dialog) => !stops.includes(dialog)),
    [],
  );
});

test("Tab reaches every control and shows where it is, and a dialog gives the focus back", async (t) => {
  const prepare = (page: Page) =>
    page.evaluate(`
      addEventListener("keyup", () => {
        const e = document.activeElement;
        const row = document.getElementById(e.getAttribute("aria-activedescendant"));
        const marked = getComputedStyle(e).outlineStyle !== "none" || (row && getComputedStyle(row).boxShadow !== "none");
        window.reached?.set(e, marked || e.matches("input, textarea, [contenteditable], body, dialog"));
      });`);
  const tabThrough = async (page: Page) => {
    const count = await page.evaluate<number>(`${CONTROLS}
      window.reached = new Map();
      window.wanted = controls.filter((e) => e.tabIndex >= 0);
      window.wanted[0].focus();
      return window.wanted.length;`);
    await page.type(Key.Tab.repeat(count - 1));
    await page.evaluate(`window.wanted[0].focus(); window.reached.set(window.wanted[0], true)`);
    return page.evaluate<string[]>(`${CONTROLS}
      // A list is one stop, and the arrows move within it.
      const skipped = controls.filter((e) => e.tabIndex < 0 && !e.matches("[role=listbox] *, dialog .body, .cm-scroller"));
      const missed = [...skipped, ...window.wanted.filter((e) => e.isConnected && !window.reached.has(e))];
      const unmarked = [...window.reached].flatMap(([e, marked]) => (marked ? [] : [e]));
      return [...missed.map((e) => "not reached: " + name(e)), ...unmarked.map((e) => "no focus ring: " + name(e))];`);
  };
  // A late answer, such as the count of issues, can add a control on the way. A real fault is there the second time too.
  const look = async (page: Page) => ((await tabThrough(page)).length > 0 ? tabThrough(page) : []);
  assert.deepEqual((await tour(t, { prepare, look })).faults, []);
});

const widthOf = (page: Page) => page.evaluate<number>("return innerWidth");

for (const [width, height] of [
  [1200, 780],
  [900, 600],
] as const) {
  test(`at 200% in a window of ${width}×${height}, every control can be scrolled to whole`, async (t) => {
    const prepare = async (page: Page) => {
      await resize(page, width, height);
      await prefer(page, { zoom: 200 });
      await becomes(() => widthOf(page), width / 2);
    };
    const look = (page: Page) =>
      page.evaluate<string[]>(`${CONTROLS}
        const boxes = [document.documentElement, ...document.querySelectorAll("body, body *")];
        const places = boxes.map((box) => [box.scrollLeft, box.scrollTop]);
        const isCutOff = (e) => {
          e.scrollIntoView({ block: "center", inline: "nearest" });
          const { left, right, top, bottom, width, height } = e.getBoundingClientRect();
          const y = (Math.max(0, top) + Math.min(innerHeight, bottom)) / 2;
          // Only the person's own scrolling counts: up and down, in a box that has a scroll bar.
          const forced = boxes.some((box) => box.contains(e) && box !== e && (box.scrollLeft > 1 || (box.scrollTop > 1 && getComputedStyle(box).overflowY === "hidden")));
          const covered = !e.matches("[tabindex]:not(button)") && [left + 6, right - 6].every((x) => !e.contains(document.elementFromPoint(x, y)));
          boxes.forEach((box, nth) => ([box.scrollLeft, box.scrollTop] = places[nth]));
          return forced || covered || width < 16 || height < 16 || left < 0 || right > innerWidth + 1;
        };
        return controls.filter(isCutOff).map(name);`);
    assert.deepEqual((await tour(t, { prepare, look })).faults, []);
  });
}

test("the keys zoom in step by step, and back", async (t) => {
  const page = await openApp(t, sampleHome("evolve"));
  await resize(page, 1200, 780);
  for (let step = 0; step < 5; step++) await page.chord(Key.Control, "=");
  await becomes(() => widthOf(page), 600);
  await page.chord(Key.Control, "0");
  await becomes(() => widthOf(page), 1200);
});

test("on macOS the shortcuts take Cmd and show it, and Ctrl is left to the system", async (t) => {
  const page = await openApp(t, sampleHome("evolve"));
  const press = (keys: object) =>
    page.evaluate(
      `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...args[0], bubbles: true, cancelable: true }));
      return document.querySelector("dialog") !== null;`,
      keys,
    );
  await goTo(page, "inbox");
  assert.equal(await press({ key: "k", metaKey: true }), false);

  await page.evaluate(`Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (Macintosh)" })`);
  assert.equal(await press({ key: "k", ctrlKey: true }), false);
  assert.equal(await press({ key: "k", metaKey: true }), true);
  await page.type(Key.Escape);
  await closed(page);
  await page.type("?");
  await page.waitForText("⌘ K", "dialog kbd");
  assert.doesNotMatch(await page.text("dialog"), /Ctrl|Alt/);
});
