<!-- @component The section of Settings that sets sync up, and says how it stands. -->
<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Refused from "@/components/Refused.svelte";
  import SetUp from "./SetUp.svelte";
  import Standing from "./Standing.svelte";

  const status = live("sync_status", () => null);
</script>

<Refused refusal={status.refusal} />
{#if status.value?.remote}
  <Standing status={status.value} />
{:else if status.value}
  <SetUp status={status.value} />
{/if}
