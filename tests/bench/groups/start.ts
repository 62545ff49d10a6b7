import { emptyApps, memtendApp, onDesktop, openWindow, type App } from "../apps.ts";
import { medians } from "../measure.ts";
import { atMostTimes, type Group, type Row } from "../row.ts";

export const start: Group = ({ home, size, runs }) =>
  onDesktop(async (desktop) => {
    const peers = emptyApps(home);
    const figures = await medians(2 * runs, async () => {
      const times: Record<string, number> = {};
      for (const [name, app] of [["ours", memtendApp(home)] as [string, App], ...peers]) {
        const started = performance.now();
        const child = await openWindow(desktop, app);
        times[name] = performance.now() - started;
        await desktop.end(child);
      }
      return times;
    });
    return peers.map(([name]): Row => ({
      work: "Start to a usable Overview",
      value: figures.ours ?? NaN,
      unit: "ms",
      peer: { name, value: figures[name] ?? NaN },
      target: atMostTimes(size === "large" ? 1.5 : 1.25),
    }));
  });
