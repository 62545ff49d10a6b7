<!-- @component One store: its file beside the steps that would make room in it. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { perform } from "@/actions/act";
  import type { Candidate, Id } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import { show } from "@/components/dialogs";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import Previewed from "@/items/Previewed.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { complain } from "@/shell/toasts.svelte";
  import { dotted, t } from "@/words/words.svelte";
  import Afterwards from "./Afterwards.svelte";
  import Candidates from "./Candidates.svelte";
  import { type Choices, choicesFor, setUnfinished } from "./choices.svelte";
  import Source from "./Source.svelte";
  import Target from "./Target.svelte";

  let { store, children }: { store: Id; children: Snippet } = $props();

  let looking = $state.raw<Candidate>();
  const choices = choicesFor(untrack(() => store));

  const answer = live("budget", () => ({ store, ...choices.target }));
  const budget = $derived(answer.last);
  const isTicked = ({ id, ticked }: Candidate) => choices.ticks.get(id) ?? ticked;
  const ticked = $derived(budget?.candidates.filter(isTicked) ?? []);
  const compaction = $derived({ store, steps: ticked.map(({ step }) => step) });
  const after = live("compaction_size", () => (answer.value && ticked.length ? compaction : undefined));

  function aim(target: Choices["target"]) {
    choices.target = target;
    setUnfinished(store);
  }

  function tick(candidate: Candidate) {
    choices.ticks.set(candidate.id, !isTicked(candidate));
    setUnfinished(store);
  }

  async function preview() {
    const chosen = compaction;
    const forecast = await call("compaction_preview", chosen).catch(complain);
    const agreed =
      forecast &&
      (await show(Previewed, {
        title: t("budget-preview-title", { store: dotted(budget?.place, budget?.store_name) }),
        texts: [t(budget?.index ? "budget-preview-text" : "budget-preview-text-facts")],
        confirm: t("budget-apply"),
        forecast,
      }));
    if (!agreed || !(await perform(() => call("compact", chosen)))) return;
    choices.ticks.clear();
    setUnfinished(undefined);
  }

  const main: Command[] = $derived.by(() => {
    const index = budget?.index;
    const label = t("budget-preview", { count: ticked.length });
    return [
      ...(ticked.length && answer.value ? [{ id: "preview", label, keys: ["p"], run: preview }] : []),
      ...(index
        ? [{ id: "index", label: t("budget-open-index"), keys: ["e"], run: () => showItem(index) }]
        : []),
    ];
  });
</script>

<Header title={t("nav-budget")}>
  {@render children()}
  {#snippet tools()}
    {#if budget}<Target goals={budget.goals} onchange={aim} />{/if}
  {/snippet}
</Header>
<Refused refusal={answer.refusal} />
{#if budget}
  <div class="room">
    <Source {budget} {ticked} {looking} />
    <div class="plan">
      <Afterwards
        {budget}
        after={(ticked.length && after.last) || budget.now}
        refusal={after.refusal}
        exhausted={ticked.length === budget.candidates.length}
      />
      <Candidates {budget} {isTicked} ontick={tick} bind:looking />
      {#if main.length}<ActionBar {main} />{/if}
    </div>
  </div>
{/if}

<style>
  .room {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(min(380px, 60%), 44%, 560px);
    min-height: 360px;
  }

  .plan {
    display: flex;
    flex-direction: column;
    min-width: 0;
    border-left: var(--hairline);
  }
</style>
