// The app among the desktop's other parts: what it hands them, and what it learns from them.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, emptyHome, launchApp, run, startDesktop, until } from "../support/index.ts";

const index = (lines: number) => "A line\n".repeat(lines);

test("a hostile name stays text in the menu, the tooltip and a notification", async (t) => {
  const home = emptyHome();
  const path = `${home.addProject("_Q&A <img src=x>\r\nQuit\t\x1b[2J\u202e")}/.engramory-memory/MEMORY.md`;
  const shown = "_Q&A <img src=x> Quit ⟨U+001B⟩[2J⟨U+202E⟩";
  home.write(path, index(20));
  const desktop = await startDesktop(t);
  const { panel } = desktop;
  launchApp(desktop, home, "--tray");

  assert.equal((await panel.menu())[0], `${shown} · 20/200 lines`);
  const [line] = (await panel.tooltip()).split("\n");
  assert.equal(line, "_Q&amp;A &lt;img src=x&gt; Quit ⟨U+001B⟩[2J⟨U+202E⟩ · 20/200 lines");

  // A title is never read as markup, and a body is.
  home.replace(path, index(201));
  const { title, body } = await until("the gauge's notification", () =>
    panel.notifications.find((one) => one.title.includes("cannot be saved")),
  );
  assert.equal(title, `${shown}: new memories cannot be saved`);
  assert.doesNotMatch(body, /[<>\p{Cc}\p{Cf}]/u);
});

test("started from the desktop, it finds the home that the shell's profile names", async (t) => {
  const agents = emptyHome();
  agents.write(".engramory-memory/MEMORY.md", index(42));
  const desktop = await startDesktop(t, { env: { SHELL: "/bin/bash" } });
  writeFileSync(join(desktop.home, ".bash_profile"), `echo Hello; export DSH_HOME='${agents.root}'\n`);
  desktop.spawn(binary("memtend-desktop"), ["--tray"]);
  assert.equal((await desktop.panel.menu())[0], "Global · 42/200 lines");
});

test("an app that cannot start says so in its log", () => {
  const home = emptyHome();
  const log = home.path(".local/share/memtend/log/errors.log");
  assert(!existsSync(log));
  // No display is passed on.
  assert.notEqual(run(binary("memtend-desktop"), ["--home", home.root], home.root).status, 0);
  assert.match(readFileSync(log, "utf8"), /^\S+Z memtend-desktop [\d.]+ (panic|starting): /);
});
