<!-- @component The conflicts of an import, each with both sides and the choice between them. -->
<script lang="ts">
  import type { Clash, ImportChoices, Keep } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Path from "@/components/Path.svelte";
  import Section from "@/components/Section.svelte";
  import Segments from "@/components/Segments.svelte";
  import Sides from "@/components/Sides.svelte";
  import { t } from "@/words/words.svelte";

  const BATCH = 10;
  const KEEPS: Keep[] = ["current", "imported", "both"];

  let { conflicts, choices = $bindable() }: { conflicts: Clash[]; choices: ImportChoices } = $props();

  let drawn = $state(BATCH);

  const options = $derived(KEEPS.map((value) => ({ value, label: t(`import-keep-${value}`) })));

  function forAll(keep: Keep | null) {
    for (const { id } of conflicts) delete choices.each[id];
    choices.rest = keep;
  }
</script>

<Section title={t("import-conflicts")}>
  {#snippet aside()}
    {#if conflicts.length > 1}
      <span class="faint small">{t("import-for-all")}</span>
      <Segments label={t("import-for-all")} {options} value={choices.rest} onchange={forAll} />
    {/if}
  {/snippet}
  {#each conflicts.slice(0, drawn) as { id, path, current, imported }, index (index)}
    <div class="card clash">
      <div class="inline">
        <span class="grow cut"><Path {path} /></span>
        <Segments
          label={path}
          {options}
          value={choices.each[id] ?? choices.rest}
          onchange={(keep) => keep && (choices.each[id] = keep)}
        />
      </div>
      <Sides
        sides={[
          { title: t("import-side-current"), text: current },
          { title: t("import-side-imported"), text: imported },
        ]}
      />
    </div>
  {/each}
  {#if conflicts.length > drawn}
    {const label = $derived(t("ui-show-more", { count: conflicts.length - drawn }))}
    <div><Button {label} look="quiet" onclick={() => (drawn += BATCH)} /></div>
  {/if}
</Section>

<style>
  .clash {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3);
  }

  .clash > :global(*) {
    border-top: 0;
  }
</style>
