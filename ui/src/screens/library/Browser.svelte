<script lang="ts" module>
  import type { Id } from "@/api/bindings";
  import type { Scope } from "@/items/scope";
  import { type Opening, routeTo } from "@/search/search";

  export interface Start extends Partial<Opening> {
    scope: Scope;
    archived: boolean;
    item?: Id;
  }
</script>

<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import Funnel from "@lucide/svelte/icons/funnel";
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import SearchIcon from "@lucide/svelte/icons/search";
  import { flushSync, untrack } from "svelte";
  import { addPlace } from "@/actions/places";
  import type { Hit, ItemOrder, OrderedRow, Row } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import MoreButton from "@/components/MoreButton.svelte";
  import { pick } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import Split from "@/components/Split.svelte";
  import { standingOf } from "@/conversations/words";
  import { codeMirror } from "@/items/code/loader.svelte";
  import { edit, itemCommands } from "@/items/commands";
  import { Editing } from "@/items/editing.svelte";
  import { exporting } from "@/items/exporting";
  import { ICONS, isNamed, tagsOf } from "@/items/kinds";
  import { filled, queryOf, scopeOptions } from "@/items/scope";
  import Lines from "@/lists/Lines.svelte";
  import { List, type Span } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import HitLines from "@/search/HitLines.svelte";
  import { mark } from "@/shell/router.svelte";
  import { day, dayFromToday, weekday } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import Bars from "./Bars.svelte";
  import { add, agentsView, copyWeek, init } from "./commands";
  import FeedbackLine from "./FeedbackLine.svelte";
  import Reader from "./Reader.svelte";
  import Stores from "./Stores.svelte";

  const ORDERS = [undefined, "oldest", "most_used", "used", "not_seen_used"] as const;

  let { start }: { start: Start } = $props();

  let { scope, archived, search } = $state(untrack(() => start));
  let order = $state<ItemOrder>();
  let until = $state<string>();
  let instead = $state<string | null>(null);

  const found = live("places", () => null);
  const places = $derived(filled(found.value));
  const scopes = $derived(scopeOptions(places));
  const orders = $derived(ORDERS.map((value) => ({ value, label: t(`origin-order-${value ?? "usual"}`) })));
  const within = $derived(queryOf(scope, places));
  const store = $derived(places.flatMap(({ stores }) => stores).find(({ id }) => id === scope));
  const project = $derived(
    within.project ?? places.find(({ stores }) => store && stores.includes(store))?.project?.id,
  );
  const byDay = $derived(!search && !order && store?.kind === "log");
  const query = $derived({
    ...within,
    archived,
    until: byDay ? until : undefined,
    rules: store?.role === "instructions" || undefined,
  });
  const list = new List<Row | Hit | OrderedRow>(
    () => [query, search, order],
    fetchRows,
    untrack(() => start.item),
  );
  const editing = new Editing("library", () => list);

  const commands = $derived.by(() => {
    const { main, more } = itemCommands(list.chosen, list);
    return {
      main: [...edit(list.ticked.size === 0 ? list.chosen[0] : undefined, editing.open), ...main],
      more,
    };
  });
  const adding = $derived(add(found.value ?? [], scope ?? list.current?.store, showAdded));
  const week = $derived(
    copyWeek((list.current?.kind === "log" && list.current.date) || dayFromToday(0), project),
  );
  const searching = $derived({
    id: "search-here",
    label: t("library-search"),
    icon: SearchIcon,
    keys: ["s"],
    run: startSearch,
  });
  const others = $derived([
    ...(project ? [agentsView(project)] : []),
    exporting(
      "export-scope",
      t("library-export-scope", { what: scopes.find(({ value }) => value === scope)?.label }),
      { ...within, archived },
    ),
    week,
    init(found.value ?? [], project),
  ]);

  async function fetchRows(span: Span<Id>) {
    if (!search && order) return call("ordered_items", { items: { ...query, ...span }, order });
    if (!search) return call("items", { ...query, ...span });
    const stores = within.store ? [within.store] : undefined;
    const results = await call("search", {
      ...search,
      project: search.project ?? within.project,
      stores,
      ...span,
    });
    instead = results.instead;
    return results.page;
  }

  function startSearch() {
    flushSync(() => (search ??= { text: "", archived: archived || undefined }));
    document.getElementById("library-search")?.focus();
  }

  function showAdded(to: Id, item?: Id) {
    [scope, archived, search, until] = [scope && to, false, undefined, undefined];
    if (item) list.seek(item);
  }

  function headingOf(row: Row): string | undefined {
    if (search || order) return undefined;
    return byDay ? weekday(row.date ?? "") : dotted(row.place, row.store_name);
  }

  async function chooseScope() {
    const answer = await pick({ title: t("library-store"), options: scopes });
    if (answer) scope = answer.value;
  }

  function stepScope(by: number) {
    const next = scopes[scopes.findIndex(({ value }) => value === scope) + by];
    if (next) scope = next.value;
  }

  function detailOf(row: Row): string {
    const tags = tagsOf(row);
    if (row.kind === "index") return t("library-index");
    if (isNamed(row)) return row.excerpt;
    return dotted(
      !byDay && row.date && day(row.date),
      row.time?.slice(0, 5),
      tags?.label,
      tags?.branches.join(", "),
    );
  }

  offer(() => [
    { ...adding, label: t("library-new") },
    searching,
    ...others,
    { id: "scope", label: t("library-choose"), icon: Funnel, keys: ["f"], run: chooseScope },
    {
      id: "next-store",
      label: t("library-next"),
      keys: ["]"],
      run: () => stepScope(1),
      repeats: true,
      unlisted: true,
    },
    {
      id: "previous-store",
      label: t("library-previous"),
      keys: ["["],
      run: () => stepScope(-1),
      repeats: true,
      unlisted: true,
    },
    {
      id: "archived",
      label: t(archived ? "library-show-live" : "library-show-archive"),
      icon: Archive,
      keys: ["shift+v"],
      run: () => (archived = !archived),
    },
  ]);

  $effect(() => {
    const part = search ? routeTo({ search }).part : archived ? "archive" : "live";
    mark({ store: scope, item: list.current?.id, part });
  });

  let toEdit = untrack(() => start.edit);
  $effect(() => {
    if (!list.current || !toEdit) return;
    toEdit = false;
    if (list.current.id === start.item) queueMicrotask(editing.open);
  });

  // It is ready by the time that a note is edited.
  $effect(() => void (list.current?.kind === "note" && codeMirror()));
