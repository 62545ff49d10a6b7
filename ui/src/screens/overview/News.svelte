<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import OperationLines from "@/screens/activity/OperationLines.svelte";
  import { app } from "@/shell/app.svelte";
  import { go } from "@/shell/router.svelte";
  import { ago } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import Quiet from "./Quiet.svelte";
  import { NEWS } from "./questions";

  const outside = live("activity", () => NEWS);
  const news = $derived(outside.value?.filter(({ id }) => id > app.preferences.visited));
</script>

<Section title={t("overview-news")}>
  {#if news?.length}
    <div class="card">
      {#each news as operation (operation.id)}
        <Link onclick={() => go({ screen: "activity", operation: operation.id })}>
          <OperationLines {operation} when={ago(operation.time)} />
        </Link>
      {/each}
    </div>
  {:else if news}
    <Quiet text={t("overview-no-news")} />
  {/if}
</Section>
