<script lang="ts">
  import { capsOf } from "@/commands/keys";

  let { keys }: { keys: string } = $props();
</script>

<span class="keys">
  {#each keys.split(" ") as stroke, step (step)}
    <kbd>{capsOf(stroke).join(" ")}</kbd>
  {/each}
</span>

<style>
  .keys {
    display: inline-flex;
    flex: none;
    gap: 2px;
  }

  kbd {
    min-width: 18px;
    padding: 0 var(--space-1);
    border-radius: var(--radius-small);
    background: var(--key-surface, var(--surface-pressed));
    color: var(--key-text, var(--text-soft));
    font: var(--medium) var(--size-tiny) / 18px var(--font);
    text-align: center;
    white-space: nowrap;
  }
</style>
