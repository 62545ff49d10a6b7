<!-- @component The size to make room down to: the usual one, the soft cap, or any other. -->
<script lang="ts">
  import type { Goal } from "@/api/bindings";
  import Segments from "@/components/Segments.svelte";
  import { counted } from "@/gauges/words";
  import { t, wholeNumber } from "@/words/words.svelte";

  let { goals, onchange }: { goals: Goal[]; onchange: (to: { lines?: number; size?: number }) => void } =
    $props();

  let isInvalid = $state(false);

  function choose({ unit }: Goal, count: number) {
    isInvalid = !Number.isSafeInteger(count) || count <= 0;
    if (!isInvalid) onchange(unit === "lines" ? { lines: count } : { size: count });
  }
</script>

{#each goals.slice(0, 1) as goal (goal.unit)}
  {const presets = $derived([goal.usual, goal.soft ?? []].flat())}
  <Segments
    label={t("budget-target")}
    options={presets.map((value) => ({ value, label: counted(value, goal.unit) }))}
    value={goal.target}
    onchange={(count) => choose(goal, count)}
  />
  <input
    class="field figures"
    type="text"
    inputmode="numeric"
    aria-label={t("budget-other")}
    placeholder={t("budget-other")}
    value={presets.includes(goal.target) ? "" : goal.target}
    aria-invalid={isInvalid}
    onchange={({ currentTarget: { value } }) => choose(goal, value.trim() ? wholeNumber(value) : goal.usual)}
  />
  {#if isInvalid}<span class="small invalid" role="alert">{t("ui-whole-number")}</span>{/if}
{/each}

<style>
  .invalid {
    color: var(--bad);
  }

  input {
    flex: none;
    width: 104px;
  }
</style>
