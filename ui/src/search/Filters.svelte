<!-- @component Narrows a search. Only values that some item has are offered. -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import { show } from "@/components/dialogs";
  import type { Option } from "@/components/pick";
  import { day, dayFromToday } from "@/words/time";
  import { ownerName, t } from "@/words/words.svelte";
  import Range from "./Range.svelte";
  import type { Search } from "./search";

  const SPANS = [0, 7, 30, 365];
  const OTHER = "other";

  let { search, onchange }: { search: Search; onchange: (search: Search) => unknown } = $props();

  const facets = live("facets", () => null);
  const plain = (values: string[] = []) => values.map((value) => ({ value, label: value }));
  const filters = $derived<Partial<Record<keyof Search, Option<string>[]>>>({
    project: facets.last?.projects.map(({ id, name }) => ({ value: id, label: name })),
    owner: facets.last?.owners.map((value) => ({ value, label: ownerName(value) })),
    kind: facets.last?.kinds.map((kind) => ({ value: kind, label: t("search-kinds", { kind }) })),
    item_type: plain(facets.last?.types),
    branch: plain(facets.last?.branches),
  });
  /** A range of days, as `since..until`. */
  const range = $derived(
    search.since || search.until ? `${search.since ?? ""}..${search.until ?? ""}` : undefined,
  );
  const presets = $derived([
    ...SPANS.map((days) => ({ value: `${dayFromToday(-days)}..`, label: t("search-since", { days }) })),
    ...SPANS.slice(2).map((days) => ({
      value: `..${dayFromToday(-days)}`,
      label: t("search-older", { days }),
    })),
  ]);
  const ranges = $derived([
    ...presets,
    ...(range && !presets.some(({ value }) => value === range)
      ? [{ value: range, label: worded(search) }]
      : []),
    { value: OTHER, label: t("search-range-other") },
  ]);

  async function setRange(to = "") {
    const [since, until] = to.split("..").map((day) => day || undefined);
    const days =
      to === OTHER ? await show(Range, { since: search.since, until: search.until }) : { since, until };
    if (days) onchange({ ...search, ...days });
  }

  function worded({ since, until }: Search): string {
    const ends = since && until ? "both" : since ? "since" : "until";
    return t("search-range", { ends, since: since && day(since), until: until && day(until) });
  }
</script>

{#snippet filter(
  name: string,
  options: Option<string>[],
  value: string | undefined,
  set: (to?: string) => unknown,
)}
  <span class={["filter", { on: value }]}>
    <Choice
      quiet
      label={t(`search-${name}`)}
      options={value ? [{ value: undefined, label: t("search-any") }, ...options] : options}
      {value}
      onchange={set}
    />
  </span>
{/snippet}

<div class="filters small" role="group" aria-label={t("search-filters")}>
  {#each Object.entries(filters) as [name, options = []] (name)}
    {const value = $derived(search[name as keyof Search] as string | undefined)}
    <!-- With one agent, choosing it would narrow nothing. -->
    {#if options.length > (name === "owner" ? 1 : 0) || value}
      {@render filter(name, options, value, (to) => onchange({ ...search, [name]: to }))}
    {/if}
  {/each}
  {@render filter("date", ranges, range, setRange)}
  <span class={["filter", { on: search.archived }]}>
    <Button
      label={t("search-archived")}
      icon={Archive}
      look="quiet"
      aria-pressed={search.archived ?? false}
      onclick={() => onchange({ ...search, archived: search.archived ? undefined : true })}
    />
  </span>
</div>

<style>
  .filters {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
  }

  .filter {
    display: flex;
    max-width: 200px;
    border-radius: var(--radius);
  }

  .filter :global(button) {
    font-weight: inherit;
  }

  .on {
    background: var(--accent-wash);
  }

  .filter.on :global(button) {
    color: var(--accent);
    font-weight: var(--medium);
  }
</style>
