<!-- @component What a backup or an import does not carry, and why. -->
<script lang="ts">
  import type { Id, Skipped } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { say, t } from "@/words/words.svelte";

  const BATCH = 20;

  let { skipped, overrule }: { skipped: Skipped[]; overrule?: (id: Id) => void } = $props();

  let drawn = $state(BATCH);
</script>

{#if skipped.length}
  <Section title={t("transfer-skipped")}>
    <div class="card">
      {#each skipped.slice(0, drawn) as { path, why, overrule: id }, index (index)}
        <Setting text={say(why)} {path}>
          {#if id && overrule}<Button label={t("import-anyway")} onclick={() => overrule(id)} />{/if}
        </Setting>
      {/each}
    </div>
    {#if skipped.length > drawn}
      {const label = $derived(t("ui-show-more", { count: skipped.length - drawn }))}
      <div><Button {label} look="quiet" onclick={() => (drawn += BATCH)} /></div>
    {/if}
  </Section>
{/if}
