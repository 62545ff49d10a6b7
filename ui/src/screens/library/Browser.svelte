<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import Funnel from "@lucide/svelte/icons/funnel";
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import SearchIcon from "@lucide/svelte/icons/search";
  import { flushSync, untrack } from "svelte";
  import { addPlace } from "@/actions/places";
  import type { Hit, Id, ItemOrder, LibraryPage, LibraryRow } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import MoreButton from "@/components/MoreButton.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import Split from "@/components/Split.svelte";
  import { codeMirror } from "@/items/code/loader.svelte";
  import { edit, itemCommands } from "@/items/commands";
  import { Editing } from "@/items/editing.svelte";
  import { exporting } from "@/items/exporting";
  import { ICONS } from "@/items/kinds";
  import { List, type Span } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import HitLines from "@/search/HitLines.svelte";
  import { openingOf, routeTo } from "@/search/search";
  import { placeOf, placeRows } from "@/shell/places.svelte";
  import { GLOBAL, mark, showItem } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dayFromToday, weekday } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import Bars from "./Bars.svelte";
  import { add, agentsView, copyWeek, init, moving } from "./commands";
  import Reader from "./Reader.svelte";
  import RowLines from "./RowLines.svelte";
  import Summary from "./Summary.svelte";
  import { ARCHIVE, isListed, type Tab } from "./view";

  let { route }: ScreenProps = $props();

  // Another place or store is another route, which makes the screen anew.
  const { place, store: storeId, item: sought, part } = untrack(() => route);
  const opening = untrack(() => openingOf(route));
  const project = place === GLOBAL ? undefined : place;
  const hasSummary = Boolean(place) && !storeId;

  let search = $state(opening?.search);
  let archived = $state(part === ARCHIVE);
  let tab = $state(firstTab());
  let owner = $state<string>();
  let order = $state<ItemOrder>();
  let until = $state<string>();
  let instead = $state<string | null>(null);
  let counts = $state.raw<Omit<LibraryPage, "page">>({ categories: [], owners: [] });

  const found = live("places", () => null);
  const here = $derived(placeRows().find((row) => placeOf(row) === place));
  const store = $derived(found.value?.flatMap(({ stores }) => stores).find(({ id }) => id === storeId));
  const storesHere = $derived(found.value?.find(({ project }) => (project?.id ?? GLOBAL) === place)?.stores);
  const showsSummary = $derived(tab === "summary" && !search);
  const category = $derived(tab === "summary" || tab === "all" ? undefined : tab);
  const byDay = $derived(!search && !order && (category === "logs" || store?.kind === "log"));
  const query = $derived({
    ...(storeId ? { store: storeId } : { project, global: place === GLOBAL }),
    category,
    owner,
    order,
    archived,
    until: byDay ? until : undefined,
  });
  const list = new List<LibraryRow | Hit>(() => [query, search], fetchRows, sought ?? undefined);
  const editing = new Editing("library", () => list);

  const title = $derived(place ? dotted(here?.name ?? list.current?.place, store?.name) : "");
  const tabs = $derived.by(() => {
    const filled: Tab[] = counts.categories.map(([category]) => category);
    const values = [...(hasSummary ? ["summary" as const] : []), "all" as const, ...filled];
    return [...values, ...(values.includes(tab) ? [] : [tab])].map((value) => ({
      value,
      label: t(`library-tab-${value}`),
    }));
  });
  const commands = $derived.by(() => {
    const { main, more } = itemCommands(list.chosen, list);
    return {
      main: [...edit(list.ticked.size === 0 ? list.chosen[0] : undefined, editing.open), ...main],
      more,
    };
  });
  const adding = $derived(add(found.value, storeId ?? project ?? list.current?.store, showAdded));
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
  const archive = $derived({
    id: "archived",
    label: t(archived ? "library-show-live" : "library-show-archive"),
    icon: Archive,
    keys: ["shift+v"],
    run: () => ([archived, tab] = [!archived, tab === "summary" ? "all" : tab]),
  });
  const others = $derived<Command[]>([
    ...moving(found.value, place),
    archive,
    ...(place ? [agentsView(project)] : []),
    exporting(
      "export-scope",
      t("library-export-scope", { what: storeId || project ? title : t("library-everything") }),
      { ...(storeId ? { store: storeId } : { project }), archived },
    ),
    ...(counts.categories.some(([category]) => category === "logs") ? [week] : []),
    init(found.value, project),
  ]);

  function firstTab(): Tab {
    if (opening || part === ARCHIVE) return "all";
    return (part as Tab | undefined) ?? (hasSummary ? "summary" : "all");
  }

  async function fetchRows(span: Span<Id>) {
    if (!search) {
      const { page, ...rest } = await call("library", { ...query, ...span });
      counts = rest;
      return page;
    }
    const stores = await storesSearched();
    const results = await call("search", { ...search, project: search?.project ?? project, stores, ...span });
    instead = results.instead;
    return results.page;
  }

  async function storesSearched(): Promise<Id[] | undefined> {
    if (storeId) return [storeId];
    if (place !== GLOBAL || search?.project) return undefined;
    const places = found.value ?? (await call("places", null));
    return places.find(({ project }) => !project)?.stores.map(({ id }) => id);
  }

  function startSearch() {
    flushSync(() => (search ??= { text: "", archived: archived || undefined }));
    document.getElementById("library-search")?.focus();
  }

  function showAdded(to: Id, item?: Id) {
    if (!item) return;
    if (place && to !== storeId) return showItem(item);
    [tab, archived, search, owner, until] = ["all", false, undefined, undefined, undefined];
    list.seek(item);
  }

  function headingOf(row: LibraryRow | Hit): string | undefined {
    if (!isListed(row) || order) return undefined;
    if (byDay) return weekday(row.date ?? "");
    if (storeId) return undefined;
    const sort = row.category === "other" ? row.store_name : !category && t(`library-tab-${row.category}`);
    return dotted(!place && row.place, sort);
  }

  offer(() => [
    { ...adding, label: t("library-new") },
    searching,
    ...others,
    ...tabs.map(({ value, label }, index) => ({
      id: `tab-${value}`,
      label,
      keys: [`${index + 1}`],
      run: () => ([tab, search] = [value, undefined]),
      unlisted: true,
    })),
  ]);

  $effect(() => {
    const part = search ? routeTo({ search }).part : archived ? ARCHIVE : tab;
    mark({ item: list.current?.id, part });
  });

  let toEdit = opening?.edit;
  $effect(() => {
    if (!list.current || !toEdit) return;
    toEdit = false;
    if (list.current.id === sought) queueMicrotask(editing.open);
  });

  // It is ready by the time that a note is edited.
  $effect(() => void (list.current?.kind === "note" && codeMirror()));
