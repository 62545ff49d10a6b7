<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import FileDiff from "@lucide/svelte/icons/file-pen";
  import FileMinus from "@lucide/svelte/icons/file-minus";
  import FilePlus from "@lucide/svelte/icons/file-plus";
  import GitMerge from "@lucide/svelte/icons/git-merge";
  import type { InboxRow } from "@/api/bindings";
  import { ICONS } from "@/items/kinds";

  let { row }: { row: InboxRow } = $props();

  const Icon = $derived(
    row.proposal && row.why !== "conflict"
      ? { add: ICONS[row.kind], change: FileDiff, archive: Archive, delete: FileMinus }[row.proposal.intent]
      : {
          suggested: ICONS[row.kind],
          conflict: GitMerge,
          added: FilePlus,
          changed: FileDiff,
          renamed: FileDiff,
          archived: Archive,
          deleted: FileMinus,
        }[row.why],
  );
</script>

<Icon />
