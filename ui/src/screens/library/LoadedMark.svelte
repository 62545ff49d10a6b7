<!-- @component Whether an agent is given an item. In a row, only the unusual states take words. -->
<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import type { Loaded } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { t } from "@/words/words.svelte";

  let { loaded, brief = false }: { loaded: Loaded; brief?: boolean } = $props();

  const isGiven = $derived(loaded.how === "whole" || loaded.how === "line");
  const sentence = $derived(t(`library-loaded-${loaded.how}`, loaded));
  const Icon = $derived(isGiven ? Eye : EyeOff);
</script>

{#if !brief}
  <p class="mark faint small"><Icon /><span>{sentence}</span></p>
{:else}
  <span class="mark faint" title={sentence} data-loaded={loaded.how}>
    {#if isGiven}
      <Icon role="img" aria-label={sentence} />
    {:else}
      <Badge
        tone={loaded.how === "left_out" ? "warn" : "plain"}
        label={t(`library-unloaded-${loaded.how}`)}
      />
    {/if}
  </span>
{/if}

<style>
  .mark {
    display: flex;
    flex: none;
    gap: 6px;
  }

  .mark > :global(.lucide) {
    width: 14px;
    height: 20px;
  }
</style>
