// Starts Memtend and the empty Tauri app that it is compared with.
import type { ChildProcess } from "node:child_process";
import { binary, Desktop, driveApp, until, type Home, type Page } from "../support/index.ts";
import { settled } from "./processes.ts";

export interface App {
  program: string;
  args: string[];
}

export const EMPTY = "empty Tauri app";

export function memtendApp(home: Home): App {
  return { program: binary("memtend-desktop", home.profile), args: ["--home", home.root, "--report-ready"] };
}

export function emptyApp(home: Home): App {
  return { program: binary("examples/empty-app", home.profile), args: [] };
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
    const page = await driveApp(desktop, home);
    await settled(page.driver);
    return work(page);
  });
}

/** Resolves when the app says that its first screen is painted. */
export async function openWindow(desktop: Desktop, { program, args }: App): Promise<ChildProcess> {
  const printed = desktop.log().length;
  const child = desktop.spawn(program, args);
  await until(`${program} to paint`, () => /^ready$/m.test(desktop.log().slice(printed)), { every: 3 });
  return child;
}

export async function openTray(desktop: Desktop, { program, args }: App): Promise<ChildProcess> {
  desktop.panel.forgetIcon();
  const child = desktop.spawn(program, [...args, "--tray"]);
  await desktop.panel.waitForLabel(/^Quit$/);
  return child;
}
