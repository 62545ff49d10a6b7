<!-- @component Says why a view could not be had, if it could not. -->
<script lang="ts">
  import type { Refusal } from "@/api/bindings";
  import { explain } from "@/words/words.svelte";
  import Notice from "./Notice.svelte";

  let { refusal }: { refusal: Refusal | null | undefined } = $props();
</script>

{#if refusal}<Notice tone="bad" text={explain(refusal)} />{/if}
