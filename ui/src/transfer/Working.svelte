<!-- @component How far the backup or import that is under way has come. -->
<script lang="ts">
  import type { Standing } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import ProgressBar from "@/components/ProgressBar.svelte";
  import { t } from "@/words/words.svelte";

  const EVERY_MS = 120;

  let standing = $state.raw<Standing>({ stage: "idle", done: 0, total: 0 });

  const label = $derived(t(`transfer-stage-${standing.stage}`));

  $effect(() => {
    const timer = setInterval(async () => (standing = await call("transfer_progress", null)), EVERY_MS);
    return () => clearInterval(timer);
  });
</script>

<ProgressBar {label} done={standing.done} total={standing.total} />
