<!-- @component In the sidebar while sync is on: when it last worked, or that it does not. -->
<script lang="ts">
  import CloudAlert from "@lucide/svelte/icons/cloud-alert";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import { live } from "@/api/live.svelte";
  import NavButton from "@/components/NavButton.svelte";
  import { go } from "@/shell/router.svelte";
  import { say, t } from "@/words/words.svelte";

  const status = live("sync_status", () => null);
</script>

{#if status.value?.summary}
  {const summary = $derived(say(status.value.summary))}
  {const { last } = $derived(status.value)}
  <NavButton
    label={last.failure ? t("sync-failing") : summary}
    title={summary}
    icon={last.failure ? CloudAlert : RefreshCw}
    onclick={() => go({ screen: "settings", part: "sync" })}
  />
{/if}
