import type { ChildProcess } from "node:child_process";
import type { TestContext } from "node:test";
import { binary } from "./binaries.ts";
import { Desktop, type DesktopOptions } from "./desktop.ts";
import type { Home } from "./home.ts";
import { Page } from "./page.ts";

/** A desktop that lasts as long as the test. */
export async function startDesktop(test: TestContext, options?: DesktopOptions): Promise<Desktop> {
  const desktop = await Desktop.start(options);
  test.after(() => desktop.close());
  return desktop;
}

/** Starts the app with no driver: for the tray, or for a second launch. */
export function launchApp(desktop: Desktop, home: Home, ...args: string[]): ChildProcess {
  return desktop.spawn(binary("memtend-desktop", home.profile), ["--home", home.root, ...args]);
}

/** Starts the app on a desktop that is already there, and drives its window. */
export function driveApp(desktop: Desktop, home: Home | "demo"): Promise<Page> {
  return home === "demo"
    ? Page.open(desktop, binary("memtend-desktop"), ["--demo"])
    : Page.open(desktop, binary("memtend-desktop", home.profile), ["--home", home.root]);
}

/** The app's window on a desktop of its own; both last as long as the test. */
export async function openApp(
  test: TestContext,
  home: Home | "demo",
  options?: DesktopOptions,
): Promise<Page> {
  return driveApp(await startDesktop(test, options), home);
}
