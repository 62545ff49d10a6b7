<script lang="ts">
  import type { InboxRow } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { dotted, t } from "@/words/words.svelte";
  import type { Reviewing } from "./review.svelte";
  import { hitsOf, sortOf } from "./words";

  let { row, inbox, contradicts }: { row: InboxRow; inbox: Reviewing; contradicts?: boolean } = $props();

  const to = $derived(inbox.plan(row).to);
  const detail = $derived(
    dotted(
      row.why !== "suggested" && t(row.line ? `review-line-${row.line}` : `inbox-why-${row.why}`),
      row.proposal?.grounds && t(`audit-verdict-${row.proposal.grounds.verdict}`),
      row.proposal?.by_sync && t("sync-from", { machine: row.proposal.client }),
      row.proposal && row.why !== "conflict" && t(`proposal-${row.proposal.intent}`),
      to ? `→ ${dotted(to.name, to.project !== null && to.place)}` : sortOf(row),
      row.kind === "skill" && row.excerpt,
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

<Lines title={dotted(row.title, row.kind === "instructions" && row.excerpt)} {detail}>
  {#if inbox.editing.typed(row) !== undefined}<Badge tone="accent" label={t("ui-edited")} />{/if}
  {#if contradicts}<Badge tone="bad" label={t("doubt-kind-conflict")} />{/if}
  {#if row.known}<Badge label={t("inbox-known")} />{/if}
  {#if row.came_back}<Badge
      tone="warn"
      label={t(row.why === "suggested" ? "inbox-rejected-before" : "inbox-came-back")}
    />{/if}
</Lines>
