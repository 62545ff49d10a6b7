<script lang="ts">
  import type { Gauge } from "@/api/bindings";
  import { fill, stateOf } from "./gauges";

  let { gauge }: { gauge: Gauge } = $props();
</script>

<svg width="16" height="16" viewBox="0 0 16 16" fill="none" stroke-width="2.5" aria-hidden="true">
  <circle cx="8" cy="8" r="6" style:stroke="var(--line-strong)" />
  <circle
    cx="8"
    cy="8"
    r="6"
    pathLength="1"
    stroke-dasharray="{fill(gauge.binding)} 1"
    transform="rotate(-90 8 8)"
    style:stroke="var(--{stateOf(gauge).tone}-fill)"
  />
</svg>
