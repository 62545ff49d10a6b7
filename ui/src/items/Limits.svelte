<!-- @component The badges that say which branches and agents a fact is limited to. -->
<script lang="ts">
  import GitBranch from "@lucide/svelte/icons/git-branch";
  import type { Row } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { t } from "@/words/words.svelte";
  import { tagsOf } from "./kinds";

  let { row, branches }: { row: Row; branches?: string[] | undefined } = $props();

  const tags = $derived(tagsOf(row));
</script>

{#each branches ?? tags?.branches ?? [] as branch, index (index)}<Badge
    icon={GitBranch}
    label={branch}
  />{/each}
{#if tags?.dsh_only}<Badge label={t("ui-dsh-only")} />{/if}
