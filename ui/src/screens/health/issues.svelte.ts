// The number beside Health in the sidebar.
import { callQuietly } from "@/api/desktop";
import { coalesced, work } from "@/api/work.svelte";
import { app } from "@/shell/app.svelte";

/** Counting reads every store, so it waits until the first screen is up and keys have stopped coming. */
const QUIET_MS = 700;

let issues = $state(0);

const count = coalesced(async () => {
  // Health itself says why, if the stores cannot be checked.
  issues = await callQuietly("health_issues", null).catch(() => 0);
});

$effect.root(() => {
  $effect(() => {
    void work.revision;
    if (!app.drawn) return;
    const timer = setTimeout(count, QUIET_MS);
    return () => clearTimeout(timer);
  });
});

export function issueCount(): number {
  return issues;
}
