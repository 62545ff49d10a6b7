<!-- @component Searches what the person and their agents said. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ConversationQuery, Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { isComposing, strokeOf } from "@/commands/keys";
  import Choice from "@/components/Choice.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Options from "@/components/Options.svelte";
  import Refused from "@/components/Refused.svelte";
  import Marks from "@/search/Marks.svelte";
  import { day, dayFromToday } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { openHit } from "./commands";

  const HITS = 50;
  const ROW_HEIGHT = 52;
  const DAYS_BACK = [1, 7, 30, 365];

  let { text, project, close }: { text: string; project?: Id } & Closes = $props();

  const id = $props.id();
  let field = $state<HTMLInputElement>();
  let query = $state.raw<ConversationQuery>(untrack(() => ({ text, project })));
  let wanted = $state(0);

  const status = live("conversations_status", () => null);
  const places = live("places", () => null);
  const results = live("search_conversations", () => ({ ...query, limit: HITS }));
  const rows = $derived((results.last?.hits ?? []).map((hit) => ({ hit, group: undefined })));
  const active = $derived(Math.min(wanted, rows.length - 1));

  const projects = $derived([
    { value: undefined, label: t("conversations-any-project") },
    ...(places.value ?? []).flatMap(({ project }) =>
      project ? [{ value: project.id, label: project.name }] : [],
    ),
  ]);
  const agents = $derived([
    { value: undefined, label: t("conversations-any-agent") },
    ...(status.value?.agents ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ]);
  const times = [
    { value: undefined, label: t("conversations-any-time") },
    ...DAYS_BACK.map((count) => ({
      value: dayFromToday(1 - count),
      label: t("conversations-since", { count }),
    })),
  ];

  function ask(change: Partial<ConversationQuery>) {
    [query, wanted] = [{ ...query, ...change }, 0];
    field?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const stroke = strokeOf(event);
    const step = { arrowdown: 1, arrowup: -1 }[stroke];
    // The rows may still be those of what was typed before.
    const chosen = results.value?.hits[active];
    if (step && rows.length) wanted = (active + step + rows.length) % rows.length;
    else if (stroke === "enter" && chosen) void openHit(chosen);
    else return;
    event.preventDefault();
  }

  // The dialog takes the focus for its text when it opens.
  $effect(() => queueMicrotask(() => field?.focus()));
</script>

<Dialog title={t("conversations-search")} wide {close}>
  <input
    class="field"
    role="combobox"
    aria-label={t("conversations-search")}
    aria-expanded="true"
    aria-controls={id}
    aria-activedescendant={rows.length ? `${id}-${active}` : undefined}
    placeholder={t("conversations-search-placeholder")}
    spellcheck="false"
    value={query.text}
    oninput={(event) => ask({ text: event.currentTarget.value })}
    {onkeydown}
    bind:this={field}
  />
  <div class="inline">
    <Choice
      quiet
      label={t("conversations-project")}
      options={projects}
      value={query.project}
      onchange={(project) => ask({ project })}
    />
    {#if agents.length > 2}
      <Choice
        quiet
        label={t("conversations-agent")}
        options={agents}
        value={query.agent}
        onchange={(agent) => ask({ agent })}
      />
    {/if}
    <Choice
      quiet
      label={t("conversations-time")}
      options={times}
      value={query.since}
      onchange={(since) => ask({ since })}
    />
    <span class="grow"></span>
    <span class="faint small" role="status">
      {#if status.value?.progress}
        {const { conversations, percent } = $derived(status.value.progress)}
        {t("conversations-progress", { count: conversations, percent })}
      {:else if results.last && query.text.trim()}
        {t(results.last.has_more ? "conversations-newest" : "conversations-count", { count: rows.length })}
      {/if}
    </span>
  </div>
  <Refused refusal={results.refusal} />
  <div class="hits">
    <Options
      {id}
      label={t("conversations-search")}
      {rows}
      {active}
      height={() => ROW_HEIGHT}
      busy={!results.value && !results.refusal}
      onpoint={(to) => (wanted = to)}
      onchoose={({ hit }) => openHit(hit)}
    >
      {#snippet row({ hit })}
        <span class="lines grow">
          <span class="inline">
            <span class="grow cut">{hit.title || t("conversations-untitled")}</span>
            <span class="faint small">{dotted(hit.project, hit.agent, day(hit.time))}</span>
          </span>
          <span class="faint small cut">
            {t("conversations-speaker", { speaker: hit.speaker, agent: hit.agent })}: <Marks
              parts={hit.snippet}
            />
          </span>
        </span>
      {/snippet}
    </Options>
  </div>
</Dialog>

<style>
  .hits {
    display: flex;
    flex-direction: column;
    height: 52vh;
    overflow: hidden;
  }

  .lines {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding-block: 6px;
  }
</style>
