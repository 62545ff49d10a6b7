<script lang="ts">
  import { onMount } from "svelte";
  import type { BackedUp, Id, Refusal } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import { bytes, dotted, t } from "@/words/words.svelte";
  import Skipped from "./Skipped.svelte";
  import Working from "./Working.svelte";

  let { file, close }: { file: Id } & Closes = $props();

  let done = $state.raw<BackedUp>();
  let refusal = $state.raw<Refusal>();

  const working = $derived(!done && !refusal);

  const isPartial = $derived(refusal?.code === "invalid" && refusal.why.key === "backup-partial");

  async function start(how: "back_up" | "back_up_partly") {
    refusal = undefined;
    try {
      done = await call(how, file);
    } catch (error) {
      refusal = refusalOf(error);
    }
  }

  onMount(() => void start("back_up"));

  function leave() {
    if (working) void call("cancel_transfer", null);
    close();
  }
</script>

<Dialog title={t("backup-name")} close={leave}>
  <Refused {refusal} />
  {#if done}
    <div role="status">
      <p>{dotted(t("backup-done", { files: done.files, stores: done.stores }), bytes(done.bytes))}</p>
      <Path path={done.path} />
    </div>
    {#if done.is_partial}<Notice tone="warn" text={t("backup-is-partial")} />{/if}
    <Skipped title={t("transfer-skipped")} skipped={done.skipped} />
  {:else if working}
    <Working />
  {/if}
  {#snippet buttons()}
    {#if isPartial}<Button label={t("backup-partly")} onclick={() => start("back_up_partly")} />{/if}
    <Button label={t(working ? "ui-cancel" : "ui-close")} onclick={leave} />
  {/snippet}
</Dialog>
