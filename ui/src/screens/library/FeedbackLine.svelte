<!-- @component How the person took the work that a log entry records. -->
<script lang="ts">
  import ThumbsDown from "@lucide/svelte/icons/thumbs-down";
  import ThumbsUp from "@lucide/svelte/icons/thumbs-up";
  import type { Feedback } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { dotted, t } from "@/words/words.svelte";

  let { feedback, brief = false }: { feedback: Feedback; brief?: boolean } = $props();

  const { positive, manual, category, quote, note } = $derived(feedback);
</script>

{#snippet badge()}
  <Badge
    tone={positive ? "good" : "warn"}
    icon={positive ? ThumbsUp : ThumbsDown}
    label={t(positive ? "library-pleased" : "library-displeased")}
  />
{/snippet}

{#if brief}
  {@render badge()}
{:else}
  <aside class="selectable">
    <p class="inline">
      {@render badge()}<span class="faint small cut">
        {dotted(category, manual && t("library-feedback-manual"))}
      </span>
    </p>
    {#if quote}<p>“{quote}”</p>{/if}
    {#if note}<p class="faint">{note}</p>{/if}
  </aside>
{/if}

<style>
  aside {
    display: grid;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-sunk);
  }
</style>
