import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test } from "node:test";
import {
  emptyHome,
  EVOLVE,
  evolveProject,
  GLOBAL_NOTES,
  GRAPH,
  type Home,
  jsonLines,
  Key,
  openApp,
  QUEUE,
  SKILLS,
} from "../support/index.ts";
import { closed, CURRENT, goTo, seen, still, suggestion, TOAST } from "./steps.ts";

const TAG = "<x-bad>";

/** A home in which every text and name that the page shows holds markup that would load from `url`. */
function hostileHome(url: string): Home {
  const line = `${TAG} <img src=${url}/a onerror=window.ran=1> ![b](${url}/b) [c](javascript:window.ran=1) { $x }`;
  const body = [
    line,
    `<script>window.ran=1</script><style>@import "${url}/d";</style><iframe src="${url}/e"></iframe>`,
    `[f](${url}/f" onmouseover="window.ran=1 'x" onfocus="window.ran=1') [[g"><x-bad>]] ![h][h]\n\n[h]: ${url}/h`,
    `| ${TAG} |\n|---|\n| <svg onload=window.ran=1> |\n\n\`\`\`">${TAG}\n${TAG}\n\`\`\``,
  ].join("\n\n");
  const home = emptyHome();
  const project = evolveProject(home.addProject(TAG, TAG));
  const front = (name: string) =>
    `---\nname: ${name}\ndescription: '${line}'\ntype: '${TAG}'\n---\n\n${body}\n`;
  home.write(`${GLOBAL_NOTES}/MEMORY.md`, `- [${TAG}](a.md) — ${line}\n- [${TAG}](${TAG}.md)\n`);
  home.write(`${GLOBAL_NOTES}/a.md`, front("a"));
  home.write(`${EVOLVE}/MEMORY.md`, `[2026-01-01] ${body}\n`);
  home.write(`${project}/KEY.md`, `[2026-01-01] [branch:${TAG}] ${body}\n`);
  home.write(`${project}/MEMORY.md`, `[2026-01-01 10:00] ${body}\n`);
  home.write(
    `${EVOLVE}/TODOS-work.md`,
    `[2026-01-01 10:00] [id: 0123abcd] [q1] [due: 2026-01-02] [status: pending]\n${body}\n`,
  );
  home.write(`${EVOLVE}/scratch.md`, body);
  home.write(QUEUE, jsonLines([{ ...suggestion(`${body} Again.`), reason: line }]));
  for (const folder of [`${SKILLS}/one`, `${EVOLVE}/pending-skills/two`]) {
    home.write(`${folder}/SKILL.md`, front(folder.slice(-3)));
    home.write(`${folder}/${TAG}.md`, body);
  }
  const entity = { type: "entity", name: line, entityType: TAG, observations: [body] };
  home.write(GRAPH, jsonLines([entity, { type: "relation", from: line, to: TAG, relationType: line }]));
  seen(home).write(`${GLOBAL_NOTES}/b.md`, front("b"));
  return home;
}

test("hostile Markdown stays text and loads nothing, wherever the page shows it", async (t) => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const page = await openApp(t, hostileHome(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
  // The content security policy is a second defence, so an attempt that it stops counts too.
  await page.evaluate(`
    window.made = [];
    addEventListener("securitypolicyviolation", (event) => window.made.push(event.blockedURI));
    const look = () => window.made.push(...[...document.body.querySelectorAll("*")]
      .filter((e) => e.matches("x-bad, img, script, style, iframe, [href], [src], [data-url^=javascript]") || e.getAttributeNames().some((name) => name.startsWith("on")))
      .map((e) => e.outerHTML));
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    look();`);
  const shows = async (where: string) => {
    await page.waitForText(TAG, where);
    await still(page);
  };
  const dialog = async (open: Promise<void>) => {
    await open;
    await shows("dialog");
    await page.type(Key.Escape);
    await closed(page);
  };

  await shows("main");
  await dialog(page.type("/x-bad"));
  for (const screen of ["todos", "skills", "graph", "health", "activity", "library", "inbox"] as const) {
    await goTo(page, screen);
    await shows("main");
    const rows = await page.evaluate<number>(`return +document.querySelector(args[0]).ariaSetSize`, CURRENT);
    for (let row = 1; row < rows; row++) await page.type("j").then(() => still(page));
  }
  await page.type(Key.Home);
  await dialog(page.type("m"));
  await page.type("a");
  await page.text(`${TOAST} p`);
  for (const screen of ["context", "budget"] as const)
    await goTo(page, screen, "main h1").then(() => shows("main"));
  await goTo(page, "library");
  await page.type("j");
  await page.text("[data-command=correct]");
  await dialog(page.type("c"));
  await dialog(page.type("f"));
  await page.type("e");
  await still(page);
  await page.type(Key.Escape);
  await goTo(page, "scratch", "textarea:focus");

  assert.deepEqual(await page.evaluate("return [window.made, window.ran ?? null]"), [[], null]);
  assert.equal(connections, 0);
});
