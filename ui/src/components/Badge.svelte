<script lang="ts" module>
  export type Tone = "plain" | "accent" | "good" | "warn" | "bad";
</script>

<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";

  let { label, tone = "plain", icon: Icon }: { label: string; tone?: Tone; icon?: LucideIcon } = $props();
</script>

<span class="badge" data-tone={tone}>
  {#if Icon}<Icon />{/if}
  <span class="cut">{label}</span>
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    max-width: 160px;
    padding: 0 6px;
    border-radius: var(--radius-small);
    font: var(--medium) var(--size-tiny) / 18px var(--font);
  }

  .badge :global(.lucide) {
    width: 12px;
    height: 12px;
  }

  [data-tone="plain"] {
    background: var(--surface-pressed);
    color: var(--text-soft);
  }
</style>
