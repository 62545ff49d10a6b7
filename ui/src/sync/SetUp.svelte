<!-- @component Asks for a remote. Nothing leaves the machine until the person has seen what would. -->
<script lang="ts">
  import type { Refusal, SyncStatus } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import Button from "@/components/Button.svelte";
  import { show } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { say, t } from "@/words/words.svelte";
  import Preview from "./Preview.svelte";

  let { status }: { status: SyncStatus } = $props();

  let remote = $state("");
  let machine = $derived(status.machine);
  let looking = $state(false);
  let refusal = $state.raw<Refusal>();

  async function look(event: Event) {
    event.preventDefault();
    refusal = undefined;
    looking = true;
    try {
      const setup = { remote, machine, excluded: status.excluded };
      const report = await call("preview_sync_setup", setup);
      looking = false;
      await show(Preview, { setup, report });
    } catch (error) {
      refusal = refusalOf(error);
      looking = false;
    }
  }
</script>

{#if status.summary}<Notice tone="bad" text={say(status.summary)} />{/if}
<Section title={t("sync-title")}>
  <form class="card" onsubmit={look}>
    <Setting name={t("sync-remote")} text={t("sync-remote-text")}>
      <input
        class="field"
        aria-label={t("sync-remote")}
        placeholder="git@example.com:you/memory.git"
        spellcheck="false"
        bind:value={remote}
      />
    </Setting>
    <Setting name={t("sync-machine")} text={t("sync-machine-text")}>
      <input class="field" aria-label={t("sync-machine")} bind:value={machine} />
    </Setting>
    <Setting text={t("sync-look-text")}>
      <Button type="submit" label={t("sync-look")} look="primary" disabled={looking || !remote.trim()} />
    </Setting>
  </form>
  <Refused {refusal} />
</Section>

<style>
  .field {
    flex: 0 1 20rem;
  }
</style>
