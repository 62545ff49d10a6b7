<script lang="ts" module>
  import type { Id } from "@/api/bindings";
  import type { Scope } from "@/items/scope";

  export interface Start {
    scope: Scope;
    archived: boolean;
    item?: Id;
  }
</script>

<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import Funnel from "@lucide/svelte/icons/funnel";
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import { untrack } from "svelte";
  import { addPlace } from "@/actions/places";
  import type { Row } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import { pick } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import Split from "@/components/Split.svelte";
  import { edit, forget, openFolder, openInEditor, removal, versions } from "@/items/commands";
  import { Editing } from "@/items/editing.svelte";
  import { ICONS, isNamed, tagsOf } from "@/items/kinds";
  import { filled, queryOf, scopeOptions } from "@/items/scope";
  import Lines from "@/lists/Lines.svelte";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { mark } from "@/shell/router.svelte";
  import { day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import Reader from "./Reader.svelte";
  import Stores from "./Stores.svelte";

  let { start }: { start: Start } = $props();

  let { scope, archived } = $state(untrack(() => start));

  const found = live("places", () => null);
  const places = $derived(filled(found.value));
  const scopes = $derived(scopeOptions(places));
  const query = $derived({ ...queryOf(scope, places), archived });
  const list = new List<Row>(
    () => query,
    (span) => call("items", { ...query, ...span }),
    untrack(() => start.item),
  );
  const editing = new Editing("library", () => list);

  const commands = $derived.by(() => {
    const { chosen } = list;
    const one = list.ticked.size === 0 ? chosen[0] : undefined;
    return {
      main: [
        ...removal(list, chosen, "restore"),
        ...edit(one, editing.open),
        ...(one ? [openInEditor(one.id)] : []),
        ...removal(list, chosen, "archive"),
      ],
      more: [
        ...(one ? [versions(one), openFolder(one.id)] : []),
        ...removal(list, chosen, "delete"),
        ...forget(chosen),
      ],
    };
  });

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
    return dotted(row.date && day(row.date), row.time?.slice(0, 5), tags?.label, tags?.branches.join(", "));
  }

  offer(() => [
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

  $effect(() => mark({ store: scope, item: list.current?.id, part: archived ? "archive" : "live" }));
</script>

<Header title={t("nav-library")} count={list.total}>
  <Choice quiet label={t("library-store")} options={scopes} value={scope} onchange={(to) => (scope = to)} />
  {#snippet tools()}
    <Segments
      label={t("ui-show")}
      options={[
        { value: false, label: t("library-live") },
        { value: true, label: t("library-archive") },
      ]}
      value={archived}
      onchange={(to) => (archived = to)}
    />
  {/snippet}
</Header>

<Refused refusal={list.refusal ?? found.refusal} />
<div class="library">
  <Stores {places} {archived} bind:scope />
  {#if list.empty && archived}
    <Empty icon={Archive} title={t("library-empty-archive")} text={t("library-empty-archive-text")} />
  {:else if list.empty}
    <Empty icon={LibraryBig} title={t("library-empty")} text={t("library-empty-text")}>
      {#if !scope}<CommandButton command={addPlace("folder")} />{/if}
    </Empty>
  {:else if list.loaded}
    <Split>
      {#snippet master()}
        <ListView
          {list}
          label={t("nav-library")}
          heading={(row) => dotted(row.place, row.store_name)}
          tickable
        >
          {#snippet lead({ kind })}
            {const Icon = $derived(ICONS[kind])}
            <Icon />
          {/snippet}
          {#snippet row(row)}
            <Lines title={row.title} detail={detailOf(row)}>
              {#if editing.typed(row) !== undefined}<Badge tone="accent" label={t("ui-edited")} />{/if}
            </Lines>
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
    min-height: 0;
    container-type: inline-size;
  }
</style>
