<script lang="ts">
  import type { Row } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import Keys from "@/components/Keys.svelte";
  import Long from "@/components/Long.svelte";
  import Page from "@/components/Page.svelte";
  import Path from "@/components/Path.svelte";
  import type { Editing } from "@/items/editing.svelte";
  import Editor from "@/items/Editor.svelte";
  import Heading from "@/items/Heading.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { day, moment, weekday } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { quadrantName, todoOf } from "./todo";

  interface Props {
    row: Row;
    list: List<Row>;
    editing: Editing<Row>;
    properties: Command[];
  }

  let { row, list, editing, properties }: Props = $props();

  const item = live("item", () => (list.gone ? undefined : row.id));
  const view = $derived(item.last?.row.id === row.id ? item.last : undefined);
  const todo = $derived(todoOf(row));
  const values = $derived({
    status: todo && t(`todos-status-${todo.status}`),
    quadrant: todo?.quadrant && quadrantName(todo.quadrant),
    due: todo?.due && weekday(todo.due),
    category: todo?.category,
  });
  const save = $derived(list.gone ? undefined : { label: t("ui-save"), run: () => editing.save(row) });
</script>

{#key row.id}
  <Page label={row.title}>
    <Gone {list} />
    <Heading {row} about={dotted(row.project && row.place, row.store_name, row.date && day(row.date))} />
    {#if editing.isOpen(row)}
      <Editor
        draft={editing.key(row)}
        text={view?.text}
        wanted={editing.isWanted(row)}
        {save}
        onclose={editing.close}
      />
    {:else}
      <p class="reading selectable"><Long text={view?.text ?? row.excerpt} /></p>
    {/if}
    <div class="properties">
      {#each Object.entries(values) as [property, value] (property)}
        {const command = $derived(properties.find(({ id }) => id === property))}
        <button
          type="button"
          class="inline"
          disabled={!command}
          aria-haspopup="listbox"
          onclick={(event) => command?.run(event.currentTarget)}
        >
          <span class="name faint">{t(`todos-${property}`)}</span>
          <span class={["cut grow", { faint: !value }]}>{value || t("todos-unset")}</span>
          {#if command?.keys?.[0]}<span aria-hidden="true"><Keys keys={command.keys[0]} /></span>{/if}
        </button>
      {/each}
    </div>
    <footer>
      {#if todo?.done_at}<p class="faint small">{t("todos-done-at", { time: moment(todo.done_at) })}</p>{/if}
      {#if view}<Path path={view.path} line={view.line} />{/if}
    </footer>
  </Page>
{/key}

<style>
  .properties {
    display: flex;
    flex-direction: column;
    margin-inline: calc(-1 * var(--space-2));
  }

  button {
    height: 32px;
    padding-inline: var(--space-2);
    border-radius: var(--radius);
  }

  button:enabled:hover {
    background: var(--surface-hover);
  }

  .name {
    flex: none;
    width: 72px;
  }
</style>
