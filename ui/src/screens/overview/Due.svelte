<script lang="ts">
  import type { Row } from "@/api/bindings";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import DueBadge from "@/screens/todos/DueBadge.svelte";
  import { go } from "@/shell/router.svelte";
  import { plain } from "@/words/plain";
  import { t } from "@/words/words.svelte";

  let { rows, count }: { rows: Row[]; count: number } = $props();
</script>

<Section title={t("overview-due")}>
  <div class="card">
    {#each rows as row (row.id)}
      <Link onclick={() => go({ screen: "todos", item: row.id })}>
        <span class="cut grow">{plain(row.title)}</span>
        {#if row.details.of === "todo"}<DueBadge todo={row.details} />{/if}
      </Link>
    {/each}
    {#if count > rows.length}
      <Link onclick={() => go({ screen: "todos" })}>
        <span class="faint">{t("ui-and-more", { count: count - rows.length })}</span>
      </Link>
    {/if}
  </div>
</Section>
