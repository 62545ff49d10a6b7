<!-- @component One row of a settings card: its name, what it means, and its control. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Path from "./Path.svelte";

  let { name, text, path, children }: { name?: string; text?: string; path?: string; children?: Snippet } =
    $props();
</script>

<div class="setting inline">
  <div class="grow words">
    {#if name}<span class="name">{name}</span>{/if}
    {#if text}<span class="faint small">{text}</span>{/if}
    {#if path}<Path {path} />{/if}
  </div>
  {@render children?.()}
</div>

<style>
  .setting {
    gap: var(--space-3);
    min-height: 48px;
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
  }

  .words {
    display: grid;
    /* A control that would take the whole row must leave the words their room. */
    min-width: min(160px, 100%);
    overflow-wrap: anywhere;
  }

  .name {
    font-weight: var(--medium);
  }

  @media (width < 800px) {
    .setting {
      flex-wrap: wrap;
    }

    .words {
      flex-basis: 200px;
    }
  }
</style>
