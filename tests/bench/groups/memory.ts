import { EMPTY, emptyApp, memtendApp, onDesktop, openTray, openWindow, type App } from "../apps.ts";
import { megabytes, settled } from "../processes.ts";
import { atMostMore, type Group, type Row } from "../row.ts";

const STATES = [
  { work: "Memory, window open", open: openWindow, allowance: { usual: 40, large: 150 } },
  { work: "Memory, tray only", open: openTray, allowance: { usual: 20, large: 100 } },
];

/** Measured once each, since memory hardly varies, and one app at a time, since two would share pages. */
export const memory: Group = ({ home, size }) =>
  onDesktop(async (desktop) => {
    const rows: Row[] = [];
    for (const { work, open, allowance } of STATES) {
      const sizeOf = async (app: App) => {
        const child = await open(desktop, app);
        await settled(child);
        const used = megabytes(child);
        await desktop.end(child);
        return used;
      };
      rows.push({
        work,
        value: await sizeOf(memtendApp(home)),
        unit: "MB",
        peer: { name: EMPTY, value: await sizeOf(emptyApp(home)) },
        target: atMostMore(size === "large" ? allowance.large : allowance.usual),
      });
    }
    return rows;
  });
