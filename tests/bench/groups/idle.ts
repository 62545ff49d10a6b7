import { setTimeout as sleep } from "node:timers/promises";
import { memtendApp, onDesktop, openWindow } from "../apps.ts";
import { cpuSeconds, settled } from "../processes.ts";
import { under, type Group } from "../row.ts";

export const idle: Group = ({ home, idleSeconds }) =>
  onDesktop(async (desktop) => {
    const app = await openWindow(desktop, memtendApp(home));
    await settled(app);
    const before = cpuSeconds(app);
    await sleep(idleSeconds * 1000);
    const value = (100 * (cpuSeconds(app) - before)) / idleSeconds;
    if (app.exitCode !== null || app.signalCode !== null) throw new Error(`The app ended\n${desktop.log()}`);
    return [
      { work: `Idle for ${idleSeconds} s, window open`, value, unit: "% of a core", target: under(0.1) },
    ];
  });
