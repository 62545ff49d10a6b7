// The numbers in the sidebar that take a look at every store.
import { whenQuiet } from "@/api/quiet.svelte";

function count(name: "health_issues" | "doubt_count"): () => number {
  let answer: (() => number | undefined) | undefined;
  $effect.root(() => void (answer = whenQuiet(name, () => null)));
  return () => answer?.() ?? 0;
}

export const issueCount = count("health_issues");
export const doubtCount = count("doubt_count");
