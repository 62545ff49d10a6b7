import { askEarly } from "@/api/live.svelte";
import { app } from "@/shell/app.svelte";

/** All that the screen needs for its first frame. */
export function askForOverview(state: Promise<void>): Promise<unknown> {
  const welcome = state.then(() => (app.preferences.welcomed ? undefined : askEarly("setup", null)));
  return Promise.all([askEarly("overview", null), welcome]);
}
