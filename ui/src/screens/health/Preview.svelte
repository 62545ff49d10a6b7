<!-- @component What some repairs would change, or why they cannot be made. -->
<script lang="ts">
  import type { Forecast } from "@/api/bindings";
  import type { Live } from "@/api/live.svelte";
  import Refused from "@/components/Refused.svelte";
  import Changes from "@/items/Changes.svelte";

  let { forecast }: { forecast: Live<Forecast> } = $props();
</script>

{#if forecast.refusal}
  <Refused refusal={forecast.refusal} />
{:else if forecast.last}
  <!-- Most fixes are to frontmatter, spacing or an index, which only the files' own lines show. -->
  <Changes changes={{ files: forecast.last.files, items: [], more: 0 }} />
{/if}
