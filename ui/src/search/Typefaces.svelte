<!-- @component Has the faces that results use loaded before the first key, which would otherwise wait for them. -->
<script lang="ts">
  import { nextFrame } from "@/api/work.svelte";
  import Marks from "./Marks.svelte";

  const SAMPLE = [false, true].map((hit) => ({ text: "a中", hit }));
</script>

{#await nextFrame() then}
  <div class="unseen" aria-hidden="true">
    <Marks parts={SAMPLE} /><span class="small"><Marks parts={SAMPLE} /></span>
  </div>
{/await}
