import { EMPTY, emptyApp, memtendApp, onDesktop, openWindow, type App } from "../apps.ts";
import { medians } from "../measure.ts";
import { atMostTimes, type Group } from "../row.ts";

export const start: Group = ({ home, size, runs }) =>
  onDesktop(async (desktop) => {
    const timeOf = async (app: App) => {
      const started = performance.now();
      const child = await openWindow(desktop, app);
      const time = performance.now() - started;
      await desktop.end(child);
      return time;
    };
    const { ours, empty } = await medians(runs, async () => ({
      ours: await timeOf(memtendApp(home)),
      empty: await timeOf(emptyApp(home)),
    }));
    return [
      {
        work: "Start to a usable Overview",
        value: ours,
        unit: "ms",
        peer: { name: EMPTY, value: empty },
        target: atMostTimes(size === "large" ? 1.5 : 1.25),
      },
    ];
  });
