<!-- @component What a backup or an import does not carry, or holds back in the inbox, and why. -->
<script lang="ts">
  import type { HeldBack, Id, Skipped } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { say, t } from "@/words/words.svelte";

  const BATCH = 20;

  interface Props {
    title: string;
    skipped: (Skipped & Partial<HeldBack>)[];
    overrule?: (id: Id) => void;
  }

  let { title, skipped, overrule }: Props = $props();

  let drawn = $state(BATCH);
</script>

{#if skipped.length}
  <Section {title}>
    <div class="card">
      {#each skipped.slice(0, drawn) as { path, why, id }, index (index)}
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
