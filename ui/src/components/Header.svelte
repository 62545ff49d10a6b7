<script lang="ts">
  import type { Snippet } from "svelte";
  import { number } from "@/words/words.svelte";

  interface Props {
    title: string;
    count?: number;
    /** Filters, which follow the title. */
    children?: Snippet;
    /** Buttons, at the far end. */
    tools?: Snippet;
  }

  let { title, count, children, tools }: Props = $props();
</script>

<header class="inline">
  <h1 class="cut">{title}</h1>
  {#if count}<span class="faint figures">{number(count)}</span>{/if}
  <div class="inline grow filters">{@render children?.()}</div>
  {@render tools?.()}
</header>

<style>
  header {
    flex: none;
    min-height: var(--bar);
    padding: var(--space-1) var(--space-3) var(--space-1) var(--space-4);
    border-bottom: var(--hairline);
  }

  h1 {
    font-size: var(--size-reading);
    flex: none;
    max-width: 30%;
  }

  .filters {
    flex: 1 1 auto;
    gap: var(--space-1);
    margin-left: var(--space-2);
  }

  @media (width < 800px) {
    header,
    .filters {
      flex-wrap: wrap;
      row-gap: var(--space-1);
    }

    .filters {
      flex-basis: auto;
    }
  }
</style>
