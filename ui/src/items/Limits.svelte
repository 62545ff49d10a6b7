<!-- @component The badges that say where an item stands, and which branches, agents and turns it is limited to. -->
<script lang="ts">
  import GitBranch from "@lucide/svelte/icons/git-branch";
  import type { Row } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { t } from "@/words/words.svelte";
  import { tagsOf } from "./kinds";

  let { row, branches }: { row: Row; branches?: string[] | undefined } = $props();

  const tags = $derived(tagsOf(row));
  const schedule = $derived(row.details.of === "document" ? row.details.schedule : null);
</script>

{#each branches ?? tags?.branches ?? [] as branch, index (index)}<Badge
    icon={GitBranch}
    label={branch}
  />{/each}
{#if tags?.dsh_only}<Badge label={t("ui-dsh-only")} />{/if}
{#if schedule}
  <Badge
    tone="warn"
    label={t("agents-schedule", { left: schedule.times_left ?? "endless", every: schedule.every })}
  />
{/if}
