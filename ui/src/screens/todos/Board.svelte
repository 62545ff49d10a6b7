<!-- @component The four quadrants, over the todos that have none. -->
<script lang="ts">
  import type { Row } from "@/api/bindings";
  import { offer } from "@/commands/commands.svelte";
  import Keys from "@/components/Keys.svelte";
  import type { List } from "@/lists/list.svelte";
  import { number, t } from "@/words/words.svelte";
  import type { Change } from "./commands";
  import { quadrantName } from "./todo";
  import TodoList from "./TodoList.svelte";

  let {
    quadrants,
    change,
    active = $bindable(),
  }: { quadrants: { quadrant: string; list: List<Row> }[]; change: Change; active: number } = $props();

  let dragged: Row[] = [];
  let over = $state<string>();

  /** Goes to the next cell that has a todo. */
  function step(by: number) {
    const { length } = quadrants;
    const ahead = quadrants.map((_, steps) => (active + by * (steps + 1) + length) % length);
    active = ahead.find((index) => quadrants[index]?.list.total) ?? active;
  }

  function drag(list: List<Row>, row: Row, event: DragEvent) {
    dragged = list.ticked.has(row.id) ? list.chosen : [row];
    event.dataTransfer?.setData("text/plain", row.title);
  }

  function drop(quadrant: string) {
    if (dragged.length > 0) void change(dragged, { quadrant });
  }

  const loaded = $derived(
    quadrants.every(({ list }) => list.answered) && quadrants.some(({ list }) => list.total > 0),
  );
  $effect(() => {
    if (loaded && quadrants[active]?.list.empty) step(1);
  });

  offer(() => [
    {
      id: "next-cell",
      label: t("todos-next-cell"),
      keys: ["l", "arrowright"],
      run: () => step(1),
      unlisted: true,
    },
    {
      id: "previous-cell",
      label: t("todos-previous-cell"),
      keys: ["h", "arrowleft"],
      run: () => step(-1),
      unlisted: true,
    },
  ]);
</script>

<svelte:document ondragend={() => ((dragged = []), (over = undefined))} />

<div class="board">
  {#each quadrants as { quadrant, list }, index (quadrant)}
    <section
      class={{ over: over === quadrant, unsorted: !quadrant }}
      aria-label={quadrantName(quadrant)}
      ondragover={() => (over = quadrant)}
      ondrop={() => drop(quadrant)}
    >
      <header class="inline">
        <h2 class="cut">{quadrantName(quadrant)}</h2>
        <span class="grow faint small figures">{list.total ? number(list.total) : ""}</span>
        <span class="key" aria-hidden="true"><Keys keys={`${(index + 1) % 5}`} /></span>
      </header>
      {#if list.total > 0}
        {const cell = $derived({
          active: index === active,
          onactivate: () => (active = index),
          ondragstart: (row: Row, event: DragEvent) => drag(list, row, event),
        })}
        <TodoList {list} label={quadrantName(quadrant)} {cell} />
      {:else}
        <p class="faint small">{t("todos-empty-cell", { key: `${(index + 1) % 5}` })}</p>
      {/if}
    </section>
  {/each}
</div>

<style>
  .board {
    display: grid;
    flex: 1;
    grid-template: repeat(2, minmax(0, 4fr)) minmax(0, 3fr) / repeat(2, minmax(0, 1fr));
    gap: var(--space-2);
    min-height: 400px;
    padding: 0 var(--space-2) var(--space-2);
  }

  section {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: var(--hairline);
    border-radius: var(--radius-large);
    container-type: inline-size;
  }

  .unsorted {
    grid-column: span 2;
  }

  .over {
    border-color: var(--accent);
  }

  header {
    padding: var(--space-2) var(--space-2) var(--space-1) var(--space-4);
  }

  h2 {
    color: var(--text-soft);
    font-size: var(--size-small);
  }

  p {
    padding: var(--space-2) var(--space-4);
  }

  /* The name needs the room, and the key would run into the count. */
  @container (width < 260px) {
    .key {
      display: none;
    }

    header {
      padding-left: var(--space-3);
    }
  }

  @media (width < 800px) {
    .board {
      flex: none;
      grid-template: repeat(5, 144px) / minmax(0, 1fr);
    }

    .unsorted {
      grid-column: auto;
    }
  }
</style>
