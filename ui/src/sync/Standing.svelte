<!-- @component Sync while it is on: when it last worked, what it carries, and what waits to be paired. -->
<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import type { SyncStatus } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Notice from "@/components/Notice.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { go } from "@/shell/router.svelte";
  import { ago } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import Pairing from "./Pairing.svelte";
  import Stays from "./Stays.svelte";
  import Stores from "./Stores.svelte";
  import { syncNow } from "./sync";

  let { status }: { status: SyncStatus } = $props();

  const { worked, failure, report } = $derived(status.last);
  let running = $state(false);

  async function run() {
    running = true;
    await syncNow().finally(() => (running = false));
  }
</script>

<Section title={t("sync-title")}>
  {#if failure}<Notice tone="bad" text={t("sync-status-failed", { why: say(failure) })} />{/if}
  {#each report.warnings as warning, index (index)}<Notice tone="warn" text={say(warning)} />{/each}
  {#if report.has_hidden}<Notice text={t("sync-has-hidden")} />{/if}
  <div class="card">
    <Setting
      name={worked ? t("sync-worked", { time: ago(worked) }) : t("sync-status-not-yet")}
      text={t("sync-runs-text")}
    >
      <Button label={t("sync-now")} icon={RefreshCw} disabled={running} onclick={run} />
    </Setting>
    {#if report.waiting > 0}
      <Setting name={t("sync-waiting", { count: report.waiting })}>
        <Button label={t("nav-inbox")} onclick={() => go({ screen: "inbox" })} />
      </Setting>
    {/if}
    <Setting name={t("sync-remote")} text={dotted(status.remote, t("sync-as", { machine: status.machine }))}>
      <Button
        label={t("sync-turn-off")}
        look="quiet"
        onclick={() => inTurn(() => call("turn_sync_off", null))}
      />
    </Setting>
  </div>
</Section>

<Stores
  stores={report.stores}
  counts="sync-counts"
  excluded={status.excluded}
  onchange={(folder, on) => inTurn(() => call("exclude_from_sync", { folder, excluded: !on }))}
/>
<Stays stays={report.stays} />
<Pairing {report} />
