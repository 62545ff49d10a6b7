<script lang="ts">
  import BadgeCheck from "@lucide/svelte/icons/badge-check";
  import { untrack } from "svelte";
  import type { CheckupCounts, CheckupFilter, DoubtRow, Id, Row } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import AuditButton from "@/audit/AuditButton.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Split from "@/components/Split.svelte";
  import { isNamed } from "@/items/kinds";
  import Lines from "@/lists/Lines.svelte";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { mark } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { number, say, t } from "@/words/words.svelte";
  import { checkupCommands } from "./commands";
  import Detail from "./Detail.svelte";
  import { KINDS } from "./kinds";
  import Merge from "./Merge.svelte";

  let { route }: ScreenProps = $props();

  let filter = $state(untrack(() => (route.part ?? "doubtful") as CheckupFilter));
  let project = $state<Id | undefined>(untrack(() => route.store));
  let counts = $state.raw<CheckupCounts>();

  const list = new List<DoubtRow>(
    () => ({ filter, project }),
    async (span) => {
      const answer = await call("checkup", { filter, project, ...span });
      counts = answer.counts;
      return answer.page;
    },
    untrack(() => route.item ?? undefined),
  );

  const hint = (count: number | undefined) => (count ? number(count) : undefined);
  const unconfirmed = $derived(counts ? counts.memories - counts.confirmed : 0);
  const filters = $derived<{ value: CheckupFilter; label: string; hint?: string }[]>([
    { value: "doubtful", label: t("checkup-filter-doubtful"), hint: hint(counts?.doubtful) },
    { value: "all", label: t("checkup-filter-all"), hint: hint(unconfirmed) },
    { value: "later", label: t("checkup-filter-later"), hint: hint(counts?.later) },
  ]);
  const projects = $derived([
    { value: undefined, label: t("ui-all-projects") },
    ...(counts?.projects ?? []).map(({ project, name, doubts }) => ({
      value: project,
      label: name,
      hint: hint(doubts),
    })),
  ]);

  /** A fact's title is already all that it says. */
  const gistOf = (row: Row) => (isNamed(row) && row.excerpt) || say(row.store_name);

  $effect(() => mark({ item: list.current?.id, part: filter, store: project }));
</script>

<Header title={t("nav-checkup")} count={list.total}>
  <Choice quiet label={t("ui-show")} options={filters} value={filter} onchange={(to) => (filter = to)} />
  {#if projects.length > 2 || project}
    <Choice
      quiet
      label={t("ui-project")}
      options={projects}
      value={project}
      onchange={(to) => (project = to)}
    />
  {/if}
  {#snippet tools()}<AuditButton {project} />{/snippet}
</Header>

<Refused refusal={list.refusal} />
{#if list.empty}
  <Empty icon={BadgeCheck} title={t("checkup-empty", { filter })} text={t("checkup-empty-text", { filter })}>
    {#if filter === "doubtful" && unconfirmed > 0}
      <Button
        label={t("checkup-go-through", { count: unconfirmed })}
        data-rest
        onclick={() => (filter = "all")}
      />
    {/if}
  </Empty>
{:else if list.loaded}
  <Split>
    {#snippet master()}
      <ListView {list} label={t("nav-checkup")} heading={({ kind }) => t(`doubt-kind-${kind}`)} tickable>
        {#snippet lead({ kind })}
          {const { icon: Icon, tone } = $derived(KINDS[kind])}
          <span class={["mark", tone]}><Icon role="img" aria-label={t(`doubt-kind-${kind}`)} /></span>
        {/snippet}
        {#snippet row({ kind, title, message, place, sides })}
          <Lines
            {title}
            detail={kind === "unconfirmed" && sides[0] ? gistOf(sides[0].row) : say(message)}
            aside={place.key === "place-global" ? "" : say(place)}
          />
        {/snippet}
      </ListView>
      {#if counts?.memories}
        <p class="progress faint small figures">
          {t("checkup-progress", { confirmed: counts.confirmed, count: counts.memories })}
        </p>
      {/if}
    {/snippet}
    {#snippet detail()}
      {const doubt = $derived(list.current)}
      {#if list.ticked.size > 0}
        <Ticked {list} />
      {:else if doubt}
        {#key doubt.id}
          {#if doubt.group}<Merge {doubt} finding={doubt.group} {list} />{:else}<Detail {doubt} {list} />{/if}
        {/key}
      {/if}
      {#if list.chosen.length && (list.ticked.size > 0 || !doubt?.group)}
        <ActionBar {...checkupCommands(list)} />
      {/if}
    {/snippet}
  </Split>
{:else if !list.refusal}
  <p class="checking faint" role="status">{t("checkup-checking")}</p>
{/if}

<style>
  .mark {
    display: flex;
  }

  .bad {
    color: var(--bad);
  }

  .warn {
    color: var(--warn);
  }

  .progress {
    padding: var(--space-2) var(--space-4);
    border-top: var(--hairline);
  }

  .checking {
    margin: auto;
  }
</style>
