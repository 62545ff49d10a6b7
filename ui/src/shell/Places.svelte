<!-- @component The sidebar's projects, each with its fullest gauge. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import type { GaugeRow, PlaceRow } from "@/api/bindings";
  import NavButton from "@/components/NavButton.svelte";
  import { pick } from "@/components/pick";
  import { amount, stateOf } from "@/gauges/gauges";
  import Ring from "@/gauges/Ring.svelte";
  import { dotted, say, t } from "@/words/words.svelte";
  import { shortPath } from "./app.svelte";
  import { iconOf, placeOf, placeRows, showPlace } from "./places.svelte";
  import { route } from "./router.svelte";

  const isCurrent = (row: PlaceRow) => route().place === placeOf(row);
  const listed = $derived(placeRows().filter((row) => row.in_sidebar || isCurrent(row)));
  const others = $derived(placeRows().length - listed.length);

  const room = (gauge: GaugeRow) => dotted(gauge.reader, amount(gauge.binding), stateOf(gauge).label);

  async function choose(anchor: HTMLElement) {
    const options = placeRows().map((row) => ({
      value: row,
      label: say(row.name),
      icon: iconOf(row),
      hint: row.folder ? shortPath(row.folder) : undefined,
    }));
    const answer = await pick({ title: t("ui-project"), options, anchor });
    if (answer) showPlace(answer.value);
  }
</script>

<div class="places" role="group" aria-label={t("library-projects")}>
  {#each listed as row (placeOf(row))}
    {const { name, gauge } = $derived(row)}
    <NavButton
      label={say(name)}
      title={dotted(name, gauge && room(gauge))}
      icon={iconOf(row)}
      current={isCurrent(row)}
      data-place
      onclick={() => showPlace(row)}
    >
      {#if gauge}<Ring {gauge} label={room(gauge)} />{/if}
    </NavButton>
  {/each}
  {#if others > 0}
    <NavButton
      label={t("nav-more-projects", { count: others })}
      icon={Ellipsis}
      aria-haspopup="listbox"
      onclick={(event) => choose(event.currentTarget)}
    />
  {/if}
</div>

<style>
  .places {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 2px;
    min-height: calc(2 * var(--control));
    margin-bottom: var(--space-1);
    padding-left: var(--space-3);
    overflow: hidden auto;
  }

  /* A narrow sidebar gives the icons' room to the names. */
  @media (width < 1100px) {
    .places {
      padding-left: var(--space-6);
    }

    .places > :global(button > .lucide) {
      display: none;
    }
  }

  /* Folders without their names cannot be told apart. The Library's own menu leads to them. */
  @media (width < 800px) {
    .places {
      min-height: 0;
      padding: 0;
    }

    .places > :global(button) {
      display: none;
    }
  }
</style>
