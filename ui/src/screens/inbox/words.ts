import type { InboxRow } from "@/api/bindings";
import { dotted, ownerName, say, t } from "@/words/words.svelte";

/** The sort of store that a row is in, or is meant for. */
export function sortOf({ details, why, kind, store_name, proposal }: InboxRow): string {
  if (kind === "index_text" || kind === "relation") return dotted(t(`review-kind-${kind}`), store_name);
  if (why !== "suggested" || proposal) return say(store_name);
  const target = details.of === "suggestion" ? details.target : null;
  return target ? t(`store-${target}`) : t(`inbox-kind-${kind === "skill" ? "skill" : "suggestion"}`);
}

/** "Changed · Claude Code". */
export function happenedTo({ line, why, owner }: InboxRow): string {
  const what = t(line ? `review-line-${line}` : `inbox-why-${why}`);
  return owner && why !== "conflict" ? dotted(what, ownerName(owner)) : what;
}

export function hitsOf({ details }: InboxRow): number {
  return details.of === "suggestion" ? details.hits : 1;
}
