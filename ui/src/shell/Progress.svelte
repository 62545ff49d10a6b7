<!-- @component A moving line at the top of the window while the core takes long enough to notice. -->
<script lang="ts">
  import { work } from "@/api/work.svelte";
  import { t } from "@/words/words.svelte";

  const NOTICED_MS = 100;

  const busy = $derived(work.pending > 0);
  let slow = $state(false);

  $effect(() => {
    if (!busy) return;
    const timer = setTimeout(() => (slow = true), NOTICED_MS);
    return () => {
      clearTimeout(timer);
      slow = false;
    };
  });
</script>

{#if slow}
  <div class="track" role="progressbar" aria-label={t("ui-working")}><div class="runner"></div></div>
{/if}

<style>
  .track {
    position: absolute;
    inset: 0 0 auto;
    z-index: 1;
    overflow: hidden;
  }

  .runner {
    width: 25%;
    height: 2px;
    background: var(--accent-fill);
    animation: run 1.2s linear infinite;
  }

  @keyframes run {
    from {
      translate: -100%;
    }

    to {
      translate: 400%;
    }
  }
</style>