</script>

<Header title={t("nav-library")} count={list.total}>
  <Choice quiet label={t("library-store")} options={scopes} value={scope} onchange={(to) => (scope = to)} />
  {#if !search}<Choice
      quiet
      label={t("origin-order")}
      options={orders}
      value={order}
      onchange={(to) => (order = to)}
    />{/if}
  {#snippet tools()}
    {#if !search}<CommandButton command={searching} look="quiet" compact />
      <Segments
        label={t("ui-show")}
        options={[
          { value: false, label: t("library-live") },
          { value: true, label: t("library-archive") },
        ]}
        value={archived}
        onchange={(to) => (archived = to)}
      />{/if}
    <CommandButton command={adding} />
    <MoreButton id="library-more" label={t("library-more")} commands={others} />
  {/snippet}
</Header>

<Bars {store} bind:search {instead} bind:until {week} />
<Refused refusal={list.refusal ?? found.refusal} />
<div class="library">
  <Stores {places} {archived} bind:scope onstep={stepScope} />
  {#if list.empty && search}
    <Empty icon={SearchIcon} title={t("ui-no-match")} text={t("search-nothing-text")} />
  {:else if list.empty && order}
    <Empty icon={Funnel} title={t("ui-no-match")} text={t("origin-order-nothing")} />
  {:else if list.empty && archived}
    <Empty icon={Archive} title={t("library-empty-archive")} text={t("library-empty-archive-text")} />
  {:else if list.empty}
    <Empty icon={LibraryBig} title={t("library-empty")} text={t("library-empty-text")}>
      {#if !scope}<CommandButton command={addPlace("folder")} />{/if}
    </Empty>
  {:else if list.loaded}
    <Split>
      {#snippet master()}
        <ListView {list} label={t("nav-library")} heading={headingOf} tickable>
          {#snippet lead({ kind })}
            {const Icon = $derived(ICONS[kind])}
            <Icon />
          {/snippet}
          {#snippet row(row)}
            {#if "snippet" in row}<HitLines hit={row} />{:else}
              <Lines title={row.title} detail={"usage" in row ? standingOf(row) : detailOf(row)}>
                {#if row.feedback}<FeedbackLine feedback={row.feedback} brief />{/if}
                {#if editing.typed(row) !== undefined}<Badge tone="accent" label={t("ui-edited")} />{/if}
              </Lines>{/if}
          {/snippet}
        </ListView>
      {/snippet}
      {#snippet detail()}
        {#if list.ticked.size > 0}
          <Ticked {list} />
        {:else if list.current}
          <Reader row={list.current} {list} {editing} />
        {/if}
        {#if list.chosen.length}<ActionBar {...commands} />{/if}
      {/snippet}
    </Split>
  {/if}
</div>

<style>
  .library {
    display: flex;
    flex: 1;
    min-height: var(--least-pane);
    container-type: inline-size;
  }
</style>