</script>

<Header title={title || t("nav-library")}>
  {#if !search && !storeId}
    <Segments label={t("ui-show")} options={tabs} value={tab} onchange={(to) => (tab = to)} />
  {/if}
  {#snippet tools()}
    {#if !search}<CommandButton command={searching} look="quiet" compact />{/if}
    <CommandButton command={adding} />
    <MoreButton
      id="library-more"
      label={t("library-more")}
      commands={others.filter(({ unlisted }) => !unlisted)}
    />
  {/snippet}
</Header>

<Refused refusal={list.refusal ?? found.refusal} />
{#if showsSummary}
  <Summary
    {project}
    name={title}
    folder={here?.folder}
    categories={counts.categories}
    onopen={(to) => ([tab, archived] = [to, false])}
  />
{:else}
  <Bars
    stores={store ? [store] : storesHere}
    bind:search
    {instead}
    owners={counts.owners}
    bind:owner
    bind:order
    bind:archived
    bind:until
    week={byDay ? week : undefined}
    total={list.total}
  />
  {#if list.empty && search}
    <Empty icon={SearchIcon} title={t("ui-no-match")} text={t("search-nothing-text")} />
  {:else if list.empty && archived}
    <Empty icon={Archive} title={t("library-empty-archive")} text={t("library-empty-archive-text")} />
  {:else if list.empty && order?.endsWith("used")}
    <Empty icon={Funnel} title={t("ui-no-match")} text={t("origin-order-nothing")} />
  {:else if list.empty}
    <Empty icon={LibraryBig} title={t("library-empty")} text={t("library-empty-text")}>
      {#if !place}<CommandButton command={addPlace("folder")} />{/if}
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
            {#if isListed(row)}
              <RowLines
                {row}
                {order}
                {byDay}
                among={{
                  places: !place && Boolean(order || byDay),
                  owners: !owner && counts.owners.length > 1,
                }}
                edited={editing.typed(row) !== undefined}
              />
            {:else}<HitLines hit={row} />{/if}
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
{/if}
