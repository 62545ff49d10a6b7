<!-- @component All that an item says, for judging it or the sentence of it that is in doubt. -->
<script lang="ts">
  import type { Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Prose from "@/items/Prose.svelte";

  let { item }: { item: Id } = $props();

  const html = live("doubted_text", () => item);
</script>

{#if html.value}<div data-whole><Prose html={html.value} /></div>{/if}
