import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "../support/index.ts";
import { messages, sources } from "./messages.ts";
import { prefer } from "./steps.ts";
import { tour } from "./tour.ts";

const PAGE = sources("ui/src", /(?<!bindings)\.(ts|svelte)$/);
const all = (pattern: RegExp) => [...PAGE.matchAll(pattern)].map(([, found = ""]) => found);
/** Such as `nav-${screen}`, as a pattern. */
const FAMILIES = all(/\bt\(\s*`([^`]+)`/g).map((id) => new RegExp(`^${id.replace(/\$\{.*?\}/g, ".+")}$`));

test("every message that the page names exists in both languages", () => {
  const named = [
    ...all(/\bt\(\s*"([\w-]+)"/g),
    ...all(/\bt\(([^(),`]*\?[^(),`]*)[,)]/g).flatMap((choice) => choice.match(/(?<=[?:]\s+")[\w-]+/g) ?? []),
  ];
  assert.ok(named.length > 300 && FAMILIES.length > 30);
  const [english, chinese] = ["en", "zh-CN"].map((language) => [...messages(language).keys()].sort());
  assert.deepEqual(chinese, english);
  assert.deepEqual(
    named.filter((id) => !english?.includes(id)),
    [],
  );
  assert.deepEqual(
    FAMILIES.filter((family) => !english?.some((id) => family.test(id))),
    [],
  );
});

test("each of the page's own messages is used, and stands alone, since they are parsed one at a time", () => {
  const unused = (id: string) => !PAGE.includes(`"${id}"`) && !FAMILIES.some((family) => family.test(id));
  assert.deepEqual([...messages("en", /^window/).keys()].filter(unused), []);
  assert.deepEqual(sources("locales", /\.ftl$/).match(/\{ *-?[a-z][\w.-]* *\}/g), null);
});

test("in Chinese, no screen shows an English message, an English date or a message's id", async (t) => {
  const prepare = async (page: Page) => {
    await prefer(page, { language: "zh-CN" });
    await page.text("html[lang=zh-CN]");
  };
  const chinese = messages("zh-CN");
  const english = new Set(
    [...messages("en")].flatMap(([id, text]) => (text === chinese.get(id) ? [] : text)),
  );
  const isId = (text: string) => FAMILIES.some((family) => family.test(text));
  const DATE =
    /\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d|\d [AP]M\b|^(Today|Yesterday|Tomorrow)$| ago$/;

  const look = async (page: Page) => {
    const said = await page.evaluate<string[]>(`
      const chrome = [...document.querySelectorAll("body *")].filter((e) => !e.closest(".prose, .source, .cm-editor"));
      return chrome.flatMap((e) => [e.ariaLabel, e.title, e.placeholder, ...[...e.childNodes].map((node) => node.data)])
        .flatMap((text) => text?.trim?.().split(" · ") ?? []).filter(Boolean);`);
    assert.ok(said.some((text) => /\p{Script=Han}/u.test(text)));
    return [...new Set(said)].filter((text) => english.has(text) || isId(text) || DATE.test(text));
  };
  assert.deepEqual((await tour(t, { prepare, look })).faults, []);
});
