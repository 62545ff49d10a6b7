import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  binary,
  emptyHome,
  EVOLVE,
  GLOBAL_NOTES,
  jsonLines,
  launchApp,
  openApp,
  QUEUE,
  startDesktop,
  temporaryFolder,
  until,
  type Home,
} from "../support/index.ts";

const INDEX = `${GLOBAL_NOTES}/MEMORY.md`;

function index(lines: number): string {
  return Array.from({ length: lines }, (_, line) => `Line ${line + 1}\n`).join("");
}

function homeWithIndex(lines: number): Home {
  const home = emptyHome();
  home.write(INDEX, index(lines));
  return home;
}

function suggestion(content: string): string {
  const time = new Date().toISOString();
  return jsonLines([{ time, cwd: null, target: "memory", content, reason: "Seen", firstSeen: time }]);
}

const exitCode = (app: { exitCode: number | null }) => until("the app to end", () => app.exitCode);

test("the tray follows an index past its cap, and says so once", async (t) => {
  const home = homeWithIndex(160);
  const desktop = await startDesktop(t);
  const { panel } = desktop;
  launchApp(desktop, home, "--tray");

  assert.deepEqual(await panel.menu(), [
    "Global · 160/200 lines · nearly full",
    "Nothing to review",
    "Open Memtend",
    "Quit",
  ]);
  const near = await panel.icon();

  // New words would wait for review, with a notice of their own that may come first. Blank lines do not.
  const grownTo = (lines: number) => index(160) + "\n".repeat(lines - 160);
  home.replace(INDEX, grownTo(201));
  await panel.waitForLabel(/^Global · 201\/200 lines · over the limit$/);
  assert.notDeepEqual(await panel.icon(), near);
  assert.match(await panel.tooltip(), /201\/200 lines/);

  // Notices go out in order, so once the arrival is told, a second one about the cap would have come.
  home.replace(INDEX, grownTo(202));
  await panel.waitForLabel(/202\/200/);
  home.replace(QUEUE, suggestion("The shell is fish."));
  await until("the second notification", () => panel.notifications[1]);
  assert.deepEqual(
    panel.notifications.map(({ title }) => title),
    ["Global: new memories cannot be saved", "1 new item to review"],
  );
  assert.deepEqual(await desktop.windows(), []);
});

test("the tray speaks the person's language", async (t) => {
  const desktop = await startDesktop(t, { env: { LANG: "zh_CN.UTF-8" } });
  launchApp(desktop, homeWithIndex(20), "--tray");
  assert.deepEqual((await desktop.panel.menu()).slice(-2), ["打开 Memtend", "退出"]);
});

test("the menu and a notification each lead to their screen", async (t) => {
  const home = homeWithIndex(20);
  home.write(
    `${EVOLVE}/TODOS-work.md`,
    "[2020-01-01 09:00] [id: 0a1b2c3d] [due: 2020-01-02]\nRenew the domain\n",
  );
  const page = await openApp(t, home);
  const { panel } = page.desktop;
  await page.text('[data-go="overview"][aria-current]');
  await panel.waitForLabel(/^1 todo due$/);
  // What is written before the first snapshot ends is no news. The tray follows a change only after that.
  home.replace(INDEX, `${index(20)}\n`);
  await panel.waitForLabel(/21\/200/);

  home.replace(QUEUE, suggestion("The shell is fish."));
  await until("a notification", () => panel.notifications[0]);
  await panel.choose(/^1 todo due$/);
  await page.text('[data-go="todos"][aria-current]');
  panel.clickNotification();
  await page.text('[data-go="inbox"][aria-current]');

  await page.desktop.closeWindow();
  await panel.choose(/^1 todo due$/);
  await page.reattach();
  await page.text('[data-go="todos"][aria-current]');
});

test("a second launch raises the first, while another home runs beside it", async (t) => {
  const home = homeWithIndex(20);
  const desktop = await startDesktop(t);
  const first = launchApp(desktop, home, "--tray");
  await desktop.panel.waitForLabel(/^Quit$/);

  assert.equal(await exitCode(launchApp(desktop, home)), 0);
  assert.equal(Number(await desktop.run("xdotool", "getwindowpid", await desktop.window())), first.pid);

  launchApp(desktop, emptyHome());
  await until("two windows", async () => (await desktop.windows()).length === 2);
});

test("closing the window leaves the tray, which reopens it and quits", async (t) => {
  const home = homeWithIndex(20);
  const desktop = await startDesktop(t);
  const app = launchApp(desktop, home);
  await desktop.panel.waitForLabel(/20\/200/);

  await desktop.closeWindow();
  home.replace(INDEX, index(21));
  await desktop.panel.waitForLabel(/21\/200/);

  await desktop.panel.click();
  await desktop.window();
  await desktop.panel.choose(/^Quit$/);
  assert.equal(await exitCode(app), 0);
});

test("with no tray on the desktop, closing the window quits", async (t) => {
  const desktop = await startDesktop(t, { panel: false });
  const app = launchApp(desktop, homeWithIndex(20));
  await desktop.closeWindow();
  assert.equal(await exitCode(app), 0);
});

test("start at login can be turned on and off", async (t) => {
  const page = await openApp(t, homeWithIndex(20));
  const entries = () => readdirSync(join(page.desktop.home, ".config/autostart"));
  const isOn = async () => (await page.invoke<{ startAtLogin: boolean }>("shell")).startAtLogin;

  await page.invoke("set_start_at_login", { on: true });
  assert.deepEqual([await isOn(), entries().length], [true, 1]);
  await page.invoke("set_start_at_login", { on: false });
  assert.deepEqual([await isOn(), entries().length], [false, 0]);
});

test("the demo has something to show, and is gone after Quit", async (t) => {
  const temporary = temporaryFolder("demo");
  const desktop = await startDesktop(t, { env: { TMPDIR: temporary } });
  const app = desktop.spawn(binary("memtend-desktop"), ["--demo", "--tray"]);
  const demos = () => readdirSync(temporary).filter((name) => name.startsWith("memtend-demo-"));

  await desktop.panel.waitForLabel(/^Global · 19\d\/200 lines · nearly full$/);
  await desktop.panel.waitForLabel(/^\d+ todos due$/);
  assert.equal(demos().length, 1);

  await desktop.panel.choose(/^Quit$/);
  assert.equal(await exitCode(app), 0);
  await until("its folder to go", () => demos().length === 0);
});
