<!-- @component One gauge: its name and state, its bar, its figures, and what it means if there is no room. -->
<script lang="ts">
  import type { Gauge } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { dotted } from "@/words/words.svelte";
  import { amount, consequence, fill, stateOf } from "./gauges";

  let { gauge, title, detail }: { gauge: Gauge; title: string; detail?: string } = $props();

  const look = $derived(stateOf(gauge));
  const others = $derived(gauge.measures.filter(({ unit }) => unit !== gauge.binding.unit));
</script>

<span class="meter">
  <span class="inline line">
    <span class="cut title">{title}</span>
    {#if gauge.state !== "ok"}<Badge {...look} />{/if}
    <span class="figures amount">{amount(gauge.binding)}</span>
  </span>
  <span class="bar" aria-hidden="true">
    <span class="used" style:width="{fill(gauge.binding) * 100}%" style:background="var(--{look.tone}-fill)"
    ></span>
    <span class="soft" style:left="{fill({ ...gauge.binding, used: gauge.binding.soft }) * 100}%"></span>
  </span>
  <span class="inline line faint small">
    <span class="cut">{detail}</span>
    <span class="figures amount">{dotted(...others.map(amount))}</span>
  </span>
  {#if consequence(gauge)}<span class="small consequence">{consequence(gauge)}</span>{/if}
</span>

<style>
  .meter {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  /* The figures go to a line of their own before a name is cut. */
  .line {
    flex-wrap: wrap;
    row-gap: 0;
  }

  .title {
    font-weight: var(--medium);
  }

  .amount {
    margin-left: auto;
    white-space: nowrap;
  }

  .bar {
    position: relative;
    height: 4px;
    margin-block: 6px var(--space-1);
    overflow: hidden;
    border-radius: 2px;
    background: var(--surface-pressed);
  }

  .used,
  .soft {
    position: absolute;
    inset-block: 0;
  }

  .soft {
    width: 2px;
    background: var(--surface);
  }

  .consequence {
    color: var(--bad);
  }
</style>
