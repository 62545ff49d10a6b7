<!-- @component What stands between the header and the list: a search, a log's day, and any sync conflicts. -->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import X from "@lucide/svelte/icons/x";
  import type { StoreRow } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import { toResults } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { show } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Filters from "@/search/Filters.svelte";
  import type { Search } from "@/search/search";
  import { dayFromToday, isDay } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import Conflicts from "./Conflicts.svelte";

  interface Props {
    store: StoreRow | undefined;
    search: Search | undefined;
    /** The spelling that the results are for, if nothing matched as typed. */
    instead: string | null;
    /** The latest day of a log that is listed. */
    until: string | undefined;
    week: Command;
  }

  let { store, search = $bindable(), instead, until = $bindable(), week }: Props = $props();

  const conflicts = live("sync_conflicts", () => store?.id);

  function setDay(typed: string) {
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
{:else if store?.kind === "log"}
  <div class="bar">
    <label class="inline grow faint">
      {t("library-until")}
      <input
        class="field day figures"
        placeholder={dayFromToday(0)}
        value={until}
        oninput={(event) => setDay(event.currentTarget.value)}
        onkeydown={toResults}
      />
    </label>
    <CommandButton command={week} look="quiet" />
  </div>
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
    width: 104px;
    color: var(--text);
  }

  @media (width < 800px) {
    .bar {
      flex-wrap: wrap;
      gap: 0;
    }

    .bar > :global([role="group"]) {
      order: 1;
      width: 100%;
    }
  }
</style>
