<!-- @component The gauges as they would be after the ticked steps. -->
<script lang="ts">
  import type { Budget, Fullness, Refusal } from "@/api/bindings";
  import Refused from "@/components/Refused.svelte";
  import Meter from "@/gauges/Meter.svelte";
  import { counted, sizeOf } from "@/gauges/words";
  import { dotted, t } from "@/words/words.svelte";

  interface Props {
    budget: Budget;
    after: Fullness;
    refusal: Refusal | undefined;
    /** Every candidate is ticked. */
    exhausted: boolean;
  }

  let { budget, after, refusal, exhausted }: Props = $props();

  const now = $derived(
    t("budget-now", { amount: dotted(...budget.goals.map(({ used, unit }) => counted(used, unit))) }),
  );
  const missed = $derived(budget.goals.find(({ target }, index) => (after.used[index] ?? 0) > target));
  const title = $derived(after === budget.now ? undefined : t("budget-after"));
</script>

<div class="afterwards" role="status" data-afterwards>
  <Refused {refusal} />
  {#each after.gauges as gauge (gauge.id)}
    <div class="inline">
      <Meter
        {gauge}
        title={dotted(title, (!title || after.gauges.length > 1) && gauge.reader)}
        detail={title && now}
      />
    </div>
  {:else}
    <p class="figures"><strong>{title ?? ""}</strong> {sizeOf(after.size)}</p>
    <p class="faint small">{title ? now : t("budget-uncapped")}</p>
  {/each}
  <p class={["small", missed ? "missed" : "faint"]}>
    {#if missed}
      {exhausted ? t("budget-short") : t("budget-unticked", { amount: counted(missed.target, missed.unit) })}
    {:else}
      {title ? t("budget-reached") : t("budget-fits")}
    {/if}
  </p>
</div>

<style>
  .afterwards {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-1);
    padding: var(--space-3) var(--space-4);
    border-bottom: var(--hairline);
  }

  strong {
    display: block;
    font-weight: var(--medium);
  }

  .missed {
    color: var(--warn);
  }
</style>
