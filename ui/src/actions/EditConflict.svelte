<!-- @component Asks whose lines to keep where the person and someone else changed the same ones. -->
<script lang="ts">
  import type { EditConflict } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";
  import ConflictingLines from "./ConflictingLines.svelte";
  import type { Keep } from "./conflicts";
  import KeepButtons from "./KeepButtons.svelte";

  let { conflict, close }: { conflict: EditConflict } & Closes<Keep> = $props();
</script>

<Dialog title={t("editing-conflict-title")} wide {close}>
  <p>{t("editing-conflict-text", { part: conflict.part })}</p>
  <ConflictingLines {conflict} />
  {#snippet buttons()}
    <Button label={t("editing-back")} look="quiet" onclick={() => close()} />
    <KeepButtons {conflict} onchoose={close} />
  {/snippet}
</Dialog>
