<!-- @component The ways to make room, best first, each with its reasons and a tick. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Pin from "@lucide/svelte/icons/pin";
  import { perform } from "@/actions/act";
  import type { Budget, Candidate, Id } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { offer } from "@/commands/commands.svelte";
  import { offerSteps } from "@/commands/steps";
  import Button from "@/components/Button.svelte";
  import { gradually } from "@/components/gradually.svelte";
  import Tick from "@/components/Tick.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { dotted, say, t } from "@/words/words.svelte";

  /** Drawn beyond the proposal, and then at each asking. */
  const MORE = 40;

  interface Props {
    budget: Budget;
    isTicked: (candidate: Candidate) => boolean;
    ontick: (candidate: Candidate) => void;
    /** The one that has the focus. */
    looking: Candidate | undefined;
  }

  let { budget, isTicked, ontick, looking = $bindable() }: Props = $props();

  let spare = $state(MORE);

  const shown = $derived.by(() => {
    let left = spare;
    return budget.candidates.filter((one) => one.ticked || left-- > 0 || isTicked(one));
  });
  const drawn = gradually(() => shown, 14);
  const current = $derived(shown.find(({ id }) => id === looking?.id));

  const headingOf = (one?: Candidate) =>
    one && dotted(t(`budget-step-${one.step.step}`), one.precious && t("budget-precious"));
  const pin = (items: Id[], pinned: boolean) => perform(() => call("pin", { items, pinned }));

  offerSteps();
  offer(() =>
    current
      ? [
          { id: "tick", label: t("budget-toggle"), keys: ["x"], run: () => ontick(current) },
          {
            id: "pin",
            label: t("budget-pin"),
            icon: Pin,
            keys: ["shift+p"],
            run: () => pin(current.items, true),
          },
        ]
      : [],
  );
</script>

<div
  class="candidates"
  role="group"
  aria-label={t("budget-steps")}
  aria-busy={drawn.rows.length < shown.length}
>
  {#each drawn.rows as one, index (one.id)}
    {const [first] = $derived(one.items)}
    {#if headingOf(one) !== headingOf(shown[index - 1])}
      <h2>{headingOf(one)}</h2>
      <p class="faint small aside">{say(one.explanation)}</p>
    {/if}
    <div class="row inline" onfocusin={() => (looking = one)}>
      <button
        type="button"
        class="inline grow"
        role="checkbox"
        aria-checked={isTicked(one)}
        data-step
        onclick={() => ontick(one)}
      >
        <Tick on={isTicked(one)} />
        <span class="grow stack">
          <span class="cut">{say(one.title)}</span>
          <span class="faint small reasons">{dotted(...one.reasons)}</span>
        </span>
      </button>
      {#if first}
        <span class="tools inline">
          <Button
            label={t("ui-show-in-library")}
            icon={BookOpen}
            look="quiet"
            compact
            onclick={() => showItem(first)}
          />
          <Button
            label={t("budget-pin")}
            icon={Pin}
            look="quiet"
            compact
            data-pin
            onclick={() => pin(one.items, true)}
          />
        </span>
      {/if}
    </div>
  {:else}
    <p class="faint aside">{t("budget-nothing")}</p>
  {/each}
  {#if shown.length < budget.candidates.length}
    <div class="aside">
      <Button
        label={t("ui-show-more", { count: budget.candidates.length - shown.length })}
        look="quiet"
        onclick={() => (spare += 4 * MORE)}
      />
    </div>
  {/if}
  {#if budget.pinned.length}<h2>{t("budget-pinned")}</h2>{/if}
  {#each budget.pinned as row (row.id)}
    <div class="inline aside" data-pinned>
      <Pin />
      <span class="cut grow">{row.title}</span>
      <Button label={t("budget-unpin")} look="quiet" onclick={() => pin([row.id], false)} />
    </div>
  {/each}
</div>

<style>
  .candidates {
    flex: 1;
    min-height: 0;
    padding-bottom: var(--space-3);
    overflow-y: auto;
  }

  h2 {
    padding: var(--space-3) var(--space-4) var(--space-1);
    color: var(--text-soft);
    font-size: var(--size-small);
  }

  .row {
    padding-right: var(--space-2);
  }

  .row:hover,
  .row:focus-within {
    background: var(--surface-hover);
  }

  [role="checkbox"] {
    gap: var(--space-3);
    padding: var(--space-1) 0 var(--space-1) var(--space-4);
    outline-offset: -2px;
  }

  .reasons {
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .tools {
    flex: none;
    gap: 0;
    opacity: 0;
  }

  .row:hover .tools,
  .row:focus-within .tools {
    opacity: 1;
  }

  .aside {
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-4);
  }
</style>
