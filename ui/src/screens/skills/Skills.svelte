<script lang="ts">
  import FolderCog from "@lucide/svelte/icons/folder-cog";
  import Search from "@lucide/svelte/icons/search";
  import Wrench from "@lucide/svelte/icons/wrench";
  import { untrack } from "svelte";
  import type { Id, SkillFilter, SkillRow } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import { isComposing, toResults } from "@/commands/keys";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { show } from "@/components/dialogs";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Split from "@/components/Split.svelte";
  import { forget, removal } from "@/items/commands";
  import Lines from "@/lists/Lines.svelte";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { mark } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dotted, number, say, t } from "@/words/words.svelte";
  import Detail from "./Detail.svelte";
  import Folders from "./Folders.svelte";
  import { draftedFile, switches } from "./skill";
  import StateBadge from "./StateBadge.svelte";

  const FILTERS: SkillFilter[] = ["all", "on", "off", "trouble"];

  let { route }: ScreenProps = $props();

  let text = $state("");
  let filter = $state<SkillFilter>("all");
  let store = $state<Id>();
  let field: HTMLInputElement;

  const found = live("skill_sources", () => null);
  const query = $derived({ text, filter, store });
  const list = new List<SkillRow>(
    () => query,
    (span) => call("skills", { ...query, ...span }),
    untrack(() => route.item ?? undefined),
  );

  const filters = $derived(FILTERS.map((value) => ({ value, label: t(`skills-filter-${value}`) })));
  const sources = $derived([
    { value: undefined, label: t("skills-all-sources") },
    ...(found.value ?? [])
      .filter((source) => source.count > 0)
      .map(({ store, name, place, count }) => ({
        value: store,
        label: say(name),
        group: say(place),
        hint: number(count),
      })),
  ]);
  const folders: Command = $derived({
    id: "folders",
    label: t("skills-folders"),
    icon: FolderCog,
    keys: ["shift+f"],
    run: () => show(Folders, {}),
  });

  function leaveSearch(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === "Escape" && !isComposing(event)) text = "";
    toResults(event);
  }

  offer(() => [
    { id: "find", label: t("skills-search"), icon: Search, keys: ["f"], run: () => field.select() },
    folders,
  ]);

  $effect(() => mark({ item: list.current?.id }));
</script>

<Header title={t("nav-skills")} count={list.total}>
  <Choice quiet label={t("skills-source")} options={sources} value={store} onchange={(to) => (store = to)} />
  <Choice quiet label={t("ui-show")} options={filters} value={filter} onchange={(to) => (filter = to)} />
  {#snippet tools()}
    <input
      class="field search"
      aria-label={t("skills-search")}
      aria-keyshortcuts="F"
      placeholder={t("skills-search")}
      spellcheck="false"
      onkeydown={leaveSearch}
      bind:value={text}
      bind:this={field}
    />
    <CommandButton command={folders} look="quiet" />
  {/snippet}
</Header>

<Refused refusal={list.refusal ?? found.refusal} />
{#if list.empty && (text.trim() || store || filter !== "all")}
  <Empty icon={Search} title={t("skills-no-match")} text={t("skills-no-match-text")} />
{:else if list.empty}
  <Empty icon={Wrench} title={t("skills-empty")} text={t("skills-empty-text")}>
    <CommandButton command={folders} />
  </Empty>
{:else if list.loaded}
  <Split>
    {#snippet master()}
      <ListView {list} label={t("nav-skills")} heading={(row) => dotted(row.place, row.store_name)} tickable>
        {#snippet lead()}<Wrench />{/snippet}
        {#snippet row(row)}
          <Lines title={row.title} detail={row.details.of === "skill" ? (row.details.description ?? "") : ""}>
            {#if draftedFile(row.id)}<Badge tone="accent" label={t("ui-edited")} />{/if}
            {#if row.state !== "on" || row.warnings.length}<StateBadge {row} />{/if}
          </Lines>
        {/snippet}
      </ListView>
    {/snippet}
    {#snippet detail()}
      {#if list.ticked.size > 0}
        <Ticked {list} />
        <ActionBar
          main={switches(list)}
          more={[...removal(list, list.chosen, "delete"), ...forget(list.chosen)]}
        />
      {:else if list.current}
        <Detail row={list.current} {list} />
      {/if}
    {/snippet}
  </Split>
{/if}

<style>
  .search {
    width: clamp(120px, 18vw, 220px);
  }
</style>
