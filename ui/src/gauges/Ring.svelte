<!-- @component A gauge at a glance. One with no room left has its state's shape instead, so colour is never the only sign. -->
<script lang="ts">
  import type { Gauge } from "@/api/bindings";
  import { fill, stateOf } from "./gauges";

  let { gauge, label }: { gauge: Gauge; label: string } = $props();

  const { tone, icon: Icon } = $derived(stateOf(gauge));
</script>

<span role="img" aria-label={label} data-ring={gauge.state}>
  {#if Icon && tone === "bad"}
    <Icon style="color: var(--bad)" />
  {:else}
    <svg width="16" height="16" viewBox="0 0 16 16" fill="none" stroke-width="2.5" aria-hidden="true">
      <circle cx="8" cy="8" r="5.5" style:stroke="var(--line-strong)" />
      <circle
        cx="8"
        cy="8"
        r="5.5"
        pathLength="1"
        stroke-dasharray="{fill(gauge.binding)} 1"
        transform="rotate(-90 8 8)"
        style:stroke="var(--{tone}-fill)"
      />
    </svg>
  {/if}
</span>

<style>
  span {
    display: flex;
  }
</style>
