<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { SkillRow } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { t } from "@/words/words.svelte";

  let { row }: { row: SkillRow } = $props();

  const label = $derived(t(`skill-state-${row.state}`));
</script>

{#if row.warnings.length}
  <Badge {label} tone="warn" icon={TriangleAlert} />
{:else}
  <Badge {label} tone={row.state === "on" ? "good" : "plain"} />
{/if}
