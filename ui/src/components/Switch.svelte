<script lang="ts">
  let { label, on, onchange }: { label: string; on: boolean; onchange: (on: boolean) => unknown } = $props();
</script>

<button type="button" role="switch" aria-checked={on} aria-label={label} onclick={() => onchange(!on)}>
  <span class="track"><span class="knob"></span></span>
</button>

<style>
  button {
    flex: none;
    padding-block: 3px;
    border-radius: 12px;
  }

  .track {
    display: block;
    width: 32px;
    padding: 2px;
    border-radius: 9px;
    background: var(--line-control);
  }

  .knob {
    display: block;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--on-accent);
    transition: translate var(--quick);
  }

  [aria-checked="true"] .track {
    background: var(--accent-fill);
  }

  [aria-checked="true"] .knob {
    translate: 14px;
  }
</style>
