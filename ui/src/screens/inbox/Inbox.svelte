<script lang="ts">
  import CheckCheck from "@lucide/svelte/icons/check-check";
  import ListChecks from "@lucide/svelte/icons/list-checks";
  import { untrack } from "svelte";
  import type { InboxFilter } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { whenQuiet } from "@/api/quiet.svelte";
  import { offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Split from "@/components/Split.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { go, mark } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { number, say, t } from "@/words/words.svelte";
  import { inboxCommands } from "./commands";
  import Detail from "./Detail.svelte";
  import InboxIcon from "./InboxIcon.svelte";
  import InboxLines from "./InboxLines.svelte";
  import { Reviewing } from "./review.svelte";

  let { route }: ScreenProps = $props();

  const inbox = new Reviewing(untrack(() => route.item ?? undefined));
  const { list } = inbox;
  const unnarrowed = live("inbox", () => (inbox.project ? { filter: inbox.filter, limit: 0 } : undefined));

  const contradicting = whenQuiet("contradicting_arrivals", () => ({
    filter: inbox.filter,
    project: inbox.project,
  }));

  const filters = $derived.by(() => {
    const { waiting, redundant } = inbox.counts ?? {};
    const { total, suggestions, skills, saved, later } = waiting ?? {};
    return Object.entries({ all: total, suggestions, skills, saved, redundant, later }).map(
      ([value, count = 0]) => ({
        value: value as InboxFilter,
        label: t(`inbox-filter-${value}`),
        hint: count > 0 ? number(count) : undefined,
      }),
    );
  });

  const projects = $derived([
    { value: undefined, label: t("ui-all-projects") },
    ...((unnarrowed.value ?? inbox.counts)?.groups ?? []).flatMap(({ project, place, count }) =>
      project ? { value: project, label: say(place), hint: number(count) } : [],
    ),
  ]);

  const clear = $derived.by(() => {
    const count = inbox.counts?.redundant_shown;
    return count
      ? [
          {
            id: "clear",
            icon: CheckCheck,
            label: t("inbox-clear", { count }),
            run: () => inbox.clearRedundant(),
          },
        ]
      : [];
  });

  const narrowed = $derived(inbox.filter !== "all" || inbox.project !== undefined);

  offer(() => clear);
  $effect(() => mark({ item: list.current?.id }));
</script>

<Header title={t("nav-inbox")} count={list.total}>
  <Choice
    quiet
    label={t("ui-show")}
    options={filters}
    value={inbox.filter}
    onchange={(to) => (inbox.filter = to)}
  />
  {#if projects.length > 1 || inbox.project}
    <Choice
      quiet
      label={t("ui-project")}
      options={projects}
      value={inbox.project}
      onchange={(to) => (inbox.project = to)}
    />
  {/if}
  {#snippet tools()}
    {#each clear as command (command.id)}<span title={t("inbox-clear-text")}>
        <CommandButton {command} look="quiet" />
      </span>{/each}
    {#if list.total > 1}
      <Button
        label={t("key-all")}
        icon={ListChecks}
        keys="mod+a"
        look="quiet"
        compact
        onclick={() => list.tickRange(0, list.total - 1)}
      />
    {/if}
  {/snippet}
</Header>

<Refused refusal={list.refusal} />
{#if list.empty && narrowed}
  <Empty icon={CheckCheck} title={t("inbox-empty-filter")} text={t("inbox-empty-filter-text")}>
    <Button label={t("ui-show-all")} onclick={() => ((inbox.filter = "all"), (inbox.project = undefined))} />
  </Empty>
{:else if list.empty}
  {const later = $derived(inbox.counts?.waiting.later)}
  <Empty icon={CheckCheck} title={t("inbox-empty")} text={t("inbox-empty-text")}>
    <div class="inline">
      {#if later}<Button
          label={t("inbox-show-later", { count: later })}
          onclick={() => (inbox.filter = "later")}
        />{/if}
      <Button label={t("inbox-how-agents-save")} onclick={() => go({ screen: "settings", part: "agents" })} />
    </div>
  </Empty>
{:else if list.loaded}
  <Split>
    {#snippet master()}
      <ListView {list} label={t("nav-inbox")} heading={(row) => say(row.place)} tickable>
        {#snippet lead(row)}<InboxIcon {row} />{/snippet}
        {#snippet row(row)}<InboxLines
            {row}
            {inbox}
            contradicts={contradicting()?.includes(row.id)}
          />{/snippet}
      </ListView>
    {/snippet}
    {#snippet detail()}
      {#if list.ticked.size > 0}
        <Ticked {list} />
      {:else if list.current}
        {#key list.current.id}<Detail row={list.current} {inbox} />{/key}
      {/if}
      {#if list.chosen.length}<ActionBar {...inboxCommands(inbox)} />{/if}
    {/snippet}
  </Split>
{/if}
