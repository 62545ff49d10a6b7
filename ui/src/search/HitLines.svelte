<!-- @component A result: what matched, and where it is kept. -->
<script lang="ts">
  import type { Hit } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { isNamed, tagsOf } from "@/items/kinds";
  import { plainMarked } from "@/words/plain";
  import { day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import Marks from "./Marks.svelte";

  let { hit }: { hit: Hit } = $props();

  const named = $derived(isNamed(hit));
  const where = $derived(dotted(tagsOf(hit)?.label ?? hit.place, hit.store_name, hit.date && day(hit.date)));
</script>

<span class="stack grow" data-hit>
  <span class="cut"><Marks parts={plainMarked(named ? hit.marked_title : hit.snippet)} /></span>
  {#if named}<span class="cut small snippet"><Marks parts={plainMarked(hit.snippet)} /></span>{/if}
  <span class="inline">
    <span class="cut faint small">{where}</span>
    {#if hit.match !== "exact"}
      <Badge label={t(`search-match-${hit.match}`)} tone={hit.match === "meaning" ? "accent" : "plain"} />
    {/if}
    {#if hit.archived}<Badge label={t("ui-archived")} />{/if}
  </span>
</span>

<style>
  .stack {
    padding-block: var(--space-1);
  }

  .snippet {
    color: var(--text-soft);
  }
</style>
