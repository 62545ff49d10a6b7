// What the whole window knows.
import type { Preferences, State } from "@/api/bindings";
import { call, callQuietly, desktop, type Shell } from "@/api/desktop";
import { inTurn } from "@/api/work.svelte";
import { setLanguage } from "@/words/words.svelte";

export const THEMES = ["system", "light", "dark"] as const;

class App {
  /** Both are loaded before anything is drawn. */
  state = $state.raw() as State;
  shell = $state.raw() as Shell;
  /** The first screen is painted, so work that reads every store may begin. */
  drawn = $state(false);

  get preferences(): Preferences {
    return this.state.preferences;
  }
}

export const app = new App();
let filled = false;

export async function loadState(): Promise<void> {
  app.state = await callQuietly("state", null);
  setLanguage(app.state.language);
  document.documentElement.dataset.theme = app.preferences.theme;
}

/** Called once the first screen has something to show. It is on the display two frames later. */
export async function firstScreenFilled(): Promise<void> {
  if (filled) return;
  filled = true;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  await desktop.ready();
  app.drawn = true;
  await callQuietly("prepare_search", null);
}

export async function loadShell(): Promise<void> {
  app.shell = await desktop.shell();
}

/** `change` is handed the preferences as they are when its turn comes, so quick changes do not undo each other. */
export function prefer(
  change: Partial<Preferences> | ((now: Preferences) => Partial<Preferences>),
): Promise<void> {
  return inTurn(async () => {
    const { preferences } = await call("state", null);
    await call("set_preferences", {
      ...preferences,
      ...(typeof change === "function" ? change(preferences) : change),
    });
  });
}

/** Puts an id on one of the lists in the preferences, or takes it off. */
export function preferListed(list: "muted" | "unreviewed", id: string, listed: boolean): Promise<void> {
  return prefer((now) => ({
    [list]: [...now[list].filter((other) => other !== id), ...(listed ? [id] : [])],
  }));
}

export function shortPath(path: string): string {
  const { home } = app.state;
  return path.startsWith(home) && /^[\\/]/.test(path.slice(home.length))
    ? `~${path.slice(home.length)}`
    : path;
}
