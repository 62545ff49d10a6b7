<!-- @component A list beside the detail of its current row. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    master: Snippet;
    detail: Snippet;
    /** For rows that say more than their detail does. */
    roomy?: boolean;
    /** There is no row, so the list has the whole width. */
    alone?: boolean;
  }

  let { master, detail, roomy = false, alone = false }: Props = $props();
</script>

<div class={["split", { roomy, alone }]}>
  <div class="pane">{@render master()}</div>
  {#if !alone}<div class="pane detail">{@render detail()}</div>{/if}
</div>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(min(280px, 40%), 37%, 480px) minmax(0, 1fr);
    min-width: 0;
    min-height: var(--least-pane);
  }

  .roomy {
    grid-template-columns: minmax(0, 1fr) clamp(min(300px, 48%), 34%, 480px);
  }

  .alone {
    grid-template-columns: minmax(0, 1fr);
  }

  .pane {
    display: flex;
    flex-direction: column;
    min-width: 0;
    overflow-y: auto;
  }

  .detail {
    border-left: var(--hairline);
    container-type: inline-size;
  }
</style>
