<!-- @component How far the backup or import that is under way has come. -->
<script lang="ts">
  import type { Standing } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { t } from "@/words/words.svelte";

  const EVERY_MS = 120;

  let standing = $state.raw<Standing>({ stage: "idle", done: 0, total: 0 });

  const label = $derived(t(`transfer-stage-${standing.stage}`));
  const percent = $derived(Math.floor((100 * standing.done) / Math.max(standing.total, 1)));

  $effect(() => {
    const timer = setInterval(async () => (standing = await call("transfer_progress", null)), EVERY_MS);
    return () => clearInterval(timer);
  });
</script>

<div class="working">
  <p class="inline faint">
    <span class="grow" role="status">{label}</span>
    {#if standing.total}<span class="figures">{percent}%</span>{/if}
  </p>
  <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
    <div class="fill" style:width="{percent}%"></div>
  </div>
</div>

<style>
  .working {
    display: grid;
    flex: 1;
    gap: var(--space-1);
  }

  .track {
    height: var(--space-1);
    overflow: hidden;
    border-radius: var(--radius-small);
    background: var(--surface-pressed);
  }

  .fill {
    height: 100%;
    background: var(--accent-fill);
  }
</style>
