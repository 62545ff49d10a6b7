<!-- @component How far some long work has come. -->
<script lang="ts">
  let { label, done, total }: { label: string; done: number; total: number } = $props();

  const percent = $derived(Math.floor((100 * done) / Math.max(total, 1)));
</script>

<div class="working">
  <p class="inline faint">
    <span class="grow" role="status">{label}</span>
    {#if total}<span class="figures">{percent}%</span>{/if}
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
