<!-- @component What would leave this machine and what would arrive, with a switch for each store. -->
<script lang="ts">
  import type { Refusal, SyncReport, SyncSetup } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import { say, t } from "@/words/words.svelte";
  import Stays from "./Stays.svelte";
  import Stores from "./Stores.svelte";
  import { switched, syncNow } from "./sync";

  let { setup, report, close }: { setup: SyncSetup; report: SyncReport } & Closes = $props();

  let excluded = $derived(setup.excluded ?? []);
  let refusal = $state.raw<Refusal>();

  async function start() {
    try {
      await call("set_up_sync", { ...setup, excluded });
      close();
      await syncNow();
    } catch (error) {
      refusal = refusalOf(error);
    }
  }
</script>

<Dialog title={t("sync-preview-title")} wide {close}>
  <Notice text={t("sync-unencrypted")} />
  {#each report.warnings as warning, index (index)}<Notice tone="warn" text={say(warning)} />{/each}
  <Stores
    stores={report.stores}
    counts="sync-would"
    {excluded}
    onchange={(folder, on) => (excluded = switched(excluded, folder, on))}
  />
  <Stays stays={report.stays} />
  {#if report.waiting > 0}<Notice text={t("sync-will-wait", { count: report.waiting })} />{/if}
  {#if report.unpaired.length}
    <Notice
      text={t("sync-preview-unpaired", { names: report.unpaired.map(({ name }) => name).join(", ") })}
    />
  {/if}
  <p class="faint small">{t("sync-preview-text")}</p>
  <Refused {refusal} />
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("sync-start")} look="primary" onclick={start} />
  {/snippet}
</Dialog>
