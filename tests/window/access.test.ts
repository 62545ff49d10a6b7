// The window for people who use a screen reader, no mouse, or a large zoom.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { Key, openApp, type Page, sampleHome } from "../support/index.ts";
import { becomes, closed, goTo, prefer } from "./steps.ts";
import { tour } from "./tour.ts";

/** Defines what is in front, its controls, and a way to name one. */
const CONTROLS = `
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const controls = [...front.querySelectorAll("button, input, textarea, [tabindex], [contenteditable]")]
    .filter((e) => !e.disabled && e.checkVisibility({ visibilityProperty: true }));
  const name = (e) => e.tagName + " " + (e.ariaLabel ?? e.innerText).slice(0, 40);`;

for (const theme of ["light", "dark"]) {
  test(`axe-core finds nothing serious on any screen or dialog in the ${theme} theme`, async (t) => {
    const page = await openApp(t, "demo");
    await prefer(page, { theme });
    await page.text(`html[data-theme=${theme}]`);
    await page.evaluate(axe.source);
    const faults = await tour(page, () =>
      page.evaluate(`
        const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false });
        return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
          .map(({ id, nodes: [node] }) => id + " " + node.html.slice(0, 160) + " " + node.failureSummary);`),
    );
    assert.deepEqual(faults, []);
  });
}

test("Tab reaches every control and shows where it is, and a dialog gives the focus back", async (t) => {
  const page = await openApp(t, "demo");
  await page.evaluate(`
    addEventListener("keyup", () => {
      const e = document.activeElement;
      const row = document.getElementById(e.getAttribute("aria-activedescendant"));
      const marked = getComputedStyle(e).outlineStyle !== "none" || (row && getComputedStyle(row).boxShadow !== "none");
      window.reached?.set(e, marked || e.matches("input, textarea, [contenteditable], body, dialog"));
    });`);
  const faults = await tour(page, async () => {
    const count = await page.evaluate<number>(`${CONTROLS}
      window.reached = new Map();
      window.wanted = controls.filter((e) => e.tabIndex >= 0);
      window.wanted[0].focus();
      return window.wanted.length;`);
    await page.type(Key.Tab.repeat(count - 1));
    await page.evaluate(`window.wanted[0].focus(); window.reached.set(window.wanted[0], true)`);
    return page.evaluate(`${CONTROLS}
      // A list is one stop, and the arrows move within it.
      const skipped = controls.filter((e) => e.tabIndex < 0 && !e.matches("[role=listbox] *, nav[tabindex] *, dialog .body, .cm-scroller"));
      const missed = [...skipped, ...window.wanted.filter((e) => e.isConnected && !window.reached.has(e))];
      const unmarked = [...window.reached].flatMap(([e, marked]) => (marked ? [] : [e]));
      return [...missed.map((e) => "not reached: " + name(e)), ...unmarked.map((e) => "no focus ring: " + name(e))];`);
  });
  assert.deepEqual(faults, []);
});

const widthOf = (page: Page) => page.evaluate<number>("return innerWidth");

for (const [width, height] of [
  [1200, 780],
  [900, 600],
] as const) {
  test(`at 200% in a window of ${width}×${height}, every control can be scrolled to whole`, async (t) => {
    const page = await openApp(t, "demo");
    await page.text("main h1");
    await page.desktop.run("xdotool", "windowsize", await page.desktop.window(), `${width}`, `${height}`);
    for (let step = 0; step < 5; step++) await page.chord(Key.Control, "=");
    await becomes(() => widthOf(page), width / 2);

    const faults = await tour(page, () =>
      page.evaluate(`${CONTROLS}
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
        return controls.filter(isCutOff).map(name);`),
    );
    assert.deepEqual(faults, []);

    await page.chord(Key.Control, "0");
    await becomes(() => widthOf(page), width);
  });
}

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
