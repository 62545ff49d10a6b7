<!-- @component Stands in for the detail while several rows are ticked. -->
<script lang="ts" generics="Row extends Listed & { title: string }">
  import ListChecks from "@lucide/svelte/icons/list-checks";
  import Button from "@/components/Button.svelte";
  import Empty from "@/components/Empty.svelte";
  import { t } from "@/words/words.svelte";
  import type { List, Listed } from "./list.svelte";

  const NAMED = 5;

  let { list }: { list: List<Row> } = $props();

  const count = $derived(list.ticked.size);
</script>

<Empty icon={ListChecks} title={t("ui-ticked", { count })} text={t("ui-ticked-text")}>
  <ul class="card">
    {#each list.chosen.slice(0, NAMED) as row (row.id)}<li class="cut">{row.title}</li>{/each}
    {#if count > NAMED}<li class="faint">{t("ui-and-more", { count: count - NAMED })}</li>{/if}
  </ul>
  <div class="inline">
    {#if count < list.total}
      <Button
        label={t("key-all")}
        keys="mod+a"
        look="quiet"
        onclick={() => list.tickRange(0, list.total - 1)}
      />
    {/if}
    <Button label={t("key-none")} keys="escape" look="quiet" onclick={() => list.ticked.clear()} />
  </div>
</Empty>

<style>
  ul {
    width: 100%;
  }

  li {
    padding: 6px var(--space-3);
  }
</style>
