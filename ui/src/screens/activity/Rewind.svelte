<!-- @component Shows what putting a store back would change, then does it. -->
<script lang="ts">
  import { act } from "@/actions/act";
  import type { Action, Id, Operation } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Changes from "@/items/Changes.svelte";
  import { moment } from "@/words/time";
  import { explain, t } from "@/words/words.svelte";

  let { store, name, operation, close }: { store: Id; name: string; operation: Operation } & Closes =
    $props();

  const action: Action = $derived({ action: "rewind", store, operation: operation.id });
  const preview = live("preview", () => action);

  function rewind() {
    void act(action);
    close();
  }
</script>

<Dialog title={t("activity-rewind-title", { store: name })} wide {close}>
  <p>{t("activity-rewind-text", { time: moment(operation.time) })}</p>
  <Refused refusal={preview.refusal} />
  {#if preview.value?.files.length === 0}
    <p class="faint">{t("activity-rewind-nothing")}</p>
  {:else if preview.value}
    {#each preview.value.warnings as warning, index (index)}<Notice
        tone="warn"
        text={explain(warning)}
      />{/each}
    <Changes changes={preview.value} />
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button
      label={t("activity-rewind-confirm")}
      look="primary"
      disabled={!preview.value?.files.length}
      onclick={rewind}
    />
  {/snippet}
</Dialog>
