<!-- @component Every fix that loses nothing, to be looked over and then made as one operation. -->
<script lang="ts">
  import type { HealthQuery } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import { explain, t } from "@/words/words.svelte";
  import Preview from "./Preview.svelte";
  import { repair } from "./repair";

  let { query, close }: { query: HealthQuery } & Closes = $props();

  const repairs = live("safe_repairs", () => query);
  const forecast = live("preview_repairs", () => repairs.value);
  const refusals = $derived(forecast.value?.results.flatMap(({ refusal }) => refusal ?? []) ?? []);

  function apply() {
    const wanted = repairs.value ?? [];
    close();
    void repair(wanted);
  }
</script>

<Dialog title={t("health-fix-all-title")} wide {close}>
  <p>{t("health-fix-all-text")}</p>
  <Refused refusal={repairs.refusal} />
  {#if refusals[0]}
    <Notice tone="warn" text="{t('health-refused', { count: refusals.length })} {explain(refusals[0])}" />
  {/if}
  <Preview {forecast} />
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button
      label={t("health-apply", { count: (repairs.value?.length ?? 0) - refusals.length })}
      look="primary"
      disabled={!forecast.value}
      data-command="apply"
      onclick={apply}
    />
  {/snippet}
</Dialog>
