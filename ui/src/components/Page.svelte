<!-- @component A scrolling column of sections at a readable width. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    wide?: boolean;
    /** Some of what it shows is still on its way. */
    busy?: boolean;
    children: Snippet;
  }

  let { label, wide = false, busy, children }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be within reach of the keyboard) -->
<div class="page" role="region" aria-label={label} aria-busy={busy} tabindex="0" data-scrolls>
  <div class={["column", { wide }]}>{@render children()}</div>
</div>

<style>
  .page {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    outline-offset: -2px;
    /* A change inside then lays out and paints nothing else. */
    contain: strict;
    container-type: inline-size;
  }

  .column {
    display: flex;
    flex-direction: column;
    gap: var(--space-5);
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-5) clamp(var(--space-4), 4cqw, var(--space-8)) 80px;
  }

  .column > :global(footer) {
    padding-top: var(--space-3);
    border-top: var(--hairline);
  }

  .wide {
    gap: var(--space-6);
    max-width: 1120px;
  }
</style>
