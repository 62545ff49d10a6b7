<!-- @component Asks before a write that would create the folder of an agent that the person does not have. -->
<script lang="ts">
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";

  let { close }: Closes<true> = $props();
</script>

<Dialog title={t("ui-create-folder-title")} {close}>
  <p>{t("ui-create-folder-text")}</p>
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("ui-create-folder")} look="primary" onclick={() => close(true)} />
  {/snippet}
</Dialog>
