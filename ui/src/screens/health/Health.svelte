<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import HeartPulse from "@lucide/svelte/icons/heart-pulse";
  import Info from "@lucide/svelte/icons/info";
  import WandSparkles from "@lucide/svelte/icons/wand-sparkles";
  import { untrack } from "svelte";
  import type { Area, HealthPage, Id } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { type Command, offer } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { show } from "@/components/dialogs";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Split from "@/components/Split.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import Ticked from "@/lists/Ticked.svelte";
  import { mark } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dotted, number, say, t } from "@/words/words.svelte";
  import Detail from "./Detail.svelte";
  import FixAll from "./FixAll.svelte";
  import Group from "./Group.svelte";
  import { dismissal, type Finding } from "./repair";

  type Filter = Area | "dismissed" | undefined;

  let { route }: ScreenProps = $props();

  let filter = $state(untrack(() => route.part as Filter));
  /** The row whose like findings are listed one by one. */
  let group = $state<Id>();
  let counts = $state.raw<HealthPage>();

  const query = $derived({ ...(filter === "dismissed" ? { dismissed: true } : { area: filter }), group });
  const list = new List<Finding>(
    () => query,
    async (span) => {
      const page = await call("health", { ...query, ...span });
      counts = page;
      return { ...page, rows: page.rows.map((row) => ({ ...row, title: say(row.title) })) };
    },
    untrack(() => route.item ?? undefined),
  );

  const filters = $derived.by(() => {
    const found: [Filter, number][] = [...(counts?.areas ?? []), ["dismissed", counts?.dismissed ?? 0]];
    const shown = found.filter(([value, count]) => count > 0 || value === filter);
    return [
      { value: undefined, label: t("health-all") },
      ...shown.map(([value, count]) => ({ value, label: t(`health-area-${value}`), hint: number(count) })),
    ];
  });

  const fixAll = $derived.by((): Command[] => {
    const run = () => show(FixAll, { query });
    const label = t("health-fix-all", { count: counts?.safe });
    return counts?.safe ? [{ id: "fix-all", label, icon: WandSparkles, keys: ["shift+f"], run }] : [];
  });

  const heading = ({ severity, area }: Finding) =>
    dotted(t(`health-severity-${severity}`), t(`health-area-${area}`));

  const back = $derived({
    id: "all-findings",
    label: t("health-back"),
    keys: ["backspace"],
    run: () => (group = undefined),
  });

  offer(() => [...fixAll, ...(group ? [back] : [])]);
  $effect(() => {
    if (list.empty && list.answered) group = undefined;
  });
  $effect(() => mark({ item: list.current?.id, part: filter }));
</script>

<Header title={t("nav-health")}>
  {#if counts}
    <span class="cut faint figures" data-counts>
      {dotted(
        counts.issues > 0 && t("health-issues", { count: counts.issues }),
        counts.remarks > 0 && t("health-remarks", { count: counts.remarks }),
      )}
    </span>
  {/if}
  {#if group}
    <CommandButton command={back} look="quiet" />
  {:else if filters.length > 1}
    <Choice quiet label={t("ui-show")} options={filters} value={filter} onchange={(to) => (filter = to)} />
  {/if}
  {#snippet tools()}
    {#each fixAll as command (command.id)}<CommandButton {command} />{/each}
  {/snippet}
</Header>

<Refused refusal={list.refusal} />
{#if list.empty && filter}
  <Empty icon={HeartPulse} title={t("health-empty-filter")} text={t("health-empty-filter-text")}>
    <Button label={t("ui-show-all")} onclick={() => (filter = undefined)} />
  </Empty>
{:else if list.empty}
  <Empty icon={HeartPulse} title={t("health-empty")} text={t("health-empty-text")} />
{:else if list.loaded}
  <Split>
    {#snippet master()}
      <ListView {list} label={t("nav-health")} {heading} tickable>
        {#snippet lead({ severity })}
          {const Icon = $derived(severity === "issue" ? CircleAlert : Info)}
          <span class={["mark", severity]}>
            <Icon role="img" aria-label={t(`health-severity-${severity}`)} />
          </span>
        {/snippet}
        {#snippet row({ title, message, place, remedies, group })}
          <Lines
            {title}
            detail={say(message)}
            aside={place && place.key !== "place-global" ? say(place) : ""}
          >
            {#if group}<Badge label={t("health-like", { count: group.findings.length - 1 })} />{/if}
            {#if group ? group.safe === group.findings.length : remedies.some(({ safe }) => safe)}<Badge
                tone="good"
                label={t("health-safe")}
              />{/if}
          </Lines>
        {/snippet}
      </ListView>
    {/snippet}
    {#snippet detail()}
      {#if list.ticked.size > 0}
        <Ticked {list} />
        <ActionBar main={[dismissal(list, list.chosen)]} />
      {:else if list.current?.group}
        {const row = $derived(list.current)}
        <Group {row} group={list.current.group} {list} {query} onopen={() => (group = row.id)} />
      {:else if list.current}
        {#key list.current.id}<Detail finding={list.current} {list} />{/key}
      {/if}
    {/snippet}
  </Split>
{:else if !list.refusal}
  <p class="checking faint" role="status">{t("health-checking")}</p>
{/if}

<style>
  .mark {
    display: flex;
  }

  .issue {
    color: var(--bad);
  }

  .checking {
    margin: auto;
  }
</style>
