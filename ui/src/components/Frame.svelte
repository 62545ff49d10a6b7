<!-- @component A frame with a caption, for a file or an entry. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { caption, children }: { caption: Snippet; children?: Snippet } = $props();
</script>

<article class="card">
  <header class="inline small">{@render caption()}</header>
  {@render children?.()}
</article>

<style>
  article {
    flex: none;
    border-radius: var(--radius);
  }

  header {
    min-height: 32px;
    padding: 2px var(--space-3);
    background: var(--surface-sunk);
  }

  @media (width < 800px) {
    header {
      flex-wrap: wrap;
    }
  }

  header :global(button:last-child) {
    margin-right: calc(-1 * var(--space-2));
  }

  article > :global(pre) {
    padding: var(--space-2) var(--space-3);
  }
</style>
