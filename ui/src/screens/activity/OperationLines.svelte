<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Operation } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { say, t } from "@/words/words.svelte";

  let { operation, when }: { operation: Operation; when: string } = $props();
</script>

<Lines title={say(operation.summary)} detail={operation.sample} aside={when}>
  {#if operation.undone_by !== null}
    <Badge label={t("activity-undone")} />
  {:else if operation.weight === "alarming"}
    <Badge tone="bad" icon={TriangleAlert} label={t("activity-alarming")} />
  {/if}
</Lines>
