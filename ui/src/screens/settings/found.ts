import type { FoundAgent, Kind, Place } from "@/api/bindings";
import { dotted, t } from "@/words/words.svelte";

/** "42 notes · 3 facts", or that the agent is missing or has saved nothing. */
export function foundOf(agent: FoundAgent, places: Place[] | undefined): string {
  if (!places) return t("ui-working");
  const counts = new Map<Kind, number>();
  for (const { owner, kind, items } of places.flatMap((place) => place.stores)) {
    if (owner === agent.name && items > 0) counts.set(kind, (counts.get(kind) ?? 0) + items);
  }
  const counted = [...counts].map(([kind, count]) => t(`count-${kind}`, { count }));
  return dotted(...counted) || t(agent.installed ? "settings-agent-empty" : "settings-agent-missing");
}
