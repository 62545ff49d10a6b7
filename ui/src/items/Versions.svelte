<script lang="ts">
  import { act } from "@/actions/act";
  import type { Row, Version } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import { moment } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import ItemChange from "./ItemChange.svelte";

  let { row, close }: { row: Row } & Closes = $props();

  const versions = live("versions", () => row.id);

  function restore({ operation, diff }: Version) {
    void act({ action: "bring_back", operation: operation.id, item: diff.row.id });
    close();
  }
</script>

<Dialog title={t("activity-versions-of", { title: row.title })} wide {close}>
  <Refused refusal={versions.refusal} />
  {#each versions.value ?? [] as version (version.operation.id)}
    {const { operation, diff } = $derived(version)}
    <ItemChange {diff} title={dotted(moment(operation.time), t(`activity-actor-${operation.actor}`))}>
      {#if diff.fate !== "added"}
        <Button label={t("activity-restore-before")} look="quiet" onclick={() => restore(version)} />
      {/if}
    </ItemChange>
  {/each}
  {#if versions.value?.length === 0}<p class="faint">{t("activity-no-versions")}</p>{/if}
</Dialog>
