<script lang="ts">
  import Grid2x2 from "@lucide/svelte/icons/grid-2x2";
  import ListTodo from "@lucide/svelte/icons/list-todo";
  import { untrack } from "svelte";
  import type { Fields, Row, TodoQuery } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Button from "@/components/Button.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import Split from "@/components/Split.svelte";
  import { edit, openInEditor, removal } from "@/items/commands";
  import { Editing } from "@/items/editing.svelte";
  import { List } from "@/lists/list.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { t } from "@/words/words.svelte";
  import Adder from "./Adder.svelte";
  import Board from "./Board.svelte";
  import { finish, propertyCommands, quadrantCommands, setFields } from "./commands";
  import Detail from "./Detail.svelte";
  import Filters from "./Filters.svelte";
  import { edited, showBoard, shown } from "./shown.svelte";
  import { QUADRANTS } from "./todo";
  import TodoList from "./TodoList.svelte";

  let { route }: ScreenProps = $props();

  const sought = untrack(() => route.item ?? undefined);
  if (sought) Object.assign(shown, { board: false, query: { view: "open" } });

  /** Only the lists of the layout in sight ask the core for anything. */
  function listOf(board: boolean, narrow: TodoQuery, first?: string): List<Row> {
    const query = () => (shown.board === board ? { ...shown.query, ...narrow } : undefined);
    const nothing = { total: 0, offset: 0, rows: [], found: null };
    return new List(
      query,
      async (span) => {
        const keep = untrack(() => [...edited.ids]);
        return query() ? (await call("todos", { ...query(), keep, ...span })).page : nothing;
      },
      first,
    );
  }

  // Other filters give a fresh list.
  $effect.pre(() => {
    void JSON.stringify(shown);
    edited.ids = [];
  });

  const whole = listOf(false, {}, sought);
  const quadrants = QUADRANTS.map((quadrant) => ({
    quadrant,
    list: listOf(true, { quadrant, cell: quadrant }),
  }));
  let active = $state(0);

  const list = $derived((shown.board && quadrants[active]?.list) || whole);
  const editing = new Editing("todos", () => list);
  const known = live("todos", () => ({ ...shown.query, keep: [...edited.ids], limit: 0 }));
  const properties = $derived(propertyCommands(list.chosen, known.last?.categories ?? [], change));

  const commands = $derived.by(() => {
    const { chosen } = list;
    const one = list.ticked.size === 0 ? chosen[0] : undefined;
    return {
      main: [...finish(list, chosen), ...edit(one, editing.open)],
      more: [...properties, ...(one ? [openInEditor(one.id)] : []), ...removal(list, chosen, "delete")],
    };
  });

  /** On the board, the selection goes with the todos to their new quadrant. */
  function change(rows: Row[], fields: Fields): Promise<boolean> {
    const from = list;
    const saved = setFields(rows, fields);
    const cell = shown.board ? quadrants.findIndex(({ quadrant }) => quadrant === fields.quadrant) : -1;
    const to = quadrants[cell]?.list;
    const [first] = rows;
    if (to && to !== from && first) {
      to.ticked.clear();
      if (from.ticked.size > 0) for (const row of rows) to.tick(row, true);
      from.ticked.clear();
      to.current = first;
      to.gone = false;
      to.seek(first.id);
      active = cell;
    }
    return saved;
  }

  /** Shows a new todo, widening the view if it would leave it out. */
  async function reveal(id: string) {
    const { page } = await call("todos", { ...shown.query, limit: 0, find: id });
    if (page.found === null) shown.query = { view: "open" };
    if (shown.board) active = QUADRANTS.indexOf("");
    list.seek(id);
  }

  offer(() => [
    {
      id: "layout",
      label: t(shown.board ? "todos-show-list" : "todos-show-board"),
      icon: Grid2x2,
      keys: ["b"],
      run: () => showBoard(!shown.board),
    },
    ...quadrantCommands(list.chosen, change),
  ]);
</script>

<Header title={t("nav-todos")} count={known.last?.page.total}>
  <Filters
    lists={known.last?.lists ?? []}
    categories={known.last?.categories ?? []}
    bind:query={shown.query}
  />
  {#snippet tools()}
    <Segments
      label={t("todos-layout")}
      options={[
        { value: false, label: t("todos-list") },
        { value: true, label: t("todos-board") },
      ]}
      value={shown.board}
      onchange={showBoard}
    />
  {/snippet}
</Header>

<Refused refusal={list.refusal} />
<Split roomy alone={!shown.board && whole.empty}>
  {#snippet master()}
    <Adder lists={known.last?.lists ?? []} query={shown.query} onadded={reveal} />
    {#if shown.board}
      <Board {quadrants} {change} bind:active />
    {:else if whole.empty}
      {const smart = $derived((shown.query.view ?? "smart") === "smart")}
      <Empty
        icon={ListTodo}
        title={t(smart ? "todos-empty-smart" : "todos-empty")}
        text={t(smart ? "todos-empty-smart-text" : "todos-empty-text")}
      >
        {#if smart}<Button
            label={t("todos-show-open")}
            onclick={() => (shown.query = { view: "open" })}
          />{/if}
      </Empty>
    {:else if whole.loaded}
      <TodoList list={whole} label={t("nav-todos")} />
    {/if}
  {/snippet}
  {#snippet detail()}
    {#if list.ticked.size > 0}
      <Ticked {list} />
    {:else if list.current}
      <Detail row={list.current} {list} {editing} {properties} />
    {/if}
    {#if list.chosen.length}<ActionBar {...commands} />{/if}
  {/snippet}
</Split>
