<!-- @component The lines that connecting or disconnecting would change in an agent's settings. -->
<script lang="ts">
  import { perform } from "@/actions/act";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import FileChange from "@/items/FileChange.svelte";
  import { t } from "@/words/words.svelte";

  let { client, title, connected, close }: { client: string; title: string; connected: boolean } & Closes =
    $props();

  const preview = live("connect_preview", () => ({ client, connected }));

  function confirm() {
    const wanted = { client, connected };
    close();
    return perform(() => call("connect", wanted));
  }
</script>

<Dialog title={t(`connect-title-${connected}`, { client: title })} wide {close}>
  <Refused refusal={preview.refusal} />
  {#if preview.value}
    <p>{t("connect-preview")}</p>
    {#each preview.value.files as file (file.path)}<FileChange {file} />{/each}
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button
      label={t(`connect-confirm-${connected}`)}
      look="primary"
      disabled={!preview.value}
      onclick={confirm}
    />
  {/snippet}
</Dialog>
