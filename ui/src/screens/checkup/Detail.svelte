<!-- @component One doubt with its evidence. Each side of a conflict has a card, and a key that says it is the true one. -->
<script lang="ts">
  import type { DoubtRow, ShownSide } from "@/api/bindings";
  import { offer } from "@/commands/commands.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Frame from "@/components/Frame.svelte";
  import Page from "@/components/Page.svelte";
  import Section from "@/components/Section.svelte";
  import { isNamed } from "@/items/kinds";
  import Limits from "@/items/Limits.svelte";
  import Origin from "@/items/Origin.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { day, daysSince } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { itemsOf, trueSide } from "./commands";
  import Quote from "./Quote.svelte";
  import Reason from "./Reason.svelte";
  import WholeText from "./WholeText.svelte";

  let { doubt, list }: { doubt: DoubtRow; list: List<DoubtRow> } = $props();

  const isConflict = $derived(doubt.kind === "conflict");
  const cards = $derived<ShownSide[][]>(isConflict ? doubt.sides.map((side) => [side]) : [doubt.sides]);
  const choices = $derived(
    isConflict && !list.gone ? [trueSide(list, doubt, 0), trueSide(list, doubt, 1)] : [],
  );
  const longer = $derived(
    itemsOf(doubt).filter(({ id }) => doubt.sides.some(({ row, says_more }) => row.id === id && says_more)),
  );

  function ageOf(written: string): string {
    const days = Math.max(0, daysSince(written));
    return days < 60
      ? t("checkup-days-old", { count: days })
      : t("checkup-months-old", { count: Math.round(days / 30.4) });
  }

  offer(() => choices);
</script>

<Page label={doubt.title}>
  <Gone {list} />
  <Reason {doubt} />
  {#each cards as sides, nth (nth)}
    {const first = $derived(sides[0])}
    {const choice = $derived(choices[nth])}
    {#if first}
      {const { row, written, confirmed } = $derived(first)}
      <Frame>
        {#snippet caption()}
          <span class="cut grow">
            {dotted(isNamed(row) && row.title, row.store_name, row.project && row.place)}
          </span>
          <Limits {row} />
          {#if written}<span class="faint age" title={day(written)}>{ageOf(written)}</span>{/if}
        {/snippet}
        <div class="body">
          {#each sides as side, index (index)}
            {#if side.is_whole}<WholeText item={row.id} />{:else}<Quote {side} />{/if}
          {/each}
          <Origin item={row.id} brief />
          {#if confirmed}<p class="faint small">{t("checkup-confirmed-on", { day: day(confirmed) })}</p>{/if}
        </div>
        {#if choice}
          <div class="choice inline">
            <CommandButton command={{ ...choice, label: t("checkup-this-is-true") }} />
            <span class="grow faint small">{choice.outcome}</span>
          </div>
        {/if}
      </Frame>
    {/if}
  {/each}
  {#each longer as { id, title } (id)}
    <Section title={t("checkup-whole-text", { name: title })}><WholeText item={id} /></Section>
  {/each}
</Page>

<style>
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3);
  }

  .age {
    white-space: nowrap;
  }

  .choice {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
