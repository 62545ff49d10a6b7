<!-- @component The turn in which an agent wrote something, with the way to its conversation. -->
<script lang="ts">
  import MessageSquareQuote from "@lucide/svelte/icons/message-square-quote";
  import type { Origin } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import { t } from "@/words/words.svelte";
  import { openConversation } from "./commands";

  let { origin, sentence, keys }: { origin: Origin; sentence: string; keys?: string } = $props();
</script>

<div class="write" data-write>
  <div class="inline">
    <p class={["grow small selectable", origin.manner === "after_web" ? "web" : "faint"]}>{sentence}</p>
    {#if origin.turn}
      {const { turn } = $derived(origin)}
      <Button
        label={t("origin-open")}
        icon={MessageSquareQuote}
        look="quiet"
        compact
        {keys}
        onclick={() => turn && openConversation(turn)}
      />
    {/if}
  </div>
  {#if origin.prompt}<blockquote class="selectable">{origin.prompt}</blockquote>{/if}
</div>

<style>
  .write {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }

  .web {
    color: var(--warn);
  }

  blockquote {
    margin: 0;
    padding-left: var(--space-3);
    border-left: 2px solid var(--accent);
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
</style>
