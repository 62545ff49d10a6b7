<script lang="ts">
  import type { InboxRow } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { isNamed } from "@/items/kinds";
  import Lines from "@/lists/Lines.svelte";
  import { ago, day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import type { Reviewing } from "./review.svelte";
  import { happenedTo, hitsOf, sortOf } from "./words";

  let { row, inbox, contradicts }: { row: InboxRow; inbox: Reviewing; contradicts?: boolean } = $props();

  const to = $derived(inbox.plan(row).to);
  // A saved note's store is named after its owner, whom the row already names.
  const needsSort = $derived(row.kind !== "note" || row.why === "suggested");
  const when = $derived(row.since ? ago(row.since) : row.date ? day(row.date) : undefined);
  const detail = $derived(
    dotted(
      row.why !== "suggested" && happenedTo(row),
      row.proposal?.grounds && t(`audit-verdict-${row.proposal.grounds.verdict}`),
      row.proposal?.by_sync && t("sync-from", { machine: row.proposal.client }),
      row.proposal && row.why !== "conflict" && t(`proposal-${row.proposal.intent}`),
      row.proposal && !row.proposal.by_sync && row.proposal.client,
      to ? `→ ${dotted(to.name, to.project !== null && to.place)}` : needsSort && sortOf(row),
      row.commit &&
        t("rules-by-commit", {
          commit: row.commit.hash,
          author: row.commit.author,
          subject: row.commit.subject,
        }),
      hitsOf(row) > 1 && `×${hitsOf(row)}`,
    ),
  );
</script>

<Lines
  wraps={!isNamed(row)}
  title={row.title}
  excerpt={isNamed(row) ? row.excerpt : undefined}
  {detail}
  aside={when}
>
  {#if row.has_credential}<Badge tone="bad" label={t("inbox-secret")} />{/if}
  {#if inbox.editing.typed(row) !== undefined}<Badge tone="accent" label={t("ui-edited")} />{/if}
  {#if contradicts}<Badge tone="bad" label={t("doubt-kind-conflict")} />{/if}
  {#if row.asks_to_forget}<Badge tone="bad" label={t("sync-asks-to-forget")} />{/if}
  {#if row.known}<Badge label={t("inbox-known")} />{/if}
  {#if row.came_back}<Badge
      tone="warn"
      label={t(row.why === "suggested" ? "inbox-rejected-before" : "inbox-came-back")}
    />{/if}
</Lines>
