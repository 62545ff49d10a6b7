<!-- @component What stands between the header and the list: a search or else the list's filters, and any sync conflicts. -->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import X from "@lucide/svelte/icons/x";
  import type { ItemOrder, StoreRow } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import { toResults } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { show } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Segments from "@/components/Segments.svelte";
  import Filters from "@/search/Filters.svelte";
  import type { Search } from "@/search/search";
  import { dayFromToday, isDay } from "@/words/time";
  import { ownerName, t } from "@/words/words.svelte";
  import Conflicts from "./Conflicts.svelte";

  interface Props {
    /** Those that are listed, if a store or a place is chosen. */
    stores: StoreRow[] | undefined;
    search: Search | undefined;
    /** The spelling that the results are for, if nothing matched as typed. */
    instead: string | null;
    /** The latest day of a log that is listed. */
    until: string | undefined;
    /** Set while a log is listed by day. */
    week: Command | undefined;
    owners: string[];
    owner: string | undefined;
    order: ItemOrder | undefined;
    archived: boolean;
    total: number;
  }

  const ORDERS = [undefined, "newest", "oldest", "most_used", "used", "not_seen_used"] as const;

  let {
    stores,
    search = $bindable(),
    instead,
    until = $bindable(),
    week,
    owners,
    owner = $bindable(),
    order = $bindable(),
    archived = $bindable(),
    total,
  }: Props = $props();

  const conflicts = live("sync_conflicts", () => stores?.map(({ id }) => id));

  const orders = $derived(ORDERS.map((value) => ({ value, label: t(`origin-order-${value ?? "usual"}`) })));
  const agents = $derived([
    { value: undefined, label: t("library-all-agents") },
    ...owners.map((value) => ({ value, label: ownerName(value) })),
  ]);
  let isBadDay = $state(false);

  function setDay(typed: string) {
    isBadDay = false;
    if (!typed) until = undefined;
    else if (isDay(typed)) until = typed;
  }
</script>

{#if search}
  <div class="bar" role="search">
    <label class="inline box">
      <SearchIcon />
      <input
        id="library-search"
        class="grow"
        aria-label={t("nav-search")}
        placeholder={t("library-search")}
        spellcheck="false"
        value={search.text}
        oninput={(event) => (search = { ...search, text: event.currentTarget.value })}
        onkeydown={toResults}
      />
    </label>
    <Filters {search} onchange={(to) => (search = to)} />
    <Button
      label={t("library-search-end")}
      icon={X}
      look="quiet"
      compact
      onclick={() => (search = undefined)}
    />
  </div>
  {#if instead}<div class="said"><Notice text={t("search-instead", { words: instead })} /></div>{/if}
{:else}
  <div class="bar filters">
    <span class="faint small figures total">{t("count-item", { count: total })}</span>
    <Choice quiet label={t("origin-order")} options={orders} value={order} onchange={(to) => (order = to)} />
    {#if owners.length > 1 || owner}
      <Choice
        quiet
        label={t("search-owner")}
        options={agents}
        value={owner}
        onchange={(to) => (owner = to)}
      />
    {/if}
    {#if week}
      <input
        class="field day figures"
        aria-label={t("library-until")}
        title={t("library-until-text", { day: dayFromToday(0) })}
        placeholder={t("library-until")}
        aria-invalid={isBadDay}
        value={until}
        oninput={(event) => setDay(event.currentTarget.value)}
        onchange={({ currentTarget: { value } }) => (isBadDay = Boolean(value) && !isDay(value))}
        onkeydown={toResults}
      />
      <CommandButton command={week} look="quiet" compact />
    {/if}
    <span class="grow"></span>
    <Segments
      label={t("library-archive")}
      options={[
        { value: false, label: t("library-live") },
        { value: true, label: t("library-archive") },
      ]}
      value={archived}
      onchange={(to) => (archived = to)}
    />
  </div>
  {#if week && isBadDay}
    <div class="said"><Notice tone="bad" text={t("library-until-text", { day: dayFromToday(0) })} /></div>
  {/if}
{/if}
{#if conflicts.value?.length}
  <div class="said">
    <Notice tone="warn" text={t("library-conflicts", { count: conflicts.value.length })}>
      <Button
        label={t("ui-show")}
        data-command="conflicts"
        onclick={() => show(Conflicts, { conflicts: conflicts.value ?? [] })}
      />
    </Notice>
  </div>
{/if}

<style>
  .bar,
  .said {
    flex: none;
    padding: 6px var(--space-3) 6px var(--space-4);
    border-bottom: var(--hairline);
  }

  .bar {
    display: flex;
    align-items: start;
    gap: var(--space-2);
  }

  .filters {
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
    padding-block: var(--space-1);
  }

  .total {
    margin-right: var(--space-2);
  }

  .box {
    flex: 1 0 150px;
    height: var(--control);
  }

  .box :global(.lucide) {
    color: var(--text-faint);
  }

  .box input {
    width: 0;
    outline: none;
  }

  .box:focus-within {
    box-shadow: 0 2px var(--accent);
  }

  .day {
    width: 120px;
    color: var(--text);
  }

  /* The filters do not fit beside the field, so they get a line of their own. */
  @media (width < 1100px) {
    [role="search"] {
      flex-wrap: wrap;
      row-gap: 0;
    }

    [role="search"] > :global([role="group"]) {
      order: 1;
      width: 100%;
      margin-left: calc(-1 * var(--space-2));
    }
  }

  @media (width < 800px) {
    .bar {
      gap: 0;
    }
  }
</style>
