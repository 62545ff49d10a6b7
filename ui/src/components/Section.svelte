<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children, aside }: { title: string; children: Snippet; aside?: Snippet } = $props();
</script>

<section aria-label={title}>
  <div class="inline">
    <h2 class="grow cut">{title}</h2>
    {@render aside?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    min-width: 0;
  }

  h2 {
    color: var(--text-soft);
    font-size: var(--size-small);
  }
</style>
