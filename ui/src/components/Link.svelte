<!-- @component A row of a card that leads somewhere. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  let { children, ...rest }: { children: Snippet } & HTMLButtonAttributes = $props();
</script>

<button type="button" class="inline" data-step {...rest}>{@render children()}</button>

<style>
  button {
    width: 100%;
    padding: 10px var(--space-3);
    outline-offset: -2px;
  }

  button:hover {
    background: var(--surface-hover);
  }

  button:first-child {
    border-start-start-radius: inherit;
    border-start-end-radius: inherit;
  }

  button:last-child {
    border-end-start-radius: inherit;
    border-end-end-radius: inherit;
  }
</style>
