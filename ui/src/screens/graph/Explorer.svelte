<!-- @component One graph: its entities in a list, beside a picture and the detail of the current one. -->
<script lang="ts">
  import ArrowDownWideNarrow from "@lucide/svelte/icons/arrow-down-wide-narrow";
  import Network from "@lucide/svelte/icons/network";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { untrack } from "svelte";
  import { addPlace } from "@/actions/places";
  import type { EntityOrder, EntityRow, GraphRow, Id } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { type Command, offer } from "@/commands/commands.svelte";
  import { toResults } from "@/commands/keys";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Path from "@/components/Path.svelte";
  import { pick } from "@/components/pick";
  import { openFolder, openInEditor } from "@/items/commands";
  import Lines from "@/lists/Lines.svelte";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { mark, showItem } from "@/shell/router.svelte";
  import { dotted, explain, number, t } from "@/words/words.svelte";
  import { colouring } from "./colours";
  import * as can from "./commands";
  import Entity from "./Entity.svelte";
  import Picture from "./picture/Picture.svelte";
  import Repairs from "./Repairs.svelte";
  import Swatch from "./Swatch.svelte";

  const ORDERS: EntityOrder[] = ["connected", "name", "newest"];

  interface Props {
    graph: GraphRow;
    graphs: GraphRow[];
    first?: Id;
    onchoose: (store: Id) => void;
  }

  let { graph, graphs, first, onchoose }: Props = $props();

  let text = $state("");
  let type = $state<string>();
  let order = $state<EntityOrder>("connected");
  let large = $state(false);
  let search = $state<HTMLInputElement>();

  const store = untrack(() => graph.id);
  const filter = $derived({ store, text, entity_type: type, order });
  const list = new List<EntityRow>(
    () => filter,
    (span) => call("graph_entities", { ...filter, ...span }),
    untrack(() => first),
  );
  const tokenOf = $derived(colouring(graph));
  const { entities, relations, observations } = $derived(graph.counts);
  const scene = $derived({
    graph,
    list,
    select,
    others: graphs.filter(({ id, trouble }) => id !== store && !trouble),
  });
  const choices = $derived(graphs.map(can.graphOption));
  const types = $derived([
    { value: undefined, label: t("graph-all-types") },
    ...graph.entity_types.map(([value, count]) => ({ value, label: value, hint: number(count) })),
  ]);

  function unfilter() {
    [text, type] = ["", undefined];
  }

  /** A filter that hides the entity gives way. */
  async function select(id: Id | null) {
    if (!id) return;
    const filtered = text !== "" || type !== undefined;
    if (filtered && (await call("graph_entities", { ...filter, limit: 0, find: id })).found === null)
      unfilter();
    list.seek(id);
  }

  async function chooseOrder(anchor?: HTMLElement) {
    const options = ORDERS.map((value) => ({
      value,
      label: t(`graph-order-${value}`),
      chosen: value === order,
    }));
    order = (await pick({ title: t("graph-order"), options, anchor }))?.value ?? order;
  }

  async function chooseType() {
    const answer = await pick({ title: t("graph-filter-type"), options: types });
    if (answer) type = answer.value;
  }

  async function chooseGraph() {
    onchoose((await pick({ title: t("graph-choose"), options: choices }))?.value ?? store);
  }

  const sort: Command = $derived({
    id: "order",
    label: t("graph-order"),
    icon: ArrowDownWideNarrow,
    keys: ["s"],
    run: chooseOrder,
  });
  const commands = $derived.by(() => {
    const { chosen } = list;
    const one = list.ticked.size === 0 ? chosen[0] : undefined;
    if (chosen.length === 0) return { main: [], more: [] };
    const [merge, retype, remove] = [
      can.merge(scene, chosen),
      can.retype(scene, chosen),
      can.remove(scene, chosen),
    ];
    if (!one) return { main: [merge, retype, remove], more: can.transfers(scene, chosen) };
    const inLibrary = { id: "library", label: t("ui-show-in-library"), run: () => showItem(one.id) };
    return {
      main: [can.relate(scene, one), can.rename(scene, one), merge],
      more: [
        retype,
        ...can.transfers(scene, chosen),
        inLibrary,
        openInEditor(one.id),
        openFolder(one.id),
        remove,
      ],
    };
  });

  offer(() => [
    { id: "choose-graph", label: t("graph-choose"), keys: ["shift+g"], run: chooseGraph },
    addPlace("file"),
    ...(graph.trouble
      ? []
      : [
          can.create(scene),
          { id: "find", label: t("graph-search"), keys: ["f", "mod+f"], run: () => search?.select() },
          { id: "type", label: t("graph-filter-type"), keys: ["shift+f"], run: chooseType },
          sort,
        ]),
  ]);

  $effect(() => mark({ store, item: list.current?.id }));
