<script lang="ts">
  import type { SyncStay } from "@/api/bindings";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { say, t } from "@/words/words.svelte";

  let { stays }: { stays: SyncStay[] } = $props();
</script>

{#if stays.length}
  <Section title={t("sync-stays")}>
    <div class="card">
      {#each stays as { path, why }, index (index)}<Setting text={say(why)} {path} />{/each}
    </div>
  </Section>
{/if}
