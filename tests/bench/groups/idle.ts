import { setTimeout as sleep } from "node:timers/promises";
import { emptyApps, memtendApp, onDesktop, openWindow, type App } from "../apps.ts";
import { cpuSeconds, settled } from "../processes.ts";
import { under, type Group } from "../row.ts";

/** WebKit collects the garbage of a page's loading for about this long. */
const AFTER_START_MS = 30_000;

export const idle: Group = async ({ home, idleSeconds }) => {
  const percentOf = (app: App) =>
    onDesktop(async (desktop) => {
      const child = await openWindow(desktop, app);
      await settled(child);
      await sleep(AFTER_START_MS);
      const before = cpuSeconds(child);
      await sleep(idleSeconds * 1000);
      if (child.exitCode !== null || child.signalCode !== null) throw new Error(`It ended\n${desktop.log()}`);
      return (100 * (cpuSeconds(child) - before)) / idleSeconds;
    });
  const [[name, empty]] = emptyApps(home);
  const [value, peer] = await Promise.all([percentOf(memtendApp(home)), percentOf(empty)]);
  const work = `Idle for ${idleSeconds} s, window open`;
  return [{ work, value, unit: "% of a core", peer: { name, value: peer }, target: under(0.1) }];
};