</script>

<Header title={t("nav-graph")}>
  {#if graphs.length > 1}<Choice
      quiet
      label={t("graph-choose")}
      options={choices}
      value={store}
      onchange={onchoose}
    />{/if}
  {#if entities}
    <span class="cut grow faint small figures counts">
      {dotted(
        t("count-entity", { count: entities }),
        t("count-relation", { count: relations }),
        t("count-observation", { count: observations }),
      )}
    </span>
  {/if}
  {#snippet tools()}
    {#if !graph.trouble}<Repairs {store} />{/if}
    <CommandButton command={addPlace("file")} look="quiet" compact />
    {#if entities}<CommandButton command={can.create(scene)} />{/if}
  {/snippet}
</Header>

{#if graph.trouble}
  <Empty icon={Network} title={t("graph-trouble")} text={explain(graph.trouble)}>
    <CommandButton command={openFolder(store)} />
  </Empty>
{:else if entities === 0}
  <Empty icon={Network} title={t("graph-empty")} text={t("graph-empty-text")}>
    <div class="inline">
      <CommandButton command={can.create(scene)} look="primary" />
      <CommandButton command={addPlace("file")} />
    </div>
    <Path path={graph.path} />
  </Empty>
{:else}
  <div class="explorer">
    <div class="pane">
      <div class="filters">
        <input
          class="field"
          aria-label={t("graph-search")}
          placeholder={t("graph-search")}
          spellcheck="false"
          bind:value={text}
          bind:this={search}
          onkeydown={toResults}
        />
        <div class="inline">
          <Choice
            quiet
            label={t("graph-filter-type")}
            options={types}
            value={type}
            onchange={(to) => (type = to)}
          />
          <span class="grow faint small figures">{list.total === entities ? "" : number(list.total)}</span>
          <CommandButton command={sort} look="quiet" compact />
        </div>
      </div>
      {#if list.loaded}
        <ListView {list} label={t("graph-entities")} tickable>
          {#snippet lead(row)}<span class="lead"><Swatch token={tokenOf(row.entity_type)} /></span>{/snippet}
          {#snippet row(row)}
            <Lines
              title={row.title}
              detail={dotted(row.entity_type, row.excerpt)}
              aside={row.relations ? number(row.relations) : undefined}
            >
              {#if row.repeated}<Badge tone="warn" label={t("graph-repeated-mark")} />{/if}
              {#if row.cut}<Badge tone="warn" label={t("graph-cut-mark")} />{/if}
            </Lines>
          {/snippet}
        </ListView>
      {/if}
    </div>
    <div class="pane detail">
      {#if list.empty}
        <Empty icon={SearchX} title={t("ui-no-match")} text={t("graph-no-match")}>
          <Button label={t("ui-show-all")} onclick={unfilter} />
        </Empty>
      {:else if list.loaded}
        <div class={["halves", { large }]}>
          <Picture {filter} current={list.current} {tokenOf} onselect={select} bind:large />
          {#if !large}
            <div class="half">
              {#if list.ticked.size > 0}
                <Ticked {list} />
              {:else if list.current}
                {#key list.current.id}<Entity {scene} row={list.current} {tokenOf} />{/key}
              {/if}
            </div>
          {/if}
        </div>
        <ActionBar {...commands} />
      {/if}
    </div>
  </div>
{/if}

<style>
  .counts {
    margin-left: var(--space-1);
  }

  .explorer {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(min(232px, 34%), 27%, 340px) minmax(0, 1fr);
    min-height: 480px;
  }

  .pane {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  .detail {
    border-left: var(--hairline);
    container-type: inline-size;
  }

  .filters {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-2) var(--space-2) var(--space-1);
    border-bottom: var(--hairline);
  }

  .lead {
    display: grid;
    place-items: center;
    width: 16px;
    height: 16px;
  }

  .halves {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 6fr) minmax(0, 4fr) / minmax(0, 1fr);
    min-height: 0;
  }

  .half {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    overflow: hidden;
    border-top: var(--hairline);
  }

  @container (width > 980px) {
    .halves {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(360px, 32%, 480px);
    }

    .half {
      border-top: 0;
      border-left: var(--hairline);
    }
  }

  .halves.large {
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
</style>
