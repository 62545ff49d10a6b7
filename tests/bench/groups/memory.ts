import { emptyApps, memtendApp, onDesktop, openTray, openWindow, type App } from "../apps.ts";
import { megabytes, settled } from "../processes.ts";
import { atMostMore, type Group, type Row } from "../row.ts";

const STATES = [
  { work: "Memory, window open", open: openWindow, peers: 2, allowance: { usual: 40, large: 150 } },
  { work: "Memory, tray only", open: openTray, peers: 1, allowance: { usual: 20, large: 100 } },
];

/** Measured once each, since memory hardly varies, and one app at a time, since two would share pages. */
export const memory: Group = ({ home, size }) =>
  onDesktop(async (desktop) => {
    const rows: Row[] = [];
    for (const { work, open, peers, allowance } of STATES) {
      const sizeOf = async (app: App) => {
        const child = await open(desktop, app);
        await settled(child);
        const used = megabytes(child);
        await desktop.end(child);
        return used;
      };
      const [value, target] = [
        await sizeOf(memtendApp(home)),
        atMostMore(size === "large" ? allowance.large : allowance.usual),
      ];
      for (const [name, app] of emptyApps(home).slice(0, peers))
        rows.push({ work, value, unit: "MB", peer: { name, value: await sizeOf(app) }, target });
    }
    return rows;
  });
