<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import History from "@lucide/svelte/icons/history";
  import Plug from "@lucide/svelte/icons/plug";
  import User from "@lucide/svelte/icons/user";
  import { untrack } from "svelte";
  import type { Actor, Operation } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Choice from "@/components/Choice.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Split from "@/components/Split.svelte";
  import Switch from "@/components/Switch.svelte";
  import { filled, queryOf, type Scope, scopeOptions } from "@/items/scope";
  import { List } from "@/lists/list.svelte";
  import ListView from "@/lists/ListView.svelte";
  import { app, prefer } from "@/shell/app.svelte";
  import { mark } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { clock, day } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import Detail from "./Detail.svelte";
  import OperationLines from "./OperationLines.svelte";
  import { type Authored, timeline } from "./timeline";

  const ACTORS = { person: User, outside: Bot, agent: Plug };

  let { route }: ScreenProps = $props();

  let actor = $state<Actor>();
  let scope = $state<Scope>();
  let routine = $state(false);

  const found = live("places", () => null);
  const places = $derived(filled(found.value));
  const query = $derived({ actor, routine, ...queryOf(scope, places) });
  const list = new List<Authored>(
    () => query,
    timeline(() => query),
    untrack(() => route.operation),
  );

  const actors = $derived([
    { value: undefined, label: t("activity-anyone") },
    ...Object.entries(ACTORS).map(([value, icon]) => ({
      value: value as Actor,
      label: t(`activity-actor-${value}`),
      icon,
    })),
  ]);

  // What was new on arrival stays marked for this visit.
  const { visited } = app.preferences;
  const isNew = (operation: Operation) => operation.id > visited && operation.actor !== "person";
  const unseen = $derived(app.state.unseen > 0 ? app.state.latest : undefined);

  $effect(() => {
    if (unseen !== undefined) void untrack(() => prefer({ visited: unseen }));
  });
  $effect(() => mark({ operation: list.current?.id }));
</script>

<Header title={t("nav-activity")}>
  <Choice quiet label={t("activity-who")} options={actors} value={actor} onchange={(to) => (actor = to)} />
  <Choice
    quiet
    label={t("library-store")}
    options={scopeOptions(places)}
    value={scope}
    onchange={(to) => (scope = to)}
  />
  {#snippet tools()}
    <label class="inline faint" title={t("activity-routine-text")}>
      {t("activity-routine")}
      <Switch label={t("activity-routine")} on={routine} onchange={(on) => (routine = on)} />
    </label>
  {/snippet}
</Header>

<Refused refusal={list.refusal} />
{#if list.empty}
  <Empty
    icon={History}
    title={t("activity-empty")}
    text={t(actor || scope ? "activity-empty-filter" : "activity-empty-text")}
  />
{:else if list.loaded}
  <Split>
    {#snippet master()}
      <ListView {list} label={t("nav-activity")} heading={({ time }) => day(time)}>
        {#snippet lead(operation)}
          {const Icon = $derived(ACTORS[operation.actor])}
          <span
            class={["actor", { new: isNew(operation) }]}
            title={isNew(operation) ? t("activity-new") : undefined}
          >
            <Icon role="img" aria-label={t(`activity-actor-${operation.actor}`)} />
            {#if isNew(operation)}<span class="unseen">{t("activity-new")}</span>{/if}
          </span>
        {/snippet}
        {#snippet row(operation)}<OperationLines {operation} when={clock(operation.time)} />{/snippet}
      </ListView>
    {/snippet}
    {#snippet detail()}
      {#if list.current}<Detail operation={list.current} isNew={isNew(list.current)} {places} />{/if}
    {/snippet}
  </Split>
{/if}

<style>
  label {
    flex: none;
  }

  .actor {
    position: relative;
    display: flex;
  }

  .new::after {
    position: absolute;
    top: 25px;
    left: 5px;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent-fill);
    content: "";
  }
</style>
