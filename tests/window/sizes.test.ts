// The page draws only what is in sight, however much there is. The benchmark says how fast.
import assert from "node:assert/strict";
import { test } from "node:test";
import { partsOf } from "../../ui/src/items/parts.ts";
import {
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  jsonLines,
  Key,
  openApp,
  QUEUE,
} from "../support/index.ts";
import { becomes, DETAIL, facts, goTo, moveTo, seen, suggestion } from "./steps.ts";

test("HTML is cut into parts between tags, entities and characters, and each opens what it lies in", () => {
  for (const unit of ["<li>a &amp; <em>b</em><br />\n</li>\n", "<li>😀&lt;😀</li>", "😀"]) {
    for (const lead of ["", "x"]) {
      const html = `<ul>${lead}${unit.repeat(30_000)}</ul>`;
      const { parts, more } = partsOf(html, Infinity);
      const text = (html: string) => html.replace(/<[^>]*>/g, "");
      assert.ok(parts.length > 2 && !more && partsOf(html, 2).more);
      assert.equal(parts.map(text).join(""), text(html));
      for (const part of parts) assert.match(part, /^<ul>(?![^]*(<[^>]*$|&\w*$|\p{Surrogate}))/u);
    }
  }
});

test("a long note is read as it is scrolled, and edited without losing a byte", async (t) => {
  const home = emptyHome();
  const path = `${GLOBAL_NOTES}/long.md`;
  const body = Array.from({ length: 20_000 }, (_, nth) => `Paragraph ${nth} of the 很长的 note.`).join(
    "\n\n",
  );
  home.write(`${GLOBAL_NOTES}/MEMORY.md`, "- [Long](long.md) — Very\n");
  home.write(path, `---\nname: long\ndescription: Very\ntype: user\n---\n\n${body}\n`);
  const page = await openApp(t, seen(home));
  await goTo(page, "library");
  await moveTo(page, "Very");
  await page.waitForText("Paragraph 1 ", ".prose");
  assert.ok((await page.text(DETAIL)).length < 50_000);
  await page.waitUntil(
    `const detail = document.querySelector(args[0]);
    detail.scrollTop = detail.scrollHeight;
    return detail.textContent.includes("Paragraph 2000 ");`,
    DETAIL,
  );

  await page.type("e");
  await page.text(".cm-focused");
  await page.type(" End.");
  await page.chord(Key.Control, Key.Enter);
  await becomes(() => home.read(path).includes(`${body} End.`), true);
});

test("a long suggestion is folded in the middle, and can still be edited", async (t) => {
  const home = emptyHome();
  const text = `First ${"word ".repeat(40_000)}last`;
  home.write(`${EVOLVE}/MEMORY.md`, "");
  home.write(QUEUE, jsonLines([suggestion(text)]));
  const page = await openApp(t, home);
  await goTo(page, "inbox");
  await page.waitForText("168,010 characters are folded", "[data-source] button");
  assert.match(await page.text("[data-source]"), /^First [^]* last$/);

  await page.type("e");
  await page.text(".cm-focused");
  await page.type("!");
  await page.chord(Key.Control, Key.Enter);
  await becomes(() => facts(home, `${EVOLVE}/MEMORY.md`)[0] === `${text}!`, true);
});

test("of 300 projects the sidebar lists a few, and any other is found by name and leads to its agent's view", async (t) => {
  const home = emptyHome();
  for (let nth = 100; nth < 400; nth++)
    home.write(`${evolveProject(home.addProject(`p${nth}`))}/KEY.md`, `[2026-01-01] Fact ${nth}\n`);
  const page = await openApp(t, home);
  await goTo(page, "library");
  await page.type(`fp399${Key.Enter}`);
  await page.waitForText("p399", "[data-place][aria-current]");
  await page.waitForText("Fact 399", DETAIL);
  assert.ok((await page.texts("[data-place]")).length < 100);

  await page.click("[data-told]");
  await page.waitForText("Fact 399", "[data-given]");
});
