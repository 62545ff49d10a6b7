<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import OperationLines from "@/screens/activity/OperationLines.svelte";
  import { app } from "@/shell/app.svelte";
  import { go } from "@/shell/router.svelte";
  import { ago } from "@/words/time";
  import { t } from "@/words/words.svelte";

  const outside = live("activity", () => ({ actor: "outside" as const, limit: 5 }));
  const news = $derived(outside.value?.filter(({ id }) => id > app.preferences.visited));
</script>

{#if news?.length}
  <Section title={t("overview-news")}>
    <div class="card">
      {#each news as operation (operation.id)}
        <Link onclick={() => go({ screen: "activity", operation: operation.id })}>
          <OperationLines {operation} when={ago(operation.time)} />
        </Link>
      {/each}
    </div>
  </Section>
{/if}
