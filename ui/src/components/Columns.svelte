<!-- @component Two columns of sections, which a narrow page puts one above the other. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { first, second }: { first: Snippet; second: Snippet } = $props();
</script>

<div class="columns">
  <div>{@render first()}</div>
  <div>{@render second()}</div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
    align-items: start;
    gap: var(--space-6) var(--space-4);
  }

  .columns > div {
    display: flex;
    flex-direction: column;
    gap: var(--space-6);
    min-width: 0;
  }
</style>
