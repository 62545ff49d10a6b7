// Starts Memtend and the empty Tauri app that it is compared with.
import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, Desktop, Page, until, type Home } from "../support/index.ts";
import { cpuSeconds, settled } from "./processes.ts";

/** WebKit collects the garbage of a page's loading for about this long. */
const AFTER_START_MS = 30_000;

export interface App {
  program: string;
  args: string[];
  env?: Record<string, string>;
}

export function memtendApp(home: Home): App {
  return { program: binary("memtend-desktop", home.profile), args: ["--home", home.root, "--report-ready"] };
}

/** By name: as Tauri makes it, and painting without OpenGL as Memtend does on Linux. */
export function emptyApps(home: Home): [[string, App], [string, App]] {
  const plain = { program: binary("examples/empty-app", home.profile), args: [] };
  return [
    ["empty Tauri app", plain],
    ["the same without OpenGL", { ...plain, env: { WEBKIT_DISABLE_DMABUF_RENDERER: "1" } }],
  ];
}

export async function onDesktop<T>(work: (desktop: Desktop) => Promise<T>): Promise<T> {
  const desktop = await Desktop.start();
  try {
    return await work(desktop);
  } finally {
    desktop.close();
  }
}

/** Memtend's window under WebDriver, once it has finished starting. */
export function inWindow<T>(home: Home, work: (page: Page) => Promise<T>): Promise<T> {
  return onDesktop(async (desktop) => {
    const { program, args } = memtendApp(home);
    const page = await Page.open(desktop, program, args);
    await settled(page.driver);
    return work(page);
  });
}

/** The milliseconds that the core spent on each call of this name, while `work` went on. */
export async function backEnd(
  { desktop }: Page,
  call: string,
  work: () => Promise<unknown>,
): Promise<number[]> {
  const printed = desktop.log().length;
  await work();
  return [
    ...desktop
      .log()
      .slice(printed)
      .matchAll(new RegExp(`^${call} took (\\S+) ms$`, "gm")),
  ].map((line) => Number(line[1]));
}

/** Resolves when the app says that its first screen is painted. */
export async function openWindow(desktop: Desktop, { program, args, env }: App): Promise<ChildProcess> {
  const printed = desktop.log().length;
  const child = desktop.spawn(program, args, env);
  await until(`${program} to paint`, () => /^ready$/m.test(desktop.log().slice(printed)), { every: 3 });
  return child;
}

export async function openTray(desktop: Desktop, { program, args }: App): Promise<ChildProcess> {
  desktop.panel.forgetIcon();
  const child = desktop.spawn(program, [...args, "--tray"]);
  await desktop.panel.waitForLabel(/^Quit$/);
  return child;
}

/** The share of a core that an app uses while its window is left alone. */
export function idlePercent(app: App, seconds: number): Promise<number> {
  return onDesktop(async (desktop) => {
    const child = await openWindow(desktop, app);
    await settled(child);
    await sleep(AFTER_START_MS);
    const before = cpuSeconds(child);
    await sleep(seconds * 1000);
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`It ended\n${desktop.log()}`);
    return (100 * (cpuSeconds(child) - before)) / seconds;
  });
}
