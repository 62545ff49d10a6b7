<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import Badge from "@/components/Badge.svelte";
  import Lines from "@/lists/Lines.svelte";
  import { dotted, say, t } from "@/words/words.svelte";
  import type { Authored } from "./timeline";

  let { operation, when }: { operation: Authored; when: string } = $props();
</script>

<Lines title={say(operation.summary)} detail={dotted(operation.author?.agent, operation.sample)} aside={when}>
  {#if operation.undone_by !== null}
    <Badge label={t("activity-undone")} />
  {:else if operation.weight === "alarming"}
    <Badge tone="bad" icon={TriangleAlert} label={t("activity-alarming")} />
  {/if}
</Lines>
