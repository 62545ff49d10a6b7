<!-- @component Entries that a sync could not merge. They are resolved in the Inbox. -->
<script lang="ts">
  import type { SyncConflict } from "@/api/bindings";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Path from "@/components/Path.svelte";
  import Sides from "@/components/Sides.svelte";
  import { dotted, t } from "@/words/words.svelte";

  const SIDES = ["base", "ours", "theirs"] as const;

  let { conflicts, close }: { conflicts: SyncConflict[] } & Closes = $props();
</script>

<Dialog title={t("library-conflicts-title")} wide {close}>
  <div>
    <p>{t("library-conflicts-text")}</p>
    {#if conflicts[0]}<Path path={conflicts[0].path} />{/if}
  </div>
  {#each conflicts as conflict, index (index)}
    <h3 class="selectable">{dotted(conflict.file, conflict.reason)}</h3>
    <Sides
      sides={SIDES.map((side) => ({ title: t(`library-conflict-${side}`), text: conflict[side] ?? "" }))}
    />
  {/each}
</Dialog>
