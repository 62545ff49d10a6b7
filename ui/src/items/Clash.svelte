<!-- @component Both versions of a text that the person and someone else changed in the same place. -->
<script lang="ts">
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Sides from "@/components/Sides.svelte";
  import { t } from "@/words/words.svelte";

  let { mine, theirs, close }: { mine: string; theirs: string } & Closes<boolean> = $props();
</script>

<Dialog title={t("library-clash-title")} wide {close}>
  <p>{t("library-clash-text")}</p>
  <Sides
    sides={[
      { title: t("ui-on-disk"), text: theirs },
      { title: t("library-clash-mine"), text: mine },
    ]}
  />
  {#snippet buttons()}
    <Button label={t("library-clash-back")} look="quiet" onclick={() => close()} />
    <Button label={t("library-clash-overwrite")} data-command="overwrite" onclick={() => close(true)} />
  {/snippet}
</Dialog>
