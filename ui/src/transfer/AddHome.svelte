<script lang="ts">
  import type { Refusal, Whereabouts } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { t } from "@/words/words.svelte";

  let { picked, close }: { picked: Whereabouts } & Closes = $props();

  let name = $derived(picked.folder.split(/[\\/]/).findLast(Boolean)?.replace(/^\./, "") ?? "");
  let elsewhere = $state(false);
  let refusal = $state.raw<Refusal>();

  async function add(event?: Event) {
    event?.preventDefault();
    try {
      await inTurn(() => call("add_home", { name, folder: picked.id, elsewhere }));
      close();
    } catch (error) {
      refusal = refusalOf(error);
    }
  }
</script>

<Dialog title={t("homes-add-title")} {close}>
  <form class="card" onsubmit={add}>
    <Setting name={t("homes-name")} path={picked.folder}>
      <input class="field" aria-label={t("homes-name")} bind:value={name} />
    </Setting>
    <Setting name={t("homes-elsewhere")} text={t("homes-elsewhere-text")}>
      <Switch label={t("homes-elsewhere")} on={elsewhere} onchange={(on) => (elsewhere = on)} />
    </Setting>
  </form>
  <Refused {refusal} />
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("homes-confirm")} look="primary" disabled={!name.trim()} onclick={add} />
  {/snippet}
</Dialog>

<style>
  input {
    flex: none;
    width: 180px;
  }
</style>
