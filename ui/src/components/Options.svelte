<!-- @component The options under a combobox, which keeps the focus. Those beyond the first screenful are drawn as they near it. -->
<script lang="ts" generics="Row extends { group?: string }">
  import { type Snippet, untrack } from "svelte";

  interface Props {
    /** An option's own is this, a dash and its index. */
    id: string;
    label: string;
    rows: Row[];
    active: number;
    /** The least height of a row. */
    height?: (row: Row) => number | undefined;
    busy?: boolean;
    row: Snippet<[Row]>;
    onpoint: (index: number) => void;
    onchoose: (row: Row) => void;
  }

  /** No list of options is taller. */
  const SCREENFUL = 440;
  const USUAL_HEIGHT = 32;

  let { id, label, rows, active, height, busy, row, onpoint, onchoose }: Props = $props();

  let box: HTMLElement;
  let scrolled = $state(0);

  const drawn = $derived.by(() => {
    let room = SCREENFUL + 2 * scrolled;
    const last = rows.findIndex((row) => (room -= height?.(row) ?? USUAL_HEIGHT) < 0);
    return last < 0 ? rows.length : Math.max(active + 2, last + 1);
  });

  /** Rows are told apart by their distance from the last group's start, so that its own survive changes above it. */
  const origin = $derived(rows.findLastIndex(({ group }) => group !== rows.at(-1)?.group));

  $effect(() => {
    void rows;
    // Scrolling lays the page out at once, which a key that is typed at the top need not wait for.
    if (active > 0) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
    else if (untrack(() => scrolled) > 0) box.scrollTop = 0;
  });
</script>

<div
  {id}
  class="options"
  role="listbox"
  aria-label={label}
  aria-busy={busy}
  onscroll={() => (scrolled = box.scrollTop)}
  bind:this={box}
>
  {#each rows.slice(0, drawn) as option, index (index - origin)}
    {#if option.group && option.group !== rows[index - 1]?.group}
      <div class="group cut faint" aria-hidden="true">{option.group}</div>
    {/if}
    <!-- svelte-ignore a11y_click_events_have_key_events (the combobox takes the keys) -->
    <div
      id="{id}-{index}"
      class="option inline"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      aria-posinset={index + 1}
      aria-setsize={rows.length}
      onmousemove={(event) => (event.movementX || event.movementY) && onpoint(index)}
      onclick={() => onchoose(option)}
    >
      {@render row(option)}
    </div>
  {/each}
</div>

<style>
  .options {
    flex: auto;
    padding: var(--space-1);
    overflow-y: auto;
    scroll-padding-block: var(--space-8) var(--space-1);
  }

  .group {
    padding: var(--space-2) var(--option-inset, var(--space-3)) 2px;
    font-size: var(--size-tiny);
    font-weight: var(--medium);
  }

  .option {
    min-height: 32px;
    padding: 0 var(--option-inset, var(--space-3));
    border-radius: var(--radius);
  }

  .option > :global(.lucide) {
    color: var(--text-faint);
  }

  .option[aria-selected="true"] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }
</style>
