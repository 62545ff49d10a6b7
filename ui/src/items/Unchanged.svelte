<!-- @component Text between two changes. All but the lines next to a change is folded, so that the changes are in view. -->
<script lang="ts">
  import Fold from "@/components/Fold.svelte";
  import Long from "@/components/Long.svelte";
  import { t } from "@/words/words.svelte";

  /** Lines that stay at each end. */
  const CONTEXT = 3;
  /** Fewer lines than this are not worth a button. */
  const LEAST_FOLDED = 5;

  let { text }: { text: string } = $props();

  /** The text that was unfolded. Another row's text starts folded again. */
  let unfolded = $state<string>();

  const lines = $derived(text.split("\n"));
  const count = $derived(lines.length - 2 * CONTEXT);
</script>

{#if count >= LEAST_FOLDED && unfolded !== text}<Long text={lines.slice(0, CONTEXT).join("\n")} /><Fold
    label={t("review-unchanged", { count })}
    onclick={() => (unfolded = text)}
  /><Long text={lines.slice(-CONTEXT).join("\n")} />{:else}<Long {text} />{/if}
