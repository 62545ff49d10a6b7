import type { Home } from "./home.ts";

const DATA_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Library/Application Support",
  win32: "AppData/Local",
};

/** Where Memtend keeps its own settings in a throw-away home. */
export function settingsFile(home: Home): string {
  return home.path(`${DATA_FOLDERS[process.platform] ?? ".local/share"}/memtend/settings.json`);
}
