<!-- @component Text with the matches of a search marked. -->
<script lang="ts">
  import type { Marked } from "@/api/bindings";

  let { parts }: { parts: Marked[] } = $props();
</script>

{#each parts as { text, hit }, index (index)}{#if hit}<mark>{text}</mark>{:else}{text}{/if}{/each}

<style>
  mark {
    border-radius: 2px;
    background: color-mix(in srgb, var(--accent) 20%, transparent);
    color: var(--text);
    font-weight: var(--bold);
  }
</style>
