<!-- @component The picture of a checkbox. Its owner carries the role and the name. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";

  let { on }: { on: boolean } = $props();
</script>

<span class={["tick", { on }]}>
  {#if on}<Check />{/if}
</span>

<style>
  .tick {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    height: 16px;
    border: 1px solid var(--line-control);
    border-radius: var(--radius-small);
    background: var(--surface);
  }

  .on {
    border-color: var(--accent-fill);
    background: var(--accent-fill);
    color: var(--on-accent);
  }

  .tick :global(.lucide) {
    width: 12px;
    height: 12px;
    stroke-width: 3;
  }
</style>
